import { type ReactNode, useState } from 'react';
import { useSite, useTitle } from '../site.js';
import type { PageName } from './token-store.js';

interface Props {
  page: PageName;
  wasRefused: boolean;
  onToken: (token: string) => void;
}

const COMMANDS: Record<PageName, string> = {
  chat: 'countersign token NAME',
  console: 'countersign token NAME --roles reviewer,operator',
};

export function SignInForm({ page, wasRefused, onToken }: Props): ReactNode {
  const { title, notice } = useSite();
  const [token, setToken] = useState('');
  useTitle(`Sign in · ${title}`);
  return (
    <main className="centred">
      <form className="panel stack sign-in" action={() => onToken(token.trim())}>
        <h1>{title}</h1>
        {notice && <p className="quiet">{notice}</p>}
        {wasRefused && (
          <p role="alert" className="callout bad">
            That token has expired or is not valid.
          </p>
        )}
        <label className="field">
          Token
          <input
            type="password"
            autoComplete="off"
            required
            pattern="\s*[\w.\-]+\s*"
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
        </label>
        <p className="quiet">
          Whoever runs this server can make one with <code>{COMMANDS[page]}</code>
        </p>
        <button className="primary">Sign in</button>
      </form>
    </main>
  );
}
