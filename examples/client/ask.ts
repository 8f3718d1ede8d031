// Runs as it is in a browser and in Node.
import { Client, type TokenSource } from 'countersign/client';

/** Keeps a token from your own back end until Countersign refuses it. */
export function cachedToken(fetchToken: () => Promise<string>): TokenSource {
  let token: string | undefined;
  return async ({ refused }) => {
    if (token === undefined || token === refused) token = await fetchToken();
    return token;
  };
}

/** Asks in a new session. Resolves with the answer, however long a review or a restart of the server takes. */
export async function ask(url: string, token: TokenSource, text: string): Promise<string> {
  const client = new Client({ url, token });
  try {
    const session = await client.sessions.create();
    await client.send(session.id, { text });
    return await new Promise((resolve, reject) => {
      const said: string[] = [];
      client.follow(session.id, {
        onEvent({ type, data }) {
          if (type === 'message.assistant') said.push(data.text);
          if (type === 'run.completed') resolve(said.join('\n'));
          if (type === 'run.failed') reject(new Error(data.message));
          if (type === 'run.cancelled') reject(new Error('The run was cancelled.'));
        },
        onError: reject,
      });
    });
  } finally {
    client.close();
  }
}
