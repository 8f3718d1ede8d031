import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { LastResort } from './last-resort.js';
import { newQueries } from './queries.js';
import './styles/base.css';
import './styles/parts.css';
import './styles/transcript.css';

export function mount(app: ReactNode): void {
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    <StrictMode>
      <LastResort>
        <QueryClientProvider client={newQueries()}>{app}</QueryClientProvider>
      </LastResort>
    </StrictMode>,
  );
}
