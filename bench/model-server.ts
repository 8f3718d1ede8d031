import { setTimeout as sleep } from 'node:timers/promises';
import { deskReply } from '../e2e/support/desk-cycle.js';
import { FakeModel, says } from '../e2e/support/fake-model.js';
import { contentOf } from '../e2e/support/model-wire.js';

// A process of its own, as a provider is. The message "hello" gets a plain answer at once, and "slow" after 2 seconds.
const model = await FakeModel.start({ keepsRequests: false, isStrict: false });
model.otherwise = (request) => {
  const said = contentOf(request.messages.at(-1));
  if (contentOf(request.messages[0]).startsWith('You summarise')) return says('A summary.');
  if (said === 'slow') return sleep(2000, says('Done.'));
  return said === 'hello' ? says('Hello there.') : deskReply(request);
};
process.send?.(model.baseUrl);
process.on('disconnect', () => process.exit());
