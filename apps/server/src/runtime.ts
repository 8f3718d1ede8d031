import { type CompiledConfig, Effects, followMcpServers, HoldService, type Log, Runtime } from '@app/engine';
import { accountVoters } from '@app/identity';
import { outboxFor } from '@app/notifications';
import type { Store } from '@app/store';

/** Plugs the engine into the real world, and readies it for work. */
export async function liveRuntime(compiled: CompiledConfig, store: Store, log: Log): Promise<Runtime> {
  const { settings } = compiled;
  const runtime = new Runtime(compiled, {
    store,
    log,
    effects: new Effects(compiled),

    outbox: outboxFor(settings, store, log),
    voters: accountVoters(store, settings),
  });
  await followMcpServers(runtime);
  await new HoldService(runtime).followRenames();
  return runtime;
}
