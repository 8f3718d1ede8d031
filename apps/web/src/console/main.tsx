// First, since it must run before the protocol makes its schemas.
import './zod-without-eval.js';
import { Router } from 'wouter';
import { mount } from '../shared/mount.js';
import { Console } from './console.js';
import './console.css';
import './card/card.css';

mount(
  'console',
  <Router base="/console">
    <Console />
  </Router>,
);
