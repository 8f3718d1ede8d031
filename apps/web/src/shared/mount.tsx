import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { ClientError } from '@app/client';
import { Gate } from './auth/gate.js';
import type { PageName } from './auth/token-store.js';
import './styles/base.css';
import './styles/parts.css';
import './styles/transcript.css';

// The browser's idea of being online says little about a server on loopback or a private network.
const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && error instanceof ClientError && error.isPassing,
    },
    mutations: { networkMode: 'always' },
  },
});

export function mount(page: PageName, app: ReactNode): void {
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    <StrictMode>
      <QueryClientProvider client={queries}>
        <Gate page={page}>{app}</Gate>
      </QueryClientProvider>
    </StrictMode>,
  );
}
