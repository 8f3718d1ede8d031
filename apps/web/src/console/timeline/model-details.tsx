import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { asLabel, isObject, type JsonObject, type TraceStep } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Loaded } from '../../shared/states.js';
import { Value } from '../../shared/text/value.js';
import { ToolOutput } from '../parts/tool-output.js';

type ModelStep = Extract<TraceStep, { type: 'model' }>;

/** The SDK wraps text in parts. Anything else is left as it is. */
function unwrapped(content: unknown): unknown {
  const parts: unknown[] = [content].flat();
  const texts = parts.map((part) => (isObject(part) ? part.text : part));
  return texts.every((text) => typeof text === 'string') ? texts.join('') : content;
}

function readable(item: JsonObject): [label: string, content: unknown] {
  if (item.type === 'function_call') return [`Calls ${String(item.name)}`, item.arguments];
  if (item.type === 'function_call_result') return [`Result of ${String(item.name)}`, unwrapped(item.output)];
  if (typeof item.role === 'string') return [asLabel(item.role), unwrapped(item.content)];
  return [asLabel(String(item.type)), item];
}

function Items({ items }: { items: JsonObject[] }): ReactNode {
  return (
    <dl className="pairs">
      {items.map(readable).map(([label, content], index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>
            <ToolOutput output={content} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** What was sent can be long, so it is read only for the step that is opened. */
export function ModelDetails({ runId, step }: { runId: string; step: ModelStep }): ReactNode {
  const { client } = useAccount();
  const query = useQuery({
    queryKey: ['sent', runId, step.seq],
    queryFn: async () => {
      const full = (await client.monitoring.trace(runId)).steps.find(({ seq }) => seq === step.seq);
      return (full?.type === 'model' && full.sent) || null;
    },
    staleTime: Infinity,
  });
  return (
    <>
      <h2>Sent</h2>
      <Loaded query={query}>
        {(sent) =>
          sent ? (
            <>
              <Value
                value={{ instructions: sent.instructions, tools: sent.tools.map(({ name }) => name).join(', ') }}
              />
              <Items items={sent.input} />
            </>
          ) : (
            <p>It was not kept.</p>
          )
        }
      </Loaded>
      {step.reasoning && <h2>Reasoning</h2>}
      {step.reasoning && <Value value={step.reasoning} />}
      <h2>{step.failure ? 'Why there was no reply' : 'Received'}</h2>
      {step.failure && <Value value={step.failure} />}
      <Items items={step.received.filter(({ type }) => type !== 'reasoning')} />
    </>
  );
}
