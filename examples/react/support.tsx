import { type ReactNode, useState } from 'react';
import { browserStorage, type CardEntry, type Client, Outbox } from 'countersign/client';
import { useCard, useConversation } from 'countersign/react';

const storage = browserStorage('my-shop');

/** Call this once at sign-in, and `outbox.clear()` at sign-out. */
export async function openOutbox(client: Client): Promise<Outbox> {
  return new Outbox(client, { customer: await client.me(), storage });
}

function Request({ client, entry }: { client: Client; entry: CardEntry }): ReactNode {
  const { card, error, answer } = useCard(client, entry);
  const [failure, setFailure] = useState<Error>();
  return (
    <p>
      {card?.summary ?? 'Your request'}: {entry.status} {(error ?? failure)?.message}
      {entry.status === 'pending' && card?.action === 'confirm' && (
        <button onClick={() => void answer('approve').catch(setFailure)}>Confirm</button>
      )}
    </p>
  );
}

export function Support({ outbox, order }: { outbox: Outbox; order: string }): ReactNode {
  const chat = useConversation(outbox, { input: { order } });
  return (
    <section aria-label="Support">
      {chat.conversation?.entries.map((entry) => (
        <div key={entry.seq}>
          {entry.kind === 'message' && <p>{entry.text}</p>}
          {entry.kind === 'card' && <Request client={outbox.client} entry={entry} />}
        </div>
      ))}
      {chat.conversation?.draft && <p>{chat.conversation.draft.text}</p>}
      {chat.unsent.map(({ clientId, text, status }) => (
        <p key={clientId}>
          {text} {status === 'held' && <button onClick={() => chat.retry(clientId)}>Not sent. Try again</button>}
        </p>
      ))}
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          chat.send();
        }}
      >
        <input
          aria-label="Message"
          required
          pattern=".*\S.*"
          maxLength={32_000}
          value={chat.draft.text}
          onChange={({ target }) => chat.setText(target.value)}
        />
      </form>
    </section>
  );
}
