import { describe, expect, it } from 'vitest';
import type { ModelRequest } from '../support/fake-model.js';
import { useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { expectToPlay, SITUATIONS, Stage } from './situations.js';

const rig = useRig();

/** A request's last message is left out, since the customer's next words may be joined to it. */
function expectToExtend(earlier: ModelRequest, later: ModelRequest) {
  // The cache hint is no part of the prompt, and a refusal takes it away.
  const split = ({ messages, input, contents, cache_control: _hint, ...rest }: ModelRequest) => ({
    rest,
    list: (messages ?? input ?? contents) as unknown[],
  });
  const [before, after] = [split(earlier), split(later)];
  expect(after.rest).toEqual(before.rest);
  expect(after.list.slice(0, before.list.length - 1)).toEqual(before.list.slice(0, -1));
}

describe.each(Object.entries(ROUTES))('%s takes every request of', (_name, routeAt) => {
  it.each(SITUATIONS)('$name', async (situation) => {
    await expectToPlay(situation, new Stage(rig, routeAt(rig.model.baseUrl)));
    const { requests } = rig.model;
    if (!situation.rewrites) requests.slice(1).forEach((later, index) => expectToExtend(requests[index], later));
  });
});
