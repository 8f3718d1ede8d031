import type { ReactNode } from 'react';
import type { Conversation } from '@app/client';
import type { MessageKey } from '@app/messages';
import { Bubble } from './bubble.js';
import { type Language, useLanguage } from './language.js';
import { Markdown } from './text/markdown.js';

const BUILT_INS = new Map<string, MessageKey>([
  ['remember', 'activity.remember'],
  ['recall', 'activity.recall'],
  ['forget', 'activity.forget'],
  ['make_plan', 'activity.plan'],
  ['run_step', 'activity.plan'],
  ['finish_step', 'activity.plan'],
  ['stop_plan', 'activity.plan'],
  ['ask_for_person', 'activity.person'],
]);

function doingOf(agent: string, calls: Conversation['activeCalls'], { t, tag, toolName }: Language): string {
  const tools = [...new Set(calls.map(({ tool }) => tool))];
  // A step's own calls say more than the step does.
  const others = tools.filter((tool) => !BUILT_INS.has(tool));
  const named = others.flatMap((tool) => toolName(tool) ?? []);
  if (named.length > 0) return t('activity.tools', { agent, tools: new Intl.ListFormat(tag).format(named) });
  if (others.length > 0) return t('activity.working', { agent });
  return t(BUILT_INS.get(tools.at(-1) ?? '') ?? 'activity.thinking', { agent });
}

/** The answer that is being written, or else what the agent is doing. */
export function Activity({ conversation, agent }: { conversation: Conversation; agent?: string }): ReactNode {
  const language = useLanguage();
  const { draft, run, activeCalls } = conversation;
  const active = conversation.agent ?? agent;
  const speaker = active && language.agentName(active);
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
        {language.t('activity.delayed')}
      </p>
    );
  }
  if (activeCalls.length === 0 && run?.status !== 'running') return null;
  return <p className="activity">{doingOf(speaker ?? language.t('chat.assistant'), activeCalls, language)}</p>;
}
