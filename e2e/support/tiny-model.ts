/* The smallest model that llama.cpp loads, as a GGUF file. It has a token for each byte, and knows nothing. */

const WIDTH = 64;
const TOKENS = [
  '<unk>',
  '<s>',
  '</s>',
  ...Array.from({ length: 256 }, (_, byte) => `<0x${Buffer.of(byte).toString('hex').toUpperCase()}>`),
];
/** llama.cpp's kinds of token: unknown, control and byte. */
const TOKEN_KINDS = TOKENS.map((_, index) => [2, 3, 3][index] ?? 6);
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const ALIGNMENT = 32;

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const float32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);

const count = (value: number): Buffer[] => [uint32(TYPE.uint32), uint32(value)];
const text = (value: string): Buffer[] => [uint32(TYPE.string), string(value)];
const list = (type: number, items: Buffer[]): Buffer[] => [
  uint32(TYPE.array),
  uint32(type),
  uint64(items.length),
  ...items,
];

const METADATA = Object.entries({
  'general.architecture': text('llama'),
  'llama.context_length': count(256),
  'llama.embedding_length': count(WIDTH),
  'llama.feed_forward_length': count(WIDTH),
  'llama.block_count': count(1),
  'llama.attention.head_count': count(1),
  'llama.attention.layer_norm_rms_epsilon': [uint32(TYPE.float32), float32(1e-5)],
  'tokenizer.ggml.model': text('llama'),
  'tokenizer.ggml.tokens': list(TYPE.string, TOKENS.map(string)),
  'tokenizer.ggml.token_type': list(TYPE.int32, TOKEN_KINDS.map(uint32)),
});

const SQUARES = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
const TENSORS: [name: string, shape: number[]][] = [
  ['token_embd', [WIDTH, TOKENS.length]],
  ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name): [string, number[]] => [name, [WIDTH]]),
  ...SQUARES.map((name): [string, number[]] => [`blk.0.${name}`, [WIDTH, WIDTH]]),
];

export function tinyModel(): Buffer {
  const parts: Buffer[] = [Buffer.from('GGUF'), uint32(3), uint64(TENSORS.length), uint64(METADATA.length)];
  for (const [key, value] of METADATA) parts.push(string(key), ...value);
  let weightBytes = 0;
  for (const [name, shape] of TENSORS) {
    parts.push(string(`${name}.weight`), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(weightBytes));
    weightBytes += shape.reduce((size, length) => size * length, Float32Array.BYTES_PER_ELEMENT);
  }
  const head = Buffer.concat(parts);
  return Buffer.concat([head], Math.ceil(head.length / ALIGNMENT) * ALIGNMENT + weightBytes);
}
