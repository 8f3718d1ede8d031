import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import remend from 'remend';

const SAFE_LINK = /^(https?:\/\/|mailto:|tel:)/i;

const COMPONENTS: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} title={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // Loading an image would let a model send the conversation to any address.
  img: ({ alt }) => <span className="quiet">[Image{alt ? `: ${alt}` : ''}]</span>,
  ul: ({ children }) => <ul dir="auto">{children}</ul>,
  ol: ({ start, children }) => (
    <ol start={start} dir="auto">
      {children}
    </ol>
  ),
  // It may scroll sideways, which takes focus to do by keyboard.
  pre: ({ children }) => (
    <pre dir="ltr" tabIndex={0}>
      {children}
    </pre>
  ),
  p: ({ children }) => <p dir="auto">{children}</p>,
};

/** A model's text. HTML in it is shown as text, and a link to anything but the web, mail or a phone is no link. */
export const Markdown = memo(function Markdown({ text, isPartial }: { text: string; isPartial?: boolean }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        components={COMPONENTS}
        urlTransform={(url) => (SAFE_LINK.test(url) ? url : undefined)}
      >
        {isPartial ? remend(text, { linkMode: 'text-only' }) : text}
      </ReactMarkdown>
    </div>
  );
});
