import { z } from 'zod';
import { textSchema } from './json.js';

/** A file that a customer has uploaded to a session. */
export const fileSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    type: z.string().describe('The media type, as read from the bytes.'),
    size: z.int().describe('In bytes.'),
  })
  .meta({ id: 'File' });
export type FileInfo = z.infer<typeof fileSchema>;

export const uploadQuerySchema = z.object({ name: textSchema(255).optional() });
export type UploadQuery = z.infer<typeof uploadQuerySchema>;

export const fileLimitsSchema = z.object({
  types: z.array(z.string()),
  maxSize: z.int().describe('Of one file, in bytes.'),
  maxPerMessage: z.int(),
});
export type FileLimits = z.infer<typeof fileLimitsSchema>;
