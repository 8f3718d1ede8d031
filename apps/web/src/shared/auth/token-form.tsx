import { type ReactNode, useState } from 'react';
import { useLanguage } from '../language.js';

interface Props {
  command: string;
  /** When there is an easier way in. */
  isFolded: boolean;
  onToken: (token: string) => void;
}

export function TokenForm({ command, isFolded, onToken }: Props): ReactNode {
  const { t } = useLanguage();
  const [token, setToken] = useState('');
  const form = (
    <form className="stack" action={() => onToken(token.trim())}>
      <label className="field">
        {t('signIn.token')}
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
        {t('signIn.tokenHelp')} <code dir="ltr">{command}</code>
      </p>
      <button className={isFolded ? undefined : 'primary'}>{t(isFolded ? 'signIn.useToken' : 'signIn.title')}</button>
    </form>
  );
  if (!isFolded) return form;
  return (
    <details className="fold">
      <summary className="quiet">{t('signIn.haveToken')}</summary>
      {form}
    </details>
  );
}
