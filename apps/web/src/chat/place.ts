import { useLocation, useSearchParams } from 'wouter';

/** With neither, a new conversation. */
export interface Place {
  sessionId?: string | null;
  showsMemories?: boolean;
}

interface Navigation extends Required<Place> {
  hrefOf: (place: Place) => string;
  go: (place: Place, options?: { replace: boolean }) => void;
}

/** Where in the chat the customer is. It is in the address, beside the entry and the language, which every link keeps. */
export function usePlace(): Navigation {
  const [search] = useSearchParams();
  const [, navigate] = useLocation();
  const hrefOf = ({ sessionId, showsMemories }: Place): string => {
    const next = new URLSearchParams([...search].filter(([key]) => key === 'entry' || key === 'language'));
    if (sessionId) next.set('c', sessionId);
    if (showsMemories) next.set('view', 'memories');
    return `/?${next.toString()}`.replace(/\?$/, '');
  };
  return {
    sessionId: search.get('c') || null,
    showsMemories: search.get('view') === 'memories',
    hrefOf,
    go: (place, options) => navigate(hrefOf(place), options),
  };
}
