import { createRequire } from 'node:module';
import bytes from 'bytes';
import type * as FileType from 'file-type';
import { z } from 'zod';

/** A number of bytes, or text such as `500kb` or `10mb`, where a kilobyte is 1,024 bytes. */
export type Size = number | `${number}${'b' | 'kb' | 'mb' | 'gb'}`;

export interface AttachmentsConfig {
  /** Media types, such as `image/jpeg` and `application/pdf`. A file's type is read from its bytes. */
  types: string[];
  /** Of one file. Default `10mb`, and at most `50mb`. */
  maxSize?: Size;
  /** Files in one message. Default 5. */
  maxPerMessage?: number;
  /** What one customer may upload within a day. Default: ten files of `maxSize`. */
  maxPerUser?: Size;
}

const SIZE_ERROR = 'must be a number of bytes, or a size such as 500kb or 10mb';
const LARGEST_FILE = 50 * 1024 * 1024;

const size = z
  .union([z.number(), z.string().regex(/^\d+(\.\d+)? ?[kmg]?b$/i, SIZE_ERROR)], SIZE_ERROR)
  .transform((value) => bytes.parse(value))
  .pipe(z.int(SIZE_ERROR).positive(SIZE_ERROR));

/** The library is loaded only for a config that takes files. */
function isReadable(type: string): boolean {
  const { supportedMimeTypes }: typeof FileType = createRequire(import.meta.url)('file-type');
  return supportedMimeTypes.has(type);
}

const mediaType = z
  .string()
  .toLowerCase()
  .refine(isReadable, {
    error: ({ input }) => `"${String(input)}" is not a type that can be read from a file's bytes, as image/jpeg can`,
  })
  .refine((type) => type !== 'application/xml', 'application/xml can hold a script, and is not taken');

export const attachmentsSchema = z
  .strictObject({
    types: z.array(mediaType).min(1),
    maxSize: size.refine((value) => value <= LARGEST_FILE, 'must be at most 50mb').prefault('10mb'),
    maxPerMessage: z.int().min(1).max(100).default(5),
    maxPerUser: size.optional(),
  })
  .transform(({ maxPerUser, ...limits }) => ({ ...limits, maxPerUser: maxPerUser ?? limits.maxSize * 10 }))
  .refine(({ maxSize, maxPerUser }) => maxPerUser >= maxSize, { path: ['maxPerUser'], error: 'is less than maxSize' });

export type AttachmentSettings = z.output<typeof attachmentsSchema>;
