import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Banners } from '../shared/banners.js';
import { Memories } from '../shared/memories.js';

export function OwnMemories(): ReactNode {
  return (
    <main>
      <Banners whenOffline="What you see may be out of date." />
      <Memories
        title="What we remember about you"
        about="The assistant keeps these from one conversation to the next. One that you delete is not recalled again, but stays in the conversations that hold it."
        sourceOf={({ sessionId }) => <Link href={`/?c=${sessionId}`}>Its conversation</Link>}
      />
    </main>
  );
}
