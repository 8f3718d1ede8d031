/** By OpenTelemetry's own variables. It is apart from the exporter, whose modules load only if this says so. */
export function wantsSpans(): boolean {
  const { env } = process;
  const isOff = env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || env.OTEL_TRACES_EXPORTER === 'none';
  return !isOff && Boolean(env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT);
}
