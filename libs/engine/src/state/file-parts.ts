import type { protocol } from '@openai/agents';
import type { FileInfo } from '@app/protocol';
import { isUserItem, type Item } from '../sdk/items.js';

/* A history names a customer's file where the SDK's protocol would have its bytes. */

const SCHEME = 'countersign-file:';

export type UserPart = Exclude<protocol.UserMessageItem['content'], string>[number];

export interface NamedFile {
  id: string;
  isImage: boolean;
}

export function filePartOf({ id, name, type }: FileInfo): UserPart {
  return type.startsWith('image/')
    ? { type: 'input_image', image: SCHEME + id }
    : { type: 'input_file', file: SCHEME + id, filename: name };
}

export function fileNamedBy(part: UserPart): NamedFile | undefined {
  const source = part.type === 'input_image' ? part.image : part.type === 'input_file' ? part.file : undefined;
  if (typeof source !== 'string' || !source.startsWith(SCHEME)) return undefined;
  return { id: source.slice(SCHEME.length), isImage: part.type === 'input_image' };
}

export function filesNamedBy(item: Item): NamedFile[] {
  return isUserItem(item) && Array.isArray(item.content) ? item.content.flatMap((part) => fileNamedBy(part) ?? []) : [];
}
