import type { ReactNode } from 'react';
import { type AgentGraph, listOf } from '@app/protocol';
import { Badge } from '../parts/badge.js';
import { ACTIONS } from '../parts/outcomes.js';
import { termsOf } from './gate-words.js';

/** The drawing in words, with each rule in full. Agents that treat a tool alike share its entry. */
export function Gates({ graph }: { graph: AgentGraph }): ReactNode {
  const all = graph.agents.flatMap(({ name: agent, tools, handoffs }) => [
    ...tools.map(({ name, gates, needsApproval }) => ({ agent, entry: { name, gates, needsApproval } })),
    ...handoffs.map(({ target, gates }) => ({
      agent,
      entry: { name: `Handoff to ${target}`, gates, needsApproval: 'never' },
    })),
  ]);
  const alike = (one: object, other: object): boolean => JSON.stringify(one) === JSON.stringify(other);
  const entries = all
    .map(({ entry }) => entry)
    .filter((entry, index, others) => others.findIndex((other) => alike(entry, other)) === index)
    .filter(({ gates, needsApproval }) => gates.length > 0 || needsApproval !== 'never');
  if (entries.length === 0) return <p className="quiet">No rule covers any tool or handoff.</p>;
  return (
    <dl className="gates">
      {entries.map((entry, index) => (
        <div key={index}>
          <dt>
            <code>{entry.name}</code>
            <p className="quiet">{listOf(all.filter((one) => alike(one.entry, entry)).map(({ agent }) => agent))}</p>
          </dt>
          <dd className="stack tight">
            {entry.gates.map((gate) => (
              <p key={gate.rule}>
                <Badge label={ACTIONS[gate.action]} /> “{gate.rule}” <span className="quiet">{termsOf(gate)}</span>
              </p>
            ))}
            {entry.needsApproval !== 'never' && (
              <p>Where no rule matches, the tool {entry.needsApproval} asks for a review.</p>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
