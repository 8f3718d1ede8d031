import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import {
  type Model,
  type ModelRequest,
  type ModelResponse,
  type protocol,
  type StreamEvent,
  Usage,
} from '@openai/agents';
import { nextMove } from './next-move.js';
import type { Move } from './specialists.js';
import { readTranscript } from './transcript.js';

export const DEMO_NOTICE =
  'A rule-based demo model is answering. Try “I want a refund of $40 on order 1001”, or set OPENAI_API_KEY for a real model.';

/** Slow enough to see the text arrive. */
const MS_PER_WORD = 15;

function moveFor({ input, tools, handoffs, systemInstructions = '' }: ModelRequest): Move {
  const offered = new Set([...tools.map(({ name }) => name), ...handoffs.map(({ toolName }) => toolName)]);
  const pageOrder = /the page of order (\d+)/.exec(systemInstructions)?.[1];
  return nextMove(
    readTranscript(typeof input === 'string' ? [{ role: 'user', content: input }] : input),
    offered,
    pageOrder,
  );
}

function itemFor(move: Move): protocol.OutputModelItem {
  return 'say' in move
    ? { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: move.say }] }
    : {
        type: 'function_call',
        callId: randomUUID(),
        name: move.call,
        arguments: JSON.stringify(move.args),
        status: 'completed',
      };
}

/** Stands in for a language model, so that the desk runs with no key. It matches keywords, and only in English. */
export class DemoModel implements Model {
  getResponse(request: ModelRequest): Promise<ModelResponse> {
    return Promise.resolve({ usage: new Usage(), output: [itemFor(moveFor(request))] });
  }

  async *getStreamedResponse(request: ModelRequest): AsyncIterable<StreamEvent> {
    const move = moveFor(request);
    yield { type: 'response_started' };
    for (const delta of 'say' in move ? move.say.split(/(?<= )/) : []) {
      await setTimeout(MS_PER_WORD, undefined, { signal: request.signal });
      yield { type: 'output_text_delta', delta };
    }
    const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
    yield { type: 'response_done', response: { id: randomUUID(), usage, output: [itemFor(move)] } };
  }
}
