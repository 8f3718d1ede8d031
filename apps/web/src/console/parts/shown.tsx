import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject } from '@app/protocol';
import { Value } from '../../shared/text/value.js';

/** The part of a tool's result that went to the customer's chat. */
export function Shown({ shown }: { shown: JsonObject | undefined }): ReactNode {
  if (!shown) return null;
  return (
    <div className="sent-on callout info">
      <strong>
        <Eye /> Shown to the customer
      </strong>
      <Value value={shown} />
    </div>
  );
}
