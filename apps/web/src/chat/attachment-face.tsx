import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Attachment } from '@app/client';
import { FileFace } from '../shared/files/file-face.js';
import { useCustomer } from './customer.js';

/** A file that is still in this browser. */
export function AttachmentFace({ file }: { file: Attachment }): ReactNode {
  const { outbox } = useCustomer();
  const { data } = useQuery({
    queryKey: ['attachment', file.key],
    queryFn: async () => (await outbox.bytesOf(file)) ?? null,
    staleTime: 'static',
  });
  return (
    <span className="file">
      <FileFace file={file} bytes={data ?? undefined} />
    </span>
  );
}
