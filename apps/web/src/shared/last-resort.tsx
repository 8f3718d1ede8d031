import { Component, type ReactNode } from 'react';
import { useLanguage } from './language.js';
import { Problem } from './states.js';

function Broken(): ReactNode {
  return (
    <main className="centred">
      <Problem error={{ message: useLanguage().t('page.broken') }} onRetry={() => location.reload()} />
    </main>
  );
}

/** Without this, a throw while drawing would leave an empty page. React writes the error to the browser's console. */
export class LastResort extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    return this.state.hasFailed ? <Broken /> : this.props.children;
  }
}
