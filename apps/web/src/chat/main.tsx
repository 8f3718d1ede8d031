import { mount } from '../shared/mount.js';
import { Chat } from './chat.js';
import './chat.css';

mount('chat', <Chat />);
