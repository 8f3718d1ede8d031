import { Router } from 'wouter';
import { paint } from '../embed/colour.js';
import { Gate } from '../shared/auth/gate.js';
import { BASE_PATH } from '../shared/base.js';
import { mount } from '../shared/mount.js';
import { Chat } from './chat.js';
import { FramedChat } from './framed/framed-chat.js';
import { host } from './framed/host.js';
import { SignInPage } from './sign-in-page.js';
import './chat.css';

paint(document.documentElement, host?.brand);
mount(
  host ? (
    <>
      <FramedChat host={host} />
      <button className="way-out" onClick={host.close}>
        Close
      </button>
    </>
  ) : (
    <Router base={BASE_PATH}>
      <Gate page="chat" signIn={SignInPage}>
        <Chat />
      </Gate>
    </Router>
  ),
);
