import type { MarkedToken, Token, Tokens } from 'marked';

const WORDLESS = ['def', 'hr', 'space'];

const inline = (tokens: Token[]): string => tokens.map(textOf).join('');
const blocks = (tokens: Token[], between: string): string => tokens.map(textOf).filter(Boolean).join(between);
const rowOf = (cells: Tokens.TableCell[]): string => cells.map(({ tokens }) => inline(tokens)).join(' · ');

function textOf(lexed: Token): string {
  // The lexer has no extensions, which alone make tokens of other types.
  const token = lexed as MarkedToken;
  if (WORDLESS.includes(token.type)) return '';
  if (token.type === 'br') return '\n';
  if (token.type === 'table') return [token.header, ...token.rows].map(rowOf).join('\n');
  if (token.type === 'blockquote') return blocks(token.tokens, '\n\n');
  if (token.type === 'list') {
    const markOf = (index: number): string => (token.ordered ? `${Number(token.start) + index}.` : '•');
    return token.items.map(({ tokens }, index) => `${markOf(index)} ${blocks(tokens, '\n')}`).join('\n');
  }
  if (token.type === 'link' && token.raw.startsWith('[')) return `${inline(token.tokens)} (${token.href})`;
  if ('tokens' in token && token.tokens) return inline(token.tokens);
  return 'text' in token ? token.text : token.raw;
}

/** The model's Markdown, for a reader who would see its marks. A link keeps its address. */
export async function plainTextOf(markdown: string): Promise<string> {
  const { lexer } = await import('marked');
  return blocks(lexer(markdown), '\n\n');
}
