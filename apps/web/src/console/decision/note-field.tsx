import type { ReactNode } from 'react';

export function NoteField({ note, onChange }: { note: string; onChange: (note: string) => void }): ReactNode {
  return (
    <label className="field for-staff">
      Staff-only note
      <span className="quiet">Kept in the audit trail. Neither the model nor the customer sees it.</span>
      <textarea dir="auto" maxLength={4000} value={note} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}
