import type { MCPServer } from '@openai/agents';

interface Transport {
  hasPerRequestStream?: boolean;
  send(message: { id?: unknown; method?: string }, options?: { onRequestStreamEnd?: () => void }): Promise<void>;
  onmessage?(message: object): void;
}

export const STREAM_ENDED = 'The response ended before the result';

const watched = new WeakSet<Transport>();

/**
 * When an HTTP server dies with a call's response open, the MCP client notices, and yet leaves the call to time out.
 * This fails it at once, after the client's own tries at resuming the stream, which only read. The client ignores the
 * failure if the call has had its result.
 */
export function failCallsWhoseStreamEnds(server: MCPServer): void {
  const { transport }: { transport?: Transport | null } = Reflect.get(server, 'underlying') ?? {};
  if (!transport?.hasPerRequestStream || watched.has(transport)) return;
  watched.add(transport);
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    const onRequestStreamEnd = (): void => {
      options?.onRequestStreamEnd?.();
      transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error: { code: -32_000, message: STREAM_ENDED } });
    };
    return send(message, message.method === 'tools/call' ? { ...options, onRequestStreamEnd } : options);
  };
}
