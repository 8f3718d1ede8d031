import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { newClientId } from '@app/client';
import { holderOf, isHeldBy, type Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { ComposerBox } from '../../shared/composer-box.js';
import { Problem } from '../../shared/states.js';
import { useDraft } from '../parts/drafts.js';

/** For whoever has the session. It also stays for someone who has lost the session while they had a draft. */
export function ReplyBox({ session }: { session: Session }): ReactNode {
  const { client, user } = useAccount();
  const [text, change] = useDraft(session.id);
  // A reply that was put back may have arrived, so it keeps its id for as long as it keeps its words.
  const [unsureText, changeUnsureText] = useDraft(`${session.id}.unsure`);
  const [unsureId, changeUnsureId] = useDraft(`${session.id}.unsureId`);
  const isUnsure = unsureText !== '' && unsureText === text.trim();
  const sending = useMutation({
    mutationFn: async ({ reply, clientId }: { reply: string; clientId: string }) => {
      const putBack = (): void => {
        changeUnsureText(() => reply);
        changeUnsureId(() => clientId);
        change((since) => (since ? `${reply}\n${since}` : reply));
      };
      // The client waits for a server that is away, but only for as long as the page lives.
      addEventListener('pagehide', putBack, { once: true });
      try {
        await client.reply(session.id, { text: reply, clientId });
      } catch (error) {
        // A client is closed by a sign-out, after which nothing of theirs may stay.
        if (client.status !== 'closed') putBack();
        throw error;
      } finally {
        removeEventListener('pagehide', putBack);
      }
    },
  });
  const send = (): void => {
    for (const clear of [change, changeUnsureText, changeUnsureId]) clear(() => '');
    sending.mutate({ reply: text.trim(), clientId: isUnsure ? unsureId : newClientId() });
  };
  const isMine = isHeldBy(user, session);
  const holder = holderOf(session);
  if (!isMine && text === '') return null;
  return (
    <div className="dock stack tight">
      <Problem error={sending.error} />
      {!isMine && (
        <p className="callout warn" role="status">
          {holder && `${holder.name} has this session. `}Take it over to send your draft.
        </p>
      )}
      {isUnsure && !sending.error && (
        <p className="quiet" role="status">
          You sent this, and it may have arrived. If it has, sending it again adds nothing.
        </p>
      )}
      {sending.isPending && (
        <p className="quiet one-line" role="status">
          Sending: <bdi>{sending.variables.reply}</bdi>
        </p>
      )}
      <ComposerBox
        label="Reply to the customer"
        text={text}
        canSend={isMine && text.trim() !== '' && !sending.isPending}
        onChange={(typed) => change(() => typed)}
        onSend={send}
      />
    </div>
  );
}
