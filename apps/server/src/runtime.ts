import {
  type CompiledConfig,
  Effects,
  followMcpServers,
  HoldService,
  type Log,
  type Outbox,
  Runtime,
} from '@app/engine';
import { TakeoverService } from '@app/engine';
import { accountVoters, StaffDirectory } from '@app/identity';
import { Notifier } from '@app/notifications';
import type { Store } from '@app/store';
import { lookFinder } from './site/look.js';

/** Plugs the engine into the real world, and readies it for work. */
export async function liveRuntime(
  compiled: CompiledConfig,
  store: Store,
  log: Log,
): Promise<Runtime & { notifier: Notifier }> {
  const { settings } = compiled;
  // Each needs the other: a commit queues notifications, and a click on one is a commit.
  const outbox: Outbox = {
    queue: (draft) => notifier.queue(draft),
    deliver: (job) => notifier.deliver(job),
    stop: () => notifier.stop(),
  };
  const voters = accountVoters(store, settings);
  const runtime = new Runtime(compiled, { store, log, effects: new Effects(compiled), outbox, voters });
  const notifier = new Notifier({ runtime, staff: new StaffDirectory(runtime), lookOf: lookFinder(settings) });
  await notifier.chat.start();
  await followMcpServers(runtime);
  await new HoldService(runtime).followRenames();
  await new TakeoverService(runtime).followAccounts();
  return Object.assign(runtime, { notifier });
}
