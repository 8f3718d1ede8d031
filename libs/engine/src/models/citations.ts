import { type Citation, cleanText, isObject, type JsonObject } from '@app/protocol';
import { isAssistantMessage, type Item } from '../sdk/items.js';
import type { Stamped } from './input/origin.js';

const MAX_CITATIONS = 20;
const MAX_URL_LENGTH = 2000;
const MAX_TITLE_LENGTH = 300;

/** Only a web address is a source. */
function citationIn(cited: unknown): Citation[] {
  const { url, title } = isObject(cited) ? cited : { url: cited, title: undefined };
  if (typeof url !== 'string' || url.length > MAX_URL_LENGTH || !/^https?:\/\//i.test(url) || !URL.canParse(url))
    return [];
  const words = typeof title === 'string' ? cleanText(title.trim().slice(0, MAX_TITLE_LENGTH)) : '';
  return [{ url: new URL(url).href, ...(words && { title: words }) }];
}

function distinct(citations: Citation[]): Citation[] {
  return citations
    .filter(({ url }, index) => citations.findIndex((one) => one.url === url) === index)
    .slice(0, MAX_CITATIONS);
}

/** Adds those of a stream's event that the SDK drops: the ai-sdk's `source` parts, and Perplexity's list in each chunk. */
export function withCitationsOf(event: JsonObject, before: Citation[]): Citation[] {
  const cited: unknown = event.type === 'source' ? [event] : event.citations;
  return Array.isArray(cited) ? distinct([...before, ...cited.flatMap(citationIn)]) : before;
}

/** Chat Completions nests the address in an annotation, and Responses does not. */
function annotatedIn(item: Item): Citation[] {
  const parts = isAssistantMessage(item) && Array.isArray(item.content) ? item.content : [];
  return parts
    .flatMap((part): unknown[] => [part.providerData?.annotations].flat())
    .flatMap((note) => (isObject(note) && note.type === 'url_citation' ? citationIn(note.url_citation ?? note) : []));
}

export function citationsIn(reply: Stamped[]): Citation[] {
  return distinct(reply.flatMap((item) => [...annotatedIn(item), ...(item.citations ?? [])]));
}
