import type { ReactNode } from 'react';
import { piecesOf } from './hidden-characters.js';

/** Text that someone decides on: nothing in it is hidden, and it cannot reorder what stands around it. */
export function Exact({ text }: { text: string }): ReactNode {
  return (
    <bdi className="exact">
      {piecesOf(text).map((piece, index) =>
        'text' in piece ? (
          piece.text
        ) : (
          <mark key={index} title="An invisible or direction-changing character">
            {piece.codePoint}
          </mark>
        ),
      )}
    </bdi>
  );
}
