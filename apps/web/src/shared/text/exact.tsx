import type { ReactNode } from 'react';
import { piecesOf } from '@app/protocol';
import { useLanguage } from '../language.js';

/** Text that someone decides on: nothing in it is hidden, and it cannot reorder what stands around it. */
export function Exact({ text }: { text: string }): ReactNode {
  const { t } = useLanguage();
  return (
    <bdi className="exact">
      {piecesOf(text).map((piece, index) =>
        'text' in piece ? (
          piece.text
        ) : (
          <mark key={index} title={t('value.hidden')}>
            {piece.codePoint}
          </mark>
        ),
      )}
    </bdi>
  );
}
