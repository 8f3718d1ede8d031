/** For a `Model` that a builder made. Nothing says where it sends its requests. */
export const CUSTOM_PROVIDER = 'custom';

const OPENAI_HOST = /(^|\.)api\.openai\.com$/;

/** The names that OpenTelemetry's GenAI conventions give, by host. */
const WELL_KNOWN: [host: RegExp, name: string][] = [
  [OPENAI_HOST, 'openai'],
  [/\.(openai|cognitiveservices)\.azure\.com$/, 'azure.ai.openai'],
  [/\.ai\.azure\.com$/, 'azure.ai.inference'],
  [/^api\.anthropic\.com$/, 'anthropic'],
  [/^generativelanguage\.googleapis\.com$/, 'gcp.gemini'],
  [/(^|-)aiplatform\.googleapis\.com$/, 'gcp.vertex_ai'],
  [/^bedrock[\w.-]+\.(amazonaws\.com|api\.aws)$/, 'aws.bedrock'],
  [/^api\.cohere\.(ai|com)$/, 'cohere'],
  [/^api\.deepseek\.com$/, 'deepseek'],
  [/^api\.groq\.com$/, 'groq'],
  [/^api\.mistral\.ai$/, 'mistral_ai'],
  [/^api\.perplexity\.ai$/, 'perplexity'],
  [/^api\.x\.ai$/, 'x_ai'],
];

export const isOpenAI = (baseUrl: string): boolean => OPENAI_HOST.test(URL.parse(baseUrl)?.hostname ?? '');

/** Who serves a URL. Any other server goes by its host's name, since many speak OpenAI's protocol. */
export function providerNameAt(baseUrl: string): string {
  if (!URL.canParse(baseUrl)) return CUSTOM_PROVIDER;
  const { hostname } = new URL(baseUrl);
  return WELL_KNOWN.find(([host]) => host.test(hostname))?.[1] ?? hostname;
}
