import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useAccount } from '../../shared/auth/account.js';
import { useSite } from '../../shared/site.js';
import { KeyHelp } from '../keys/key-help.js';
import { useKey } from '../keys/use-key.js';
import { Avatar } from '../parts/avatar.js';
import { forgetDraftsOf } from '../parts/drafts.js';
import type { Section } from './sections.js';

const MOST_SHOWN = 999;

function Tally({ count = 0 }: { count?: number }): ReactNode {
  return count > 0 && <span className="tally">{count > MOST_SHOWN ? `${MOST_SHOWN}+` : count}</span>;
}

interface Props {
  sections: Section[];
  /** How much waits for this person in a section, by its `href`. */
  counts: Record<string, number>;
}

export function Sidebar({ sections, counts }: Props): ReactNode {
  const { user, signOut } = useAccount();
  const { title } = useSite();
  const [location, navigate] = useLocation();
  useKey(
    sections.map((_section, index) => String(index + 1)),
    (key) => navigate(sections[Number(key) - 1]?.href ?? '/'),
  );
  const leave = (): void => {
    void forgetDraftsOf(user);
    signOut();
  };
  return (
    <header className="sidebar">
      <strong className="site" title={title}>
        <bdi className="one-line">{title}</bdi>
      </strong>
      <nav aria-label="Sections">
        {sections.map(({ name, icon: Icon, href, path }) => (
          <Link key={href} href={href} aria-current={path.test(location) && 'page'}>
            <Icon />
            {name}
            <Tally count={counts[href]} />
          </Link>
        ))}
      </nav>
      <p className="me" title={`${user.name}: ${user.roles.join(', ')}`}>
        <Avatar name={user.name} />
        <bdi className="one-line">{user.name}</bdi>
      </p>
      <div className="own-actions">
        <KeyHelp />
        <button className="plain icon" aria-label="Sign out" title="Sign out" onClick={leave}>
          <LogOut />
        </button>
      </div>
    </header>
  );
}
