import { type ReactNode, useState } from 'react';

interface Props {
  command: string;
  /** When there is an easier way in. */
  isFolded: boolean;
  onToken: (token: string) => void;
}

export function TokenForm({ command, isFolded, onToken }: Props): ReactNode {
  const [token, setToken] = useState('');
  const form = (
    <form className="stack" action={() => onToken(token.trim())}>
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
        Whoever runs this server can make one with <code>{command}</code>
      </p>
      <button className={isFolded ? undefined : 'primary'}>{isFolded ? 'Use this token' : 'Sign in'}</button>
    </form>
  );
  if (!isFolded) return form;
  return (
    <details className="fold">
      <summary className="quiet">I have a token</summary>
      {form}
    </details>
  );
}
