import type { ReactNode } from 'react';
import { Logo } from '../shared/logo.js';
import { useSite, useTitle } from '../shared/site.js';
import { host } from './host.js';

export function Header({ children }: { children?: ReactNode }): ReactNode {
  const site = useSite();
  const title = host?.title || site.title;
  useTitle(title);
  return (
    <header className="top" data-framed={host !== undefined}>
      <Logo />
      <h1 className="one-line">
        <bdi>{title}</bdi>
      </h1>
      {children}
    </header>
  );
}
