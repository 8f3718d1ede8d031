import { createHash, randomBytes } from 'node:crypto';
import { ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from '@opentelemetry/sdk-trace-base';
import type { Log, Runtime } from '@app/engine';
import { planFor, type SpanPlan } from './span-plans.js';

/** They follow from the run's id, so spans from other nodes and other days join one trace with nothing stored. */
function rootIdsOf(runId: string): { traceId: string; spanId: string } {
  const hash = createHash('sha256').update(runId).digest('hex');
  return { traceId: hash.slice(0, 32), spanId: hash.slice(32, 48) };
}

/** The SDK keeps quiet about spans that it could not send. */
function loggingFailures(exporter: SpanExporter, log: Log): SpanExporter {
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error) log.warn({ err: result.error }, 'Spans could not be exported.');
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

/** Sends a span over OTLP for each run, model call, tool call and wait for a person, once its event is stored. */
export function exportSpans({ signals, log, graph, effects }: Runtime, version: string): { close(): Promise<void> } {
  let root: ReturnType<typeof rootIdsOf> | undefined;
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ 'service.name': 'countersign', 'service.version': version }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(loggingFailures(new OTLPTraceExporter(), log))],
    idGenerator: {
      generateTraceId: () => root?.traceId ?? randomBytes(16).toString('hex'),
      generateSpanId: () => root?.spanId ?? randomBytes(8).toString('hex'),
    },
  });
  const tracer = provider.getTracer('countersign', version);

  const send = ({ name, runId, isRoot, kind, startedAt, attributes, error }: SpanPlan, endedAt: string): void => {
    root = rootIdsOf(runId);
    // A stub for the run's span, never ended and so never sent, lets the sampler keep or drop the trace as a whole.
    const parent = isRoot ? ROOT_CONTEXT : trace.setSpan(ROOT_CONTEXT, tracer.startSpan('run', {}, ROOT_CONTEXT));
    if (!isRoot) root = undefined;
    const span = tracer.startSpan(name, { kind, attributes, startTime: new Date(startedAt) }, parent);
    if (error) span.setAttribute('error.type', error).setStatus({ code: SpanStatusCode.ERROR });
    span.end(new Date(endedAt));
  };
  signals.on('change', ({ local }) => {
    for (const event of local?.events ?? []) {
      const plan = local && planFor(event, local.state, (agent) => effects.models.providerNameFor(graph.agent(agent)));
      if (plan) send(plan, event.at);
    }
  });
  return { close: () => provider.shutdown() };
}
