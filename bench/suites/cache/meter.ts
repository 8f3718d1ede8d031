import { FakeModel, type ModelRequest, type Reply, says } from '../../../e2e/support/fake-model.js';
import { contentOf } from '../../../e2e/support/model-wire.js';
import { PrefixCache, type Reading } from '../../../e2e/support/prefix-cache.js';

/** What came between a request and the one before it. */
export type Cause = 'handoff' | 'compaction' | 'other';

export type Metered = Reading & { cause: Cause };

/** A model server that answers from a script, and reads each request as a prefix cache would. */
export class Meter {
  private readings: Metered[] = [];
  private cache = new PrefixCache();
  private readonly replies: Reply[] = [];
  private last = { instructions: '', trimmed: 0, hasSummarised: false };

  private constructor(private readonly model: FakeModel) {
    model.otherwise = (request) => this.answer(request);
  }

  static async start({ isStrict }: { isStrict: boolean }): Promise<Meter> {
    return new Meter(await FakeModel.start({ keepsRequests: false, isStrict }));
  }

  get baseUrl(): string {
    return this.model.baseUrl;
  }

  will(...replies: Reply[]): void {
    this.replies.push(...replies);
  }

  /** The readings so far. The next request finds the cache empty. */
  take(): Metered[] {
    const { readings, replies, model } = this;
    if (model.faults.length + replies.length > 0)
      throw new Error(`The script was not followed: ${replies.length} replies are left. ${model.faults.join(' ')}`);
    [this.readings, this.cache] = [[], new PrefixCache()];
    return readings;
  }

  close(): Promise<void> {
    return this.model.close();
  }

  private answer(request: ModelRequest): Reply {
    const reading = this.cache.read(request);
    const instructions = contentOf(request.messages[0]);
    if (instructions.startsWith('You summarise')) {
      this.last.hasSummarised = true;
      return says(`${this.readings.push({ ...reading, cause: 'other' })} ${'word '.repeat(600)}`);
    }
    const trimmed = request.messages.filter((message) => contentOf(message).endsWith('to save room.]')).length;
    const isHandoff = this.readings.length > 0 && instructions !== this.last.instructions;
    const isCompacted = this.last.hasSummarised || trimmed > this.last.trimmed;
    this.readings.push({ ...reading, cause: isCompacted ? 'compaction' : isHandoff ? 'handoff' : 'other' });
    this.last = { instructions, trimmed, hasSummarised: false };
    const reply = this.replies.shift();
    if (!reply) throw new Error('The script has no more replies.');
    return reply;
  }
}
