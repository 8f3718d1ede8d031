import type { ReactNode } from 'react';
import type { Approval, Source } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { Badge } from '../parts/badge.js';
import { leavesOf } from '../parts/leaves.js';
import { Section } from './section.js';

type OnShow = (seq: number) => void;

function Origin({ source, onShow }: { source: Source | undefined; onShow: OnShow }): ReactNode {
  if (!source) return <span className="quiet">Not traced</span>;
  const { origin, seq, tool } = source;
  if (origin === 'nowhere') return <Badge label={['Nowhere', 'bad']} />;
  const words = {
    customer: seq === undefined ? 'Where the chat was opened' : 'The customer',
    signal: 'A signal from the back end',
    operator: 'An operator',
    reviewer: 'A reviewer',
    tool: `Result of ${tool}`,
  };
  if (seq === undefined) return words[origin];
  return (
    <button className="link" title="Show it in the conversation" onClick={() => onShow(seq)}>
      {words[origin]}
    </button>
  );
}

/** The rows come from the arguments themselves, so a value that has no source is still shown. */
export function Arguments({ card, onShow }: { card: Approval; onShow: OnShow }): ReactNode {
  const leaves = leavesOf(card.arguments);
  if (leaves.length === 0) return null;
  const { sources = [] } = card;
  const isTraced = sources.length > 0;
  return (
    <Section title="Arguments">
      <table className="arguments">
        <thead>
          <tr>
            <th>Name</th>
            <th>Value</th>
            {isTraced && <th>Comes from</th>}
          </tr>
        </thead>
        <tbody>
          {leaves.map(({ path, label, value }, index) => (
            <tr key={index}>
              <th scope="row" title={path}>
                <Exact text={label} />
              </th>
              <td>
                <Value value={value} />
              </td>
              {isTraced && (
                <td>
                  <Origin source={sources.find((one) => one.path === path && one.value === value)} onShow={onShow} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {sources.some(({ origin }) => origin === 'nowhere') && (
        <p className="quiet legend">
          “Nowhere”: no message, signal or tool result holds this value. The model worked it out, read it in a file or
          its instructions, or made it up.
        </p>
      )}
    </Section>
  );
}
