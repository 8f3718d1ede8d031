/** Where a builder changes each thing about one model, as words for a sentence. */
export interface Knobs {
  model: string;
  baseUrl: string;
  apiKey: string;
  api: string;
}

export const toolSupportAdvice = ({ model }: Knobs): string =>
  `Set ${model} to a model that can call tools. llama.cpp also needs --jinja, and vLLM --enable-auto-tool-choice.`;

/** By what a failure says. The first that fits is given. */
const ADVICE: [cause: RegExp, advice: (knobs: Knobs) => string][] = [
  [/insufficient.(quota|balance)|\b402\b|credit/i, ({ apiKey }) => `Add credit to the account, or change ${apiKey}.`],
  [/\b40[13]\b|api.?key/i, ({ apiKey }) => `The key was not accepted. Check ${apiKey}.`],
  [/\b429\b/, ({ apiKey }) => `The account is at its rate limit. Try later, or change ${apiKey}.`],
  [
    /ECONN|ENOTFOUND|EAI_AGAIN|Connection error|Cannot connect|certificate/i,
    ({ baseUrl }) => `The server cannot be reached. Start it, or check ${baseUrl}.`,
  ],
  [/support.* tools|tool.*(not support|requires)/i, toolSupportAdvice],
  [
    /model_not_found|DeploymentNotFound|(invalid|unknown|valid) model|model (?!attempt).*not (found|exist)/i,
    ({ model }) => `The provider does not know that model. Check ${model}.`,
  ],
  [
    /\b40[45]\b|stream ended/,
    ({ baseUrl, api, model }) =>
      `No model answers there. Check ${baseUrl}, which usually ends in /v1, and ${model}. Most servers need ${api} to be 'chat'.`,
  ],
  [/token limit/, () => "Raise maxTokens in the agent's or the runner's modelSettings."],
  [/context.(length|window|size)/i, () => "Give the model a larger context, in the server's own settings."],
  [/sent nothing for/, () => 'If the model is only slow, raise provider.stallAfter.'],
  [
    /unsupported (parameter|value)|unrecognized|unknown (name|field|parameter)|extra inputs/i,
    () => "Remove the setting that it names from the agent's or the runner's modelSettings.",
  ],
  [/\b5\d\d\b/, ({ baseUrl }) => `The fault is the server's. Try later, or read the log of the server at ${baseUrl}.`],
];

export function adviceFor(cause: string, knobs: Knobs): string {
  const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1];
  return advice?.(knobs) ?? `Compare ${knobs.model} and ${knobs.api} with this provider's entry in docs/providers.md.`;
}
