import type { ReactNode } from 'react';
import type { Usage } from '@app/protocol';
import { useSite } from '../../shared/site.js';
import { asSpent, counted } from './figures.js';

export function Cost({ usage }: { usage: Usage }): ReactNode {
  return asSpent(usage, useSite().pricing);
}

export function TokensAndCost({ usage }: { usage: Usage }): ReactNode {
  return (
    <>
      {counted(usage.tokens, 'token')} · <Cost usage={usage} />
    </>
  );
}
