import { Router } from 'wouter';
import { Gate } from '../shared/auth/gate.js';
import { BASE_PATH } from '../shared/base.js';
import { mount } from '../shared/mount.js';
import { Branded } from './branded.js';
import { FramedChat } from './framed/framed-chat.js';
import { host } from './host.js';
import { PageChat } from './page-chat.js';
import { SignInPage } from './sign-in-page.js';
import './chat.css';
import './thread/thread.css';

const MAX_LANGUAGES = 8;

const search = new URLSearchParams(location.search);
const languages = [search.get('language') ?? [], navigator.languages].flat().slice(0, MAX_LANGUAGES);

mount(
  host ? (
    <FramedChat host={host} />
  ) : (
    <Branded entry={search.get('entry') || undefined} language={languages.join() || undefined}>
      <Router base={BASE_PATH}>
        <Gate page="chat" signIn={SignInPage}>
          <PageChat />
        </Gate>
      </Router>
    </Branded>
  ),
);
