import type { ReactNode } from 'react';
import type { Conversation } from '@app/client';
import { Bubble } from './bubble.js';
import { Markdown } from './text/markdown.js';
import { inWords, listOf } from './text/words.js';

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
  const tools = [...new Set(activeCalls.map(({ tool }) => `“${inWords(tool)}”`))];
  if (tools.length === 0 && run?.status !== 'running') return null;
  return (
    <p className="activity">
      {speaker ?? 'The assistant'} is {tools.length > 0 ? `working on ${listOf(tools)}` : 'thinking'}…
    </p>
  );
}
