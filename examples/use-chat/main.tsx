import { useChat } from '@ai-sdk/react';
import {
  type ChatAddToolApproveResponseFunction,
  type DynamicToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
} from 'ai';
import { type ReactNode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { CountersignTransport, type Message } from './transport.js';

const LOOK_AGAIN_MS = 2000;

// Your own page would get the token from your back end.
const transport = new CountersignTransport('', new URLSearchParams(location.hash.slice(1)).get('token') ?? '');

function standingOf(part: DynamicToolUIPart): string {
  if (part.state === 'output-available') return part.output === 'ok' ? 'It ran.' : 'It did not succeed.';
  return part.state === 'approval-responded' ? 'Answered.' : 'Not done.';
}

/** Without `respond`, the conversation has gone on. */
function Confirmation({
  part,
  respond,
}: {
  part: DynamicToolUIPart;
  respond?: ChatAddToolApproveResponseFunction;
}): ReactNode {
  return (
    <fieldset>
      <legend>{part.title ?? 'Please confirm'}</legend>
      <pre>{JSON.stringify(part.input, null, 2)}</pre>
      {part.state === 'approval-requested' && respond ? (
        <>
          <button onClick={() => void respond({ id: part.approval.id, approved: true })}>Confirm</button>
          <button onClick={() => void respond({ id: part.approval.id, approved: false })}>Decline</button>
        </>
      ) : (
        standingOf(part)
      )}
    </fieldset>
  );
}

function Chat(): ReactNode {
  const { messages, status, error, sendMessage, addToolApprovalResponse, resumeStream } = useChat<Message>({
    transport,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const last = messages.at(-1);
  const isBusy = status === 'submitted' || status === 'streaming';
  const isWaiting = ['waiting', 'human'].includes(last?.metadata?.status ?? '');

  useEffect(() => {
    const timer = isWaiting && !isBusy ? setInterval(() => void resumeStream(), LOOK_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWaiting, isBusy, resumeStream]);

  return (
    <>
      <div role="log">
        {messages.map((message) =>
          message.parts.map((part, index) => {
            const key = `${message.id} ${index}`;
            if (part.type === 'dynamic-tool')
              return (
                <Confirmation key={key} part={part} respond={message === last ? addToolApprovalResponse : undefined} />
              );
            if (part.type !== 'text' || part.providerMetadata?.countersign?.isRetracted) return null;
            return <p key={key}>{`${message.role === 'user' ? 'You' : 'Assistant'}: ${part.text}`}</p>;
          }),
        )}
      </div>
      <p role="status">{error?.message ?? (isWaiting && 'Waiting for a decision.')}</p>
      <form action={(form) => void sendMessage({ text: form.get('text') as string })}>
        <input name="text" aria-label="Message" required />
        <button disabled={isBusy}>Send</button>
      </form>
    </>
  );
}

createRoot(document.querySelector('main') ?? document.body).render(<Chat />);
