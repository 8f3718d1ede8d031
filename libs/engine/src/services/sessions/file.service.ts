import { createHash } from 'node:crypto';
import { win32 } from 'node:path';
import bytes from 'bytes';
import type { AttachmentSettings } from '@app/config';
import { type FileInfo, Refusal, type User } from '@app/protocol';
import { derivedId, type FileRow, type SharedRateLimiter } from '@app/store';
import { owns, requireView, viewOf } from '../../base/access.js';
import type { Runtime } from '../../runtime/runtime.js';

export interface Upload {
  name?: string;
  /** As the client says, if it does. */
  size?: number;
  /** Left unread from the moment that the upload is refused. */
  chunks: AsyncIterable<Buffer>;
}

const AN_HOUR = 3600;

/** Control characters, and those that turn text round, with which "exe.png" can be made to read otherwise. */
const UNSHOWABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

function limitsOf({ settings }: Runtime, field?: string): AttachmentSettings {
  if (!settings.attachments) throw new Refusal('invalid', 'This chat takes no files.', { field });
  return settings.attachments;
}

function overDailyLimit({ maxPerUser }: AttachmentSettings): Refusal {
  const message = `One customer can upload ${bytes(maxPerUser)} within a day, and this file would pass that.`;
  return new Refusal('rate_limited', message, { retryAfterSeconds: AN_HOUR });
}

/** The files that a message names, in its order. From now on they are kept as long as the session is. */
export async function filesForMessage(runtime: Runtime, sessionId: string, fileIds: string[]): Promise<FileInfo[]> {
  const field = 'fileIds';
  const { maxPerMessage } = limitsOf(runtime, field);
  const ids = [...new Set(fileIds)];
  if (ids.length > maxPerMessage)
    throw new Refusal('too_large', `${field}: a message takes at most ${maxPerMessage} files.`, { field });
  const kept = await runtime.store.files.keep(sessionId, ids);
  if (kept.length < ids.length) {
    const problem = 'this session has no such file. One that is not sent within a day is deleted.';
    throw new Refusal('invalid', `${field}: ${problem}`, { field });
  }
  return kept.toSorted((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id));
}

/** What customers upload, and who may read it. */
export class FileService {
  private readonly limiter: SharedRateLimiter;
  /** By user: the bytes of their uploads that this node holds, and has not stored yet. */
  private readonly underWay = new Map<string, number>();

  constructor(private readonly runtime: Runtime) {
    const { limits, attachments } = runtime.settings;
    this.limiter = runtime.store.rateLimits.limiter(
      'files',
      limits.messagesPerMinute * (attachments?.maxPerMessage ?? 1),
      60,
    );
  }

  /** The same bytes under the same name are the same file, so an upload can be repeated. */
  async upload(user: User, sessionId: string, upload: Upload): Promise<FileInfo> {
    const { store } = this.runtime;
    const [session] = requireView(user, await store.sessions.find(sessionId));
    if (!owns(user, session)) throw new Refusal('forbidden', 'Only its customer uploads to a session.');
    const limits = limitsOf(this.runtime);
    const retryAfterSeconds = await this.limiter.take(user.issuer, user.id);
    if (retryAfterSeconds > 0)
      throw new Refusal('rate_limited', `Too many files. Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });

    const content = await this.receive(user, sessionId, upload, limits);
    const { fileTypeFromBuffer } = await import('file-type');
    const found = await fileTypeFromBuffer(content);
    if (!found || !limits.types.includes(found.mime)) {
      const what = found
        ? `This file is ${found.mime}`
        : `This file is ${content.length > 0 ? 'of no known type' : 'empty'}`;
      throw new Refusal('invalid', `${what}. The types that are taken: ${limits.types.join(', ')}.`);
    }
    const name =
      win32
        .basename(upload.name ?? '')
        .replace(UNSHOWABLE, '')
        .trim() || `file.${found.ext}`;
    const id = derivedId('file', sessionId, name, createHash('sha256').update(content).digest('hex'));
    const file = { id, name, type: found.mime, size: content.length };
    const ending = await store.files.add({ ...file, sessionId, bytes: content }, user, limits.maxPerUser);
    if (ending === 'no_session') throw new Refusal('not_found', 'There is no such session.');
    if (ending === 'over_limit') throw overDailyLimit(limits);
    return file;
  }

  async download(user: User, id: string): Promise<FileRow> {
    const { files, sessions } = this.runtime.store;
    const session = await sessions.find((await files.sessionOf(id)) ?? '');
    const file = session && viewOf(user, session) && (await files.read(session.id, id));
    if (!file) throw new Refusal('not_found', 'There is no such file.');
    return file;
  }

  private async receive(user: User, sessionId: string, upload: Upload, limits: AttachmentSettings): Promise<Buffer> {
    const { files } = this.runtime.store;
    const { size: declared = 0 } = upload;
    // It may be one whose reply was lost, which takes no more room.
    const repeated = (await files.hasOfSize(sessionId, declared)) ? declared : 0;
    const room = limits.maxPerUser - (await files.uploadedWithinADay(user)) + repeated;
    const check = (own: number, withOthers: number): void => {
      if (own > limits.maxSize) throw new Refusal('too_large', `A file can be at most ${bytes(limits.maxSize)}.`);
      if (withOthers > room) throw overDailyLimit(limits);
    };
    const key = JSON.stringify([user.issuer, user.id]);
    const hold = (change: number): number => {
      const held = (this.underWay.get(key) ?? 0) + change;
      if (held > 0) this.underWay.set(key, held);
      else this.underWay.delete(key);
      return held;
    };
    check(declared, declared);
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      for await (const chunk of upload.chunks) {
        chunks.push(chunk);
        size += chunk.length;
        check(size, hold(chunk.length));
      }
    } finally {
      hold(-size);
    }
    return Buffer.concat(chunks);
  }
}
