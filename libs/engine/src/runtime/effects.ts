import type { Agent, ModelRequest } from '@openai/agents';
import type { ParsedToolSettings } from '@app/config';
import type { Outcome } from '@app/protocol';
import type { CallRow, Draft } from '@app/store';
import type { CallableTool } from '../agents/callable.js';
import type { CompiledConfig } from '../agents/compiled-config.js';
import type { McpLink } from '../agents/mcp/link.js';
import { outageFor } from '../agents/mcp/outage.js';
import type { Delivery } from '../agents/mcp/send.js';
import { askModel, type ModelCall, type Question } from '../models/ask.js';
import { type ModelOverrides, Models, type Target } from '../models/models.js';
import { prepareRequest, type RequestParts } from '../models/request.js';
import type { RunConfig } from '../models/run-config.js';
import type { Invocation } from '../sdk/invoke-tool.js';
import type { Outage } from '../state/outages.js';

/** What a built-in tool tells the model, and the change that is stored in the same commit as that. */
export interface Served {
  output: unknown;
  change?: (draft: Draft) => void;
}

export interface ToolCall {
  callable: CallableTool;
  call: CallRow;
  runConfig: RunConfig;
}

/** `outcome` is set for a result that is known not to have ended well, and that is passed on as it is. */
export type ToolAttempt = Invocation & Delivery & Pick<Served, 'change'> & { outcome?: Outcome };

/** Everything that leaves the loop: a tool, a preview, a check, a model. These are the live ones. A dry run overrides them. */
export class Effects {
  /** What the builder's `context` is told. */
  readonly isRehearsal: boolean = false;
  readonly models: Models;

  constructor(private readonly compiled: CompiledConfig) {
    this.models = new Models(compiled.settings);
  }

  callTool(_toolCall: ToolCall, enter: () => Promise<ToolAttempt>): Promise<ToolAttempt> {
    return enter();
  }

  /** A builder's code that reads the real system, if that may run: a preview, `verify`, the checks of a plan's step. */
  readBack<Callback>(callback: Callback): Callback | undefined {
    return callback;
  }

  /** The MCP server that a call goes to. */
  serverOf({ mcp }: CallableTool): McpLink | undefined {
    return mcp?.link;
  }

  /** Set if the tool's result comes later, from the builder's back end. */
  deferralOf({ settings }: CallableTool): ParsedToolSettings['deferred'] {
    return settings.deferred;
  }

  outageFor(call: CallRow): Promise<Outage | undefined> {
    return outageFor(this.compiled.graph, call);
  }

  /** The models that take an agent's steps, or write its summaries. */
  targetsFor(agent: Pick<Agent, 'name' | 'model'>, overrides: ModelOverrides): Promise<Target[]> {
    return this.models.targetsFor(agent, overrides);
  }

  prepareRequest(parts: RequestParts): Promise<(target: Target) => ModelRequest> {
    return prepareRequest(parts);
  }

  askModel(question: Question): Promise<ModelCall> {
    return askModel({ settings: this.compiled.settings, models: this.models }, question);
  }
}
