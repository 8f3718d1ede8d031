import { messageOf } from '@app/config';
import type { Log } from '@app/engine';
import { asText, OUTCOMES, type SessionEvent, VERBS } from '@app/protocol';
import { printLine, printNote, shorten } from '../print.js';

const brief = (value: unknown): string => shorten(asText(value), 160);

function lineOf({ type, data }: SessionEvent, url: string): [label: string, text: string] | undefined {
  switch (type) {
    case 'message.user':
      return ['customer', brief(data.text)];
    case 'message.assistant':
      return ['answer', `${data.agent}: ${brief(data.text)}`];
    case 'handoff':
      return ['handoff', `${data.from} -> ${data.to}`];
    case 'call.gated': {
      const findings = (data.findings ?? []).map(({ check, message }) => `${check}: ${message}`);
      const notes = [data.rule ? `rule "${data.rule}"` : 'no rule matched', data.why, ...findings].filter(Boolean);
      return [data.action, `${data.agent}.${data.tool} ${brief(data.arguments)} (${notes.join('; ')})`];
    }
    case 'call.skipped':
      return ['not run', `${data.tool}: ${data.outcome}: ${brief(data.output)}`];
    case 'tool.finished':
      return ['result', `${data.tool}: ${OUTCOMES[data.outcome][0]}: ${brief(data.problem ?? data.output)}`];
    case 'approval.requested':
      return ['card', `${url}/console/cards/${data.approvalId}`];
    case 'approval.edited':
      return [
        'edit',
        `${brief(data.arguments)} (${data.action}, ${data.rule ? `rule "${data.rule}"` : 'no rule matched'})`,
      ];
    case 'approval.voted':
      return ['vote', `${data.by.name} ${VERBS[data.decision]}`];
    case 'approval.resolved':
      return data.status === 'stale' ? ['card', 'out of date: things changed after it opened'] : undefined;
    case 'guardrail.tripped':
      return ['guardrail', `${data.guardrail}: ${data.action}${data.reason ? `: ${data.reason}` : ''}`];
    case 'run.delayed':
      return ['waiting', data.cause ?? "for the model's provider"];
    case 'run.failed':
      return ['failed', `${data.code}: ${data.message}`];
    default:
      return undefined;
  }
}

/** The end of the session's id tells conversations apart. */
export function narrate(event: SessionEvent, url: string): void {
  const [label, text] = lineOf(event, url) ?? [];
  if (label)
    printLine(
      `${new Date(event.at).toTimeString().slice(0, 8)} ${event.sessionId.slice(-4)}  ${label.padEnd(9)} ${text}`,
    );
}

function printProblem(fields: object, message: string): void {
  // `narrate` has told of it.
  if (message === 'run.failed') return;
  const { err, ...others }: { err?: unknown } = fields;
  printNote([message, Object.keys(others).length > 0 && JSON.stringify(others)].filter(Boolean).join(' '));
  if (err) console.error(err instanceof Error ? err.stack : messageOf(err));
}

/** For a person at a terminal, where `serve` writes JSON for a collector. */
export const plainLog: Log = { info: () => undefined, warn: printProblem, error: printProblem };
