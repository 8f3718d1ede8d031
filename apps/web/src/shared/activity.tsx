import type { ReactNode } from 'react';
import type { Conversation } from '@app/client';
import { Bubble } from './bubble.js';
import { Markdown } from './text/markdown.js';
import { inWords, listOf } from './text/words.js';

const BUILT_INS = new Map([
  ['remember', 'making a note for later'],
  ['recall', 'looking through earlier notes'],
  ['forget', 'deleting a note'],
  ['make_plan', 'making a plan'],
  ['run_step', 'working on the next step'],
  ['finish_step', 'finishing a step'],
  ['stop_plan', 'stopping the plan'],
  ['ask_for_person', 'asking for a person'],
]);

function doingsOf(calls: Conversation['activeCalls']): string[] {
  const tools = [...new Set(calls.map(({ tool }) => tool))];
  const others = tools.filter((tool) => !BUILT_INS.has(tool)).map((tool) => `“${inWords(tool)}”`);
  // A step's own calls say more than the step does.
  if (others.length > 0) return [`working on ${listOf(others)}`];
  return tools.flatMap((tool) => BUILT_INS.get(tool) ?? []);
}

/** The answer that is being written, or else what the agent is doing. */
export function Activity({ conversation, agent }: { conversation: Conversation; agent?: string }): ReactNode {
  const { draft, run, activeCalls } = conversation;
  const speaker = conversation.agent ?? agent;
  if (draft) {
    return (
      <Bubble from="assistant" speaker={speaker} isBusy>
        <Markdown text={draft.text} isPartial />
      </Bubble>
    );
  }
  if (run?.isDelayed) {
    return (
      <p className="activity" role="status">
        The answer is delayed, because the assistant cannot be reached. It is being tried again.
      </p>
    );
  }
  const doings = doingsOf(activeCalls);
  if (doings.length === 0 && run?.status !== 'running') return null;
  return (
    <p className="activity">
      {speaker ?? 'The assistant'} is {listOf(doings) || 'thinking'}…
    </p>
  );
}
