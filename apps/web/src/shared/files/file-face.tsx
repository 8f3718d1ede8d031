import { FileText, Image } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { FileInfo } from '@app/protocol';
import { useLanguage } from '../language.js';
import { sizeInWords } from './file-size.js';
import './files.css';

/** Never SVG: opened in a tab of its own, its script would run as a page of ours. */
export const isPicture = (type: string): boolean => /^image\/(png|apng|jpeg|gif|webp|avif|bmp)$/.test(type);

export function Picture({ bytes, name, onError }: { bytes: Blob; name: string; onError?: () => void }): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(bytes);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [bytes],
  );
  return <img ref={show} alt={name} onError={onError} />;
}

/** A picture's thumbnail once its bytes are here, and otherwise the file's name and size. */
export function FileFace({ file, bytes }: { file: Omit<FileInfo, 'id'>; bytes?: Blob }): ReactNode {
  const { tag } = useLanguage();
  const [isBroken, setIsBroken] = useState(false);
  if (bytes && isPicture(file.type) && !isBroken)
    return <Picture bytes={bytes} name={file.name} onError={() => setIsBroken(true)} />;
  return (
    <span className="file-label">
      {file.type.startsWith('image/') ? <Image /> : <FileText />}
      <bdi className="one-line">{file.name}</bdi>
      <span className="quiet">{sizeInWords(file.size, tag)}</span>
    </span>
  );
}
