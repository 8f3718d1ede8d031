import type { Runtime } from '@app/engine';
import type { DryRunCostRow } from '@app/store';
import { Meter, type Payment } from './meter.js';

/** Gives `work` a meter that stores each model call's cost as it is paid, so that work which fails is counted too. */
export async function onTheBooks<Result>(
  { store, log }: Runtime,
  { signal, ...account }: Pick<DryRunCostRow, 'purpose' | 'evalJobId'> & { signal: AbortSignal },
  work: (meter: Meter) => Promise<Result>,
): Promise<Result> {
  let stored = Promise.resolve();
  const onPayment = ({ model, tokens, cost }: Payment): void => {
    stored = stored
      .then(() => store.dryRunCosts.add({ ...account, model, tokens, cost }))
      .catch((error: unknown) => log.error({ err: error, ...account, cost }, 'A cost could not be stored.'));
  };
  try {
    return await work(new Meter({ signal, onPayment }));
  } finally {
    await stored;
  }
}
