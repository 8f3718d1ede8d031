import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { saveFile } from '../../shared/save-file.js';

/** Downloads the case that a source gives. It is laid out by the row that holds it. */
export function MakeCase({ sourceId }: { sourceId: string }): ReactNode {
  const { client } = useAccount();
  const make = useMutation({
    mutationFn: async () => {
      const { name, yaml } = await client.evals.caseFrom(sourceId);
      saveFile(new Blob([yaml], { type: 'application/yaml' }), name);
      return name;
    },
  });
  return (
    <>
      <button disabled={make.isPending} onClick={() => make.mutate()}>
        Make a case
      </button>
      {make.data && (
        <p className="callout warn whole" role="status">
          <strong>Read it for personal data before you commit it.</strong> A name or an address in free text is not
          replaced. It was downloaded as <code>{make.data}</code>.
        </p>
      )}
      {make.error && (
        <div className="whole">
          <Problem error={make.error} />
        </div>
      )}
    </>
  );
}
