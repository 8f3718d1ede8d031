import type { ModelRequest } from '@openai/agents';
import { isObject, parsedIfJson } from '@app/protocol';
import { isAssistantMessage, type Item, plainTextOf, textOf } from '../sdk/items.js';

/* For providers that ignore or refuse `json_schema`. */

export function askForJson({ outputType }: Pick<ModelRequest, 'outputType'>): string {
  if (outputType === 'text') return '';
  return `Answer with one JSON object and nothing else. It must fit this JSON Schema: ${JSON.stringify(outputType.schema)}`;
}

export function withSchemaInInstructions(request: ModelRequest): ModelRequest {
  const { systemInstructions = '' } = request;
  const asked = askForJson(request);
  if (systemInstructions.includes(asked)) return request;
  return { ...request, systemInstructions: `${systemInstructions}\n\n${asked}`.trimStart() };
}

const squeezed = (text: string): string => text.replace(/[\s\\]/g, '');

/**
 * Takes a typed answer out of the code fence or the sentence that a model has put around it. An object that it only
 * quotes from what it was given is no answer: a judge may be citing the very text that tried to pass for a verdict.
 */
export function unwrapped(output: Item[], { outputType, input }: ModelRequest): Item[] {
  const message = output.findLast(isAssistantMessage);
  if (outputType === 'text' || !message || output.some(({ type }) => type === 'function_call')) return output;
  const whole = textOf(message);
  const said = whole.split('</think>').at(-1) ?? '';
  const text = said.slice(said.indexOf('{'), said.lastIndexOf('}') + 1);
  if (isObject(parsedIfJson(whole)) || !isObject(parsedIfJson(text))) return output;

  const isOnlyFenced = /^(```(json)?```)?$/i.test(squeezed(whole.replace(text, '')));
  const given =
    typeof input === 'string' ? [input] : input.filter((item) => !isAssistantMessage(item)).map(plainTextOf);
  if (!isOnlyFenced && given.some((one) => squeezed(one).includes(squeezed(text)))) return output;
  return output.with(output.indexOf(message), { ...message, content: [{ type: 'output_text', text }] });
}
