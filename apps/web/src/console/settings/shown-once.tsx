import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Problem } from '../../shared/states.js';

export function ShownOnce({ secret, children }: { secret: string; children: ReactNode }): ReactNode {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(secret) });
  return (
    <div className="callout good stack tight" role="status">
      <p>{children} It is shown only now.</p>
      <div className="row spread">
        <code className="secret">{secret}</code>
        {isSecureContext && (
          <button onClick={() => copy.mutate()}>
            {copy.isSuccess ? <Check /> : <Copy />} {copy.isSuccess ? 'Copied' : 'Copy'}
          </button>
        )}
      </div>
      <Problem error={copy.error} />
    </div>
  );
}
