import './zod-without-eval.js';
import { Router } from 'wouter';
import { Gate } from '../shared/auth/gate.js';
import { CONSOLE_PATH } from '../shared/base.js';
import { mount } from '../shared/mount.js';
import { loadMarkdown } from '../shared/text/markdown.js';
import { Console } from './console.js';
import { SignInLinks } from './sign-in/links.js';
import { SignInPage } from './sign-in/sign-in-page.js';
import './shell/shell.css';
import './parts/parts.css';
import './parts/split.css';
import './parts/sheet.css';
import './card/card.css';
import './decision/decision.css';
import './evals/evals.css';
import './fork/fork.css';
import './overview/overview.css';
import './keys/keys.css';
import './sessions/sessions.css';
import './settings/settings.css';
import './timeline/timeline.css';

void loadMarkdown();
mount(
  <SignInLinks>
    <Gate page="console" signIn={SignInPage}>
      <Router base={CONSOLE_PATH}>
        <Console />
      </Router>
    </Gate>
  </SignInLinks>,
);
