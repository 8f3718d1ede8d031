import { type Model, type ModelRequest, type protocol, Usage } from '@openai/agents';
import { withoutFillers } from '@app/engine';
import type { JsonObject, Line } from '@app/protocol';
import { linesOfItems } from './dry-runs/lines.js';

/** Text, a call, or both. A handoff is a call of `transfer_to_<agent>`. */
export type ScriptedReply = string | { text?: string; calls?: { tool: string; arguments?: JsonObject }[] };

export interface Prompt {
  instructions: string;
  /** The conversation so far. */
  lines: Line[];
  /** The names of the tools and handoffs on offer. */
  tools: string[];
}

export type Script = ScriptedReply[] | ((prompt: Prompt) => ScriptedReply | Promise<ScriptedReply>);

function promptOf({ systemInstructions = '', input, tools, handoffs }: ModelRequest): Prompt {
  const lines: Line[] =
    typeof input === 'string' ? [{ type: 'user', text: input }] : linesOfItems(withoutFillers(input));
  const names = [...tools.map(({ name }) => name), ...handoffs.map(({ toolName }) => toolName)];
  return { instructions: systemInstructions, lines, tools: names };
}

function outputOf(reply: ScriptedReply): protocol.OutputModelItem[] {
  const { text, calls = [] } = typeof reply === 'string' ? { text: reply } : reply;
  const said: protocol.OutputModelItem[] = text
    ? [{ type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text }] }]
    : [];
  const called = calls.map(({ tool, arguments: args = {} }): protocol.OutputModelItem => ({
    type: 'function_call',
    callId: `call_${crypto.randomUUID().slice(0, 18)}`,
    name: tool,
    arguments: JSON.stringify(args),
  }));
  return [...said, ...called];
}

/** A model that gives these replies in turn, or whatever a function makes of each prompt. A list serves one trial. */
export function scriptedModel(script: Script): Model {
  const left = Array.isArray(script) ? [...script] : [];
  const answer = async (request: ModelRequest): Promise<protocol.OutputModelItem[]> => {
    const reply = Array.isArray(script) ? left.shift() : await script(promptOf(request));
    // With a status, so that it is not tried again.
    if (reply === undefined) throw Object.assign(new Error('The script has no more replies.'), { status: 400 });
    return outputOf(reply);
  };
  return {
    getResponse: async (request) => ({ output: await answer(request), usage: new Usage() }),
    async *getStreamedResponse(request) {
      yield { type: 'response_done', response: { id: 'scripted', usage: new Usage(), output: await answer(request) } };
    },
  };
}
