import { ClientError } from '@app/client';
import type { Session, SessionEvent, SessionQuery } from '@app/protocol';
import { instantOf } from '../instant.js';
import { eventsOf, printList } from '../list.js';
import type { ListOptions, RemoteOptions } from '../options.js';
import { customerOf, printJson, printLine, printNote, shorten, timeOf } from '../print.js';
import { withClient } from '../remote.js';
import { type Columns, printFields } from '../table.js';

type Filters = ListOptions & Omit<SessionQuery, 'userId'> & { user?: string };
type TailOptions = RemoteOptions & { after: number };

const DETAIL_LENGTH = 200;
/** They join events to each other, which is a job for `--json`. */
const LINKING_FIELDS = ['messageId', 'clientId', 'callId', 'digest', 'configVersion'];

const COLUMNS: Columns<Session> = {
  ID: (session) => session.id,
  STATUS: (session) => session.status,
  AGENT: (session) => session.agent,
  TOKENS: ({ usage }) => usage.inputTokens + usage.outputTokens,
  UPDATED: (session) => timeOf(session.updatedAt),
  USER: (session) => session.userId,
};

export function list(options: Filters): Promise<void> {
  const { status, agent, user: userId, failure, metadata, text, needsPerson } = options;
  const [from, to] = [instantOf('--from', options.from), instantOf('--to', options.to)];
  return withClient(options, ({ sessions }) =>
    printList(options, {
      read: (page) => sessions.list({ ...page, status, agent, userId, from, to, failure, metadata, text, needsPerson }),
      columns: COLUMNS,
      none: 'There are no such sessions that this token may see.',
    }),
  );
}

function detailOf({ data }: SessionEvent): string {
  if ('text' in data) return 'agent' in data ? `${data.agent}: ${data.text}` : data.text;
  const fields = Object.entries(data).filter(([name]) => !LINKING_FIELDS.includes(name));
  return fields.map(([name, value]) => `${name}=${shorten(JSON.stringify(value), DETAIL_LENGTH)}`).join(' ');
}

function printEvent(event: SessionEvent): void {
  printLine(
    `${String(event.seq).padStart(4)}  ${timeOf(event.at)}  ${event.type.padEnd(20)}  ${detailOf(event)}`.trimEnd(),
  );
}

export function show(id: string, options: RemoteOptions): Promise<void> {
  return withClient(options, async (client) => {
    const session = await client.sessions.get(id);
    const events = await eventsOf(client, id);
    if (options.json) return printJson({ ...session, events });
    printFields({
      Session: session.id,
      Status: session.status,
      User: customerOf(session),
      Agent: session.agent,
      Operator: session.operator?.name,
      'Needs a person': session.attention?.reason,
      Tokens: `${session.usage.inputTokens} in, ${session.usage.outputTokens} out`,
      Cost: session.cost,
      Metadata: JSON.stringify(session.metadata),
      Started: timeOf(session.createdAt),
    });
    printLine();
    events.forEach(printEvent);
  });
}

/** Outlasts a restart of the server. Ends when the token does, or when nothing reads the output any more. */
export function tail(id: string, options: TailOptions): Promise<void> {
  const print = options.json ? printJson : printEvent;
  return withClient(options, async (client) => {
    // The socket would wait for ever for a server that is not there.
    await client.sessions.get(id);
    await new Promise<void>((resolve, reject) => {
      process.stdout.on('error', (error: NodeJS.ErrnoException) =>
        error.code === 'EPIPE' ? resolve() : reject(error),
      );
      client.onStatus((status) => {
        if (status === 'offline') printNote('There is no connection. Trying again.');
        if (status === 'unauthenticated') reject(new ClientError(status, 'The token has expired or been revoked.'));
      });
      client.follow(id, {
        onEvent(event) {
          if (event.seq > options.after) print(event);
        },
        onError: reject,
      });
    });
  });
}
