import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccount } from '../../shared/auth/account.js';
import { useSite } from '../../shared/site.js';
import { Empty, Loaded, Problem } from '../../shared/states.js';
import { useAction } from '../../shared/use-action.js';

const queryKey = ['own account'];

export function OwnMail(): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const { sendsMail } = useSite();
  const account = useQuery({ queryKey, queryFn: () => client.users.own() });
  const prefer = useAction({
    mutationFn: (wantsMail: boolean) => client.users.prefer({ wantsMail }),
    onSuccess: (changed) => queries.setQueryData(queryKey, changed),
  });
  if (!sendsMail)
    return <Empty title="This server sends no mail">It is set up under “notify.email” in the config.</Empty>;
  return (
    <Loaded query={account}>
      {({ email, wantsMail }) =>
        email ? (
          <div className="panel stack">
            <div className="row spread">
              <p role="status">
                {wantsMail ? `Cards that you may decide are mailed to ${email}.` : 'You get no mail about cards.'}
              </p>
              <button disabled={prefer.isPending} onClick={() => prefer.mutate(!wantsMail)}>
                {wantsMail ? 'Turn off' : 'Turn on'}
              </button>
            </div>
            <Problem error={prefer.error} />
          </div>
        ) : (
          <Empty title="Your account has no email" />
        )
      }
    </Loaded>
  );
}
