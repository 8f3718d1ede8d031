import type { LastMessage } from '@app/protocol';
import { counted } from '../parts/figures.js';

/** A message may be nothing but files. */
export const wordsOf = ({ text, fileCount }: LastMessage): string =>
  text.trim() || (fileCount > 0 ? `Sent ${counted(fileCount, 'file')}` : '');
