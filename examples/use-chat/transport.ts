import { type AgentSubscriber, HttpAgent, type ResumeEntry } from '@ag-ui/client';
import {
  type ChatTransport,
  createUIMessageStream,
  isToolUIPart,
  type UIMessage,
  type UIMessageChunk,
  type UIMessageStreamWriter,
} from 'ai';

/** `status` is the session's, as the run left it. */
export type Message = UIMessage<{ status?: string }>;

/** By interrupt: whether the customer said yes. */
function answersIn(message: Message | undefined): Map<string, boolean> {
  const parts = message?.parts.filter(isToolUIPart) ?? [];
  return new Map(
    parts.flatMap((part) => (part.state === 'approval-responded' ? [[part.approval.id, part.approval.approved]] : [])),
  );
}

/** A confirmation becomes a tool call that asks for approval. Its output is how the call really ended. */
function translator(writer: UIMessageStreamWriter<Message>, answers: Map<string, boolean>): AgentSubscriber {
  return {
    onTextMessageStartEvent: ({ event }) => writer.write({ type: 'text-start', id: event.messageId }),
    onTextMessageContentEvent: ({ event }) =>
      writer.write({ type: 'text-delta', id: event.messageId, delta: event.delta }),
    onTextMessageEndEvent: ({ event }) =>
      writer.write({ type: 'text-end', id: event.messageId, providerMetadata: { countersign: { ...event.metadata } } }),
    onCustomEvent({ event: { name, value } }) {
      const toolCallId = String(value.approvalId);
      if (!answers.has(toolCallId)) return;
      if (name === 'approval.executed')
        writer.write({ type: 'tool-output-available', toolCallId, output: value.outcome });
      if (name === 'approval.resolved' && value.status !== 'approved')
        writer.write({ type: 'tool-output-denied', toolCallId });
    },
    onRunErrorEvent: ({ event }) => writer.write({ type: 'error', errorText: event.message }),
    onRunFinishedEvent({ event: { outcome, result } }) {
      for (const { id, message, metadata } of outcome?.type === 'interrupt' ? outcome.interrupts : []) {
        const call = {
          toolCallId: id,
          toolName: String(metadata?.tool ?? metadata?.target),
          input: metadata?.arguments,
        };
        writer.write({ type: 'tool-input-available', dynamic: true, title: message, ...call });
        writer.write({ type: 'tool-approval-request', approvalId: id, toolCallId: id });
      }
      writer.write({ type: 'finish', messageMetadata: { status: result.status } });
    },
  };
}

/** Connects `useChat` to one thread at `POST /v1/ag-ui`. */
export class CountersignTransport implements ChatTransport<Message> {
  private readonly agent: HttpAgent;

  constructor(url: string, token: string) {
    this.agent = new HttpAgent({ url: `${url}/v1/ag-ui`, headers: { authorization: `Bearer ${token}` } });
  }

  async sendMessages({ messages }: { messages: Message[] }): Promise<ReadableStream<UIMessageChunk>> {
    const last = messages.at(-1);
    if (last?.role === 'user' && !this.agent.messages.some(({ id }) => id === last.id)) {
      const content = last.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
      this.agent.addMessage({ id: last.id, role: 'user', content });
    }
    return this.run(answersIn(last));
  }

  /** Fetches what was said since, such as the outcome of a review. */
  async reconnectToStream(): Promise<ReadableStream<UIMessageChunk> | null> {
    return this.agent.pendingInterrupts.length > 0 ? null : this.run(new Map());
  }

  /** A customer who writes on without answering withdraws the request. */
  private run(answers: Map<string, boolean>): ReadableStream<UIMessageChunk> {
    const resume = this.agent.pendingInterrupts.map(({ id: interruptId }): ResumeEntry => {
      const approved = answers.get(interruptId);
      return approved === undefined
        ? { interruptId, status: 'cancelled' }
        : { interruptId, status: 'resolved', payload: { approved } };
    });
    return createUIMessageStream<Message>({
      execute: async ({ writer }) => {
        // In a step of its own, so that the answers before it are not sent again.
        if (answers.size > 0) writer.write({ type: 'start-step' });
        await this.agent.runAgent({ resume }, translator(writer, answers)).catch((error: unknown) => {
          // Or the next run would send a refused message unasked.
          if (this.agent.messages.at(-1)?.role === 'user') this.agent.setMessages(this.agent.messages.slice(0, -1));
          throw error;
        });
      },
    });
  }
}
