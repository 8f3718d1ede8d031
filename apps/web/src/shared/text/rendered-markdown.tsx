import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import remend from 'remend';
import { useLanguage } from '../language.js';

const SAFE_LINK = /^(https?:\/\/|mailto:|tel:)/i;

function ImageNote({ alt = '' }: { alt?: string }): ReactNode {
  return <span className="quiet">{useLanguage().t('chat.image', { description: alt || '…' })}</span>;
}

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
  img: ImageNote,
  // It may scroll sideways, which takes focus to do by keyboard.
  pre: ({ children }) => (
    <pre dir="ltr" tabIndex={0}>
      {children}
    </pre>
  ),
};

/** Each outermost block runs the way its text does. An inner one with its own `dir` would hide its text from that. */
function directBlocks(): (tree: { children: { properties?: { dir?: string } }[] }) => void {
  return ({ children }) => {
    for (const { properties } of children) if (properties) properties.dir = 'auto';
  };
}

/** A model's text. HTML in it is shown as text, and a link to anything but the web, mail or a phone is no link. */
export const RenderedMarkdown = memo(function RenderedMarkdown({
  text,
  isPartial,
}: {
  text: string;
  isPartial?: boolean;
}): ReactNode {
  const { t } = useLanguage();
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
        rehypePlugins={[directBlocks]}
        remarkRehypeOptions={{ footnoteLabel: t('chat.sources') }}
        components={COMPONENTS}
        urlTransform={(url) => (SAFE_LINK.test(url) ? url : undefined)}
      >
        {isPartial ? remend(text, { linkMode: 'text-only' }) : text}
      </ReactMarkdown>
    </div>
  );
});
