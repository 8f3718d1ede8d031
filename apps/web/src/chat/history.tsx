import { useMutation } from '@tanstack/react-query';
import { BookOpen, LogOut, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAccount } from '../shared/auth/account.js';
import { useLanguage } from '../shared/language.js';
import { useSite } from '../shared/site.js';
import { Loaded } from '../shared/states.js';
import { ActionProblem } from './action-problem.js';
import { isGuest } from './belongings.js';
import { useCustomer, useMarks } from './customer.js';
import { usePlace } from './place.js';
import { Marks, SessionLink } from './session-link.js';

export function History({ onPick }: { onPick: () => void }): ReactNode {
  const { t } = useLanguage();
  const { remembers } = useSite();
  const { user, signOut, isAppsSignIn } = useAccount();
  const { sessions, error, more } = useCustomer().list;
  const { showsMemories, hrefOf, go } = usePlace();
  const marksOf = useMarks();
  const older = useMutation({ mutationFn: async () => more?.() });
  const leave = (): void => {
    go({}, { replace: true });
    signOut();
  };
  return (
    <nav className="history" aria-label={t('list.title')}>
      <Link href={hrefOf({})} className="button new" onClick={onPick}>
        <SquarePen />
        {t('list.new')}
        <Marks marks={marksOf(null)} />
      </Link>
      <div className="past">
        <Loaded query={{ data: sessions, error }}>
          {(all) =>
            all.length === 0 ? (
              <p className="state quiet">{t('list.empty')}</p>
            ) : (
              <ul className="items">
                {all.map((session) => (
                  <SessionLink key={session.id} session={session} marks={marksOf(session)} onPick={onPick} />
                ))}
              </ul>
            )
          }
        </Loaded>
        <ActionProblem action={older} />
        {more && (
          <button className="plain" disabled={older.isPending} onClick={() => older.mutate()}>
            {t('list.more')}
          </button>
        )}
      </div>
      {remembers && (
        <Link
          href={hrefOf({ showsMemories: true })}
          className="button plain remembered"
          aria-current={showsMemories && 'page'}
          onClick={onPick}
        >
          <BookOpen />
          {t('memories.title')}
        </Link>
      )}
      <footer>
        <bdi className="one-line">{isGuest(user) ? t('signIn.guestName') : user.name}</bdi>
        {!isAppsSignIn && (
          <button className="plain" onClick={leave}>
            <LogOut className="directed" />
            {t('signIn.signOut')}
          </button>
        )}
      </footer>
    </nav>
  );
}
