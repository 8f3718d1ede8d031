import { NoopTrace, setTraceProcessors, setTracingDisabled, withTraceContext } from '@openai/agents';

/* Importing the SDK installs an exporter that sends conversations to OpenAI. */

/** For a process that is ours. */
export function stopSdkTracing(): void {
  setTraceProcessors([]);
  setTracingDisabled(true);
}

/** Keeps a session's work out of the SDK's traces, in a process that has them on for work of its own. */
export function untraced<Result>(work: () => Result): Result {
  return withTraceContext({ trace: new NoopTrace() }, work);
}
