import type { ModelRequest } from '@openai/agents';
import { isUserItem, type Item } from '../sdk/items.js';
import { fileNamedBy, filesNamedBy, type NamedFile, type UserPart } from '../state/file-parts.js';
import { MARKER } from '../state/notice-items.js';
import { failureOf } from './failure.js';
import { type Origin, originOf, shortDigestOf } from './input/origin.js';
import type { Target } from './models.js';
import { saysContextTooLong } from './overflow.js';
import { isTransient } from './retry.js';

/** As base64 this stays under the 32 MB that Anthropic takes in a request. */
const MAX_BYTES = 20 * 1024 * 1024;

/** llama.cpp says so with a 500. */
const CANNOT_READ = /(image|file|audio) input is not supported|mmproj|failed to (load|decode) image/i;

/** No change to the files would mend these. */
const NOT_ABOUT_CONTENT = [401, 402, 403];

const UNREAD = `${MARKER} The customer attached a file here, which could not be given to you. Staff can see it. If it matters, say that you cannot, and ask the customer to describe it.`;

export interface FileSource {
  /** Undefined for a file that is not at hand. */
  read(id: string): Promise<{ dataUrl: string; size: number } | undefined>;
  /** The history cannot be made shorter, so files also give way to a request that is too long. */
  isCramped?: boolean;
}

/**
 * Puts the customer's files into one question to one model. Providers share no way to say which file they cannot read,
 * so at any refusal some are left out. The reply then records which, and that model is not sent them again.
 */
export class RequestFiles {
  /** The ids of those that the latest request went without, for whatever reason. */
  unread: string[] = [];
  private readonly all: NamedFile[];
  /** Those that were attached since this provider's last reply. */
  private readonly fresh: NamedFile[];
  private readonly model: string;
  private readonly refusedBefore = new Set<string>();
  private readonly refused: string[] = [];
  /** Those of `refused` that are likely to have been the cause. */
  private readonly blamed: string[] = [];

  constructor(
    { input }: ModelRequest,
    target: Target,
    private readonly source?: FileSource,
  ) {
    const history = typeof input === 'string' ? [] : input;
    this.all = history.flatMap(filesNamedBy);
    this.fresh = history
      .slice(history.findLastIndex((item) => originOf(item)?.provider === target.provider) + 1)
      .flatMap(filesNamedBy);
    this.model = this.all.length > 0 ? shortDigestOf(target.provider, target.label) : '';
    for (const item of history) {
      // One that the customer attaches again gets another try.
      for (const { id } of filesNamedBy(item)) this.refusedBefore.delete(id);
      const { by, files = [] } = originOf(item)?.refused ?? {};
      if (by === this.model) for (const id of files) this.refusedBefore.add(id);
    }
  }

  /** For the reply's origin. */
  get refusal(): Origin['refused'] {
    return this.blamed.length > 0 ? { by: this.model, files: this.blamed } : undefined;
  }

  /** Says whether there were files to leave out: new documents first, then all that are new, then the rest. */
  yieldTo(error: unknown): boolean {
    const { status = 400, cause } = failureOf(error);
    const isRefusal = saysContextTooLong(error)
      ? this.source?.isCramped
      : CANNOT_READ.test(cause) || (!isTransient(error) && !NOT_ABOUT_CONTENT.includes(status));
    if (!isRefusal) return false;
    const documents = (files: NamedFile[]): NamedFile[] => files.filter(({ isImage }) => !isImage);
    const next = [documents(this.fresh), this.fresh, documents(this.all), this.all]
      .map((files) => files.map(({ id }) => id).filter((id) => !this.unread.includes(id)))
      .find((ids) => ids.length > 0);
    this.refused.push(...(next ?? []));
    // A refusal in other words says nothing lasting of a file that has been taken before.
    const isPlain = saysContextTooLong(error) || CANNOT_READ.test(cause);
    this.blamed.push(...(next ?? []).filter((id) => isPlain || this.fresh.some((file) => file.id === id)));
    return next !== undefined;
  }

  async fill(request: ModelRequest): Promise<ModelRequest> {
    if (this.all.length === 0 || typeof request.input === 'string') return request;
    const urls = await this.newestThatFit();
    this.unread = [...new Set(this.all.map(({ id }) => id).filter((id) => !urls.has(id)))];
    const given = new Set<string>();
    const filled = (part: UserPart): UserPart => {
      const { id, isImage } = fileNamedBy(part) ?? {};
      if (id === undefined) return part;
      const url = urls.get(id);
      if (!url) return { type: 'input_text', text: UNREAD };
      if (given.has(id)) return { type: 'input_text', text: `${MARKER} The customer attached an earlier file again.` };
      given.add(id);
      return { ...part, [isImage ? 'image' : 'file']: url };
    };
    const withBytes = (item: Item): Item =>
      isUserItem(item) && Array.isArray(item.content) ? { ...item, content: item.content.map(filled) } : item;
    return { ...request, input: request.input.map(withBytes) };
  }

  private async newestThatFit(): Promise<Map<string, string>> {
    const urls = new Map<string, string>();
    let bytes = 0;
    for (const { id } of this.all.toReversed()) {
      if (urls.has(id) || this.refused.includes(id) || this.refusedBefore.has(id)) continue;
      const file = await this.source?.read(id);
      if (!file) continue;
      bytes += file.size;
      if (bytes > MAX_BYTES && urls.size > 0) break;
      urls.set(id, file.dataUrl);
    }
    return urls;
  }
}
