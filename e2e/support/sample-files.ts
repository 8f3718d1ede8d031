import { Readable } from 'node:stream';

const PIXEL = Buffer.from(
  '89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de0000000c49444154789c6338a1a1010002d4011905508fa40000000049454e44ae426082',
  'hex',
);

/** Files of one size differ if their `filler` does. */
export const png = (size = PIXEL.length, filler = 0) =>
  Buffer.concat([PIXEL, Buffer.alloc(size - PIXEL.length, filler)]);
export const PDF = Buffer.from('%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n');
export const HEIC = Buffer.from('000000186674797068656963000000006d69663168656963', 'hex');

export const uploadOf = (bytes: Buffer, name = 'photo.png') => ({ name, chunks: Readable.from([bytes]) });
