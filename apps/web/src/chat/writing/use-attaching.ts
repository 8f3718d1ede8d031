import { useState } from 'react';
import type { MessageKey } from '@app/messages';
import type { FileLimits } from '@app/protocol';
import type { ConversationState } from '@app/react';
import { useLanguage } from '../../shared/language.js';
import { useSite } from '../../shared/site.js';
import { fitPhoto, isPhoto } from './fit-photo.js';
import { limitsInWords } from './limit-words.js';

export interface Attaching {
  /** Null while customers cannot send files. */
  limits: FileLimits | null;
  add: (files: File[]) => void;
  isPreparing: boolean;
  /** Why some of the last files were left out. */
  refusal?: string;
  dismiss: () => void;
}

function faultOf({ type, size }: File, { types, maxSize }: FileLimits): MessageKey | undefined {
  if (size === 0) return 'file.empty';
  if (!types.includes(type)) return 'file.wrongType';
  return size > maxSize ? 'file.tooLarge' : undefined;
}

/** Checks files against the limits before anything is uploaded, and puts those that fit into the draft. */
export function useAttaching({ sessionId, draft, attach }: ConversationState): Attaching {
  const language = useLanguage();
  const limits = useSite().attachments;
  const [preparing, setPreparing] = useState(0);
  const [refusal, setRefusal] = useState<{ sessionId: string | null; words: string }>();

  const add = async (files: File[], allowed: FileLimits): Promise<void> => {
    const room = Math.max(0, allowed.maxPerMessage - draft.files.length - preparing);
    const taken = files.slice(0, room);
    const faults: string[] = [];
    setRefusal(undefined);
    setPreparing((count) => count + taken.length);
    try {
      for (const picked of taken) {
        const fault = faultOf(picked, allowed);
        const file = fault ? isPhoto(picked) && (await fitPhoto(picked, allowed)) : picked;
        if (file) attach(file, file.name);
        else if (fault) faults.push(language.t(fault, { name: picked.name }));
      }
    } finally {
      setPreparing((count) => count - taken.length);
    }
    if (faults.length > 0) faults.push(limitsInWords(allowed, language));
    if (files.length > room) faults.push(language.t('file.tooMany', { max: allowed.maxPerMessage }));
    if (faults.length > 0) setRefusal({ sessionId, words: faults.join(' ') });
  };

  return {
    limits,
    add: (files) => void (limits && add(files, limits)),
    isPreparing: preparing > 0,
    refusal: refusal?.sessionId === sessionId ? refusal.words : undefined,
    dismiss: () => setRefusal(undefined),
  };
}
