import { Paperclip } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { useLanguage } from '../../shared/language.js';
import { limitsInWords } from './limit-words.js';
import type { Attaching } from './use-attaching.js';

const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes('Files');

/** The conversation's part of the page, all of which takes a dropped file. */
export function DropZone({ attaching, children }: { attaching: Attaching; children: ReactNode }): ReactNode {
  const language = useLanguage();
  const { limits, add } = attaching;
  const [isOver, setIsOver] = useState(false);
  // Also where no files are taken, or the browser would leave the chat to show the file.
  const onDragOver = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = limits ? 'copy' : 'none';
    setIsOver(true);
  };
  const onDrop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setIsOver(false);
    add([...event.dataTransfer.files]);
  };
  const onDragLeave = ({ currentTarget, relatedTarget }: DragEvent): void =>
    setIsOver(isOver && relatedTarget instanceof Node && currentTarget.contains(relatedTarget));
  return (
    <main onDragOver={onDragOver} onDragLeave={onDragLeave} onDrop={onDrop}>
      {children}
      {isOver && limits && (
        <div className="drop">
          <div className="state">
            <Paperclip />
            <strong>{language.t('file.drop')}</strong>
            <p>{limitsInWords(limits, language)}</p>
          </div>
        </div>
      )}
    </main>
  );
}
