import { setTimeout as sleep } from 'node:timers/promises';
import { ANSWER, deskReply } from '../e2e/support/desk-cycle.js';
import { FakeModel, says } from '../e2e/support/fake-model.js';
import { contentOf } from '../e2e/support/model-wire.js';
import { chat } from '../e2e/support/wires/chat.js';
import { PACED, sendPaced } from './paced.js';

// A process of its own, as a provider is. The message "hello" gets a plain answer at once, and "slow" after 2 seconds.
const model = await FakeModel.start({ keepsRequests: false, isStrict: false });
model.otherwise = (request, response) => {
  const said = contentOf(request.messages.at(-1));
  if (contentOf(request.messages[0]).startsWith('You summarise')) return says('A summary.');
  if (contentOf(request.messages.findLast(({ role }) => role === 'user')).startsWith(PACED))
    return sendPaced(response, chat.eventsOf(said.endsWith('hello') ? says(ANSWER) : deskReply(request), request));
  if (said === 'slow') return sleep(2000, says('Done.'));
  return said === 'hello' ? says('Hello there.') : deskReply(request);
};
process.send?.(model.baseUrl);
process.on('disconnect', () => process.exit());
