import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { FileInfo } from '@app/protocol';
import { useAccount } from '../auth/account.js';
import { useLanguage } from '../language.js';
import { saveFile } from '../save-file.js';
import { Problem } from '../states.js';
import { FileFace, isPicture, Picture } from './file-face.js';

/** Without its type, no browser shows it as a page. */
const save = (name: string, bytes: Blob): void =>
  saveFile(bytes.slice(0, bytes.size, 'application/octet-stream'), name);

function StoredPicture({ file }: { file: FileInfo }): ReactNode {
  const { client } = useAccount();
  const { t } = useLanguage();
  const { id, name } = file;
  const viewer = useRef<HTMLDialogElement>(null);
  const {
    data: bytes,
    error,
    refetch,
  } = useQuery({ queryKey: ['file', id], queryFn: () => client.files.download(id), staleTime: 'static' });
  return (
    <li>
      <button
        className="file"
        title={t('file.view', { name })}
        disabled={!bytes}
        onClick={() => viewer.current?.showModal()}
      >
        <FileFace file={file} bytes={bytes} />
      </button>
      <Problem error={error} onRetry={() => void refetch()} />
      {bytes && (
        <dialog ref={viewer} className="viewer" aria-label={name}>
          <div className="row">
            <bdi className="one-line">{name}</bdi>
            <button className="plain" aria-label={t('file.download', { name })} onClick={() => save(name, bytes)}>
              <Download />
            </button>
            <button className="plain" aria-label={t('launcher.close')} onClick={() => viewer.current?.close()}>
              <X />
            </button>
          </div>
          <Picture bytes={bytes} name={name} />
        </dialog>
      )}
    </li>
  );
}

function StoredDocument({ file }: { file: FileInfo }): ReactNode {
  const { client } = useAccount();
  const { t } = useLanguage();
  const { id, name } = file;
  const download = useMutation({ mutationFn: async () => save(name, await client.files.download(id)) });
  return (
    <li>
      <button
        className="file"
        title={t('file.download', { name })}
        disabled={download.isPending}
        onClick={() => download.mutate()}
      >
        <FileFace file={file} />
      </button>
      <Problem error={download.error} />
    </li>
  );
}

/** A message's files. A picture opens at full size, and anything else is downloaded. */
export function Files({ files }: { files?: readonly FileInfo[] }): ReactNode {
  if (!files?.length) return null;
  return (
    <ul className="files">
      {files.map((file) =>
        isPicture(file.type) ? (
          <StoredPicture key={file.id} file={file} />
        ) : (
          <StoredDocument key={file.id} file={file} />
        ),
      )}
    </ul>
  );
}
