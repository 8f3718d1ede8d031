import type { ReactNode } from 'react';

/** Names can be alike, and the customer may have chosen theirs, so the id stands beside it. */
export function CustomerName({ of: { userId, userName } }: { of: { userId: string; userName?: string } }): ReactNode {
  if (!userName || userName === userId) return <bdi>{userId}</bdi>;
  return (
    <>
      <bdi>{userName}</bdi> (<bdi>{userId}</bdi>)
    </>
  );
}
