import { Component, type ReactNode } from 'react';
import { Problem } from './states.js';

/** Without this, a throw while drawing would leave an empty page. React writes the error to the browser's console. */
export class LastResort extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <main className="centred">
        <Problem error={{ message: 'This page could not be shown.' }} onRetry={() => location.reload()} />
      </main>
    );
  }
}
