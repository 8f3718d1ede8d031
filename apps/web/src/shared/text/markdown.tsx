import { type ReactNode, useEffect, useState } from 'react';
import type { RenderedMarkdown } from './rendered-markdown.js';

let loaded: { Rendered: typeof RenderedMarkdown } | undefined;

/** The parser is a quarter of the chat's weight, so it comes only once there is a conversation to show. */
export async function loadMarkdown(): Promise<void> {
  try {
    loaded ??= { Rendered: (await import('./rendered-markdown.js')).RenderedMarkdown };
  } catch (error) {
    console.warn('Answers are shown as plain text, since their parser could not be loaded.', error);
  }
}

/** A model's text, which is plain until the parser is here. */
export function Markdown({ text, isPartial }: { text: string; isPartial?: boolean }): ReactNode {
  const [parser, setParser] = useState(loaded);
  useEffect(() => {
    if (!parser) void loadMarkdown().then(() => setParser(loaded));
  }, [parser]);
  return parser ? <parser.Rendered text={text} isPartial={isPartial} /> : <div className="exact">{text}</div>;
}
