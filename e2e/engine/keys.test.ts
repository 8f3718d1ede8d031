import { Agent } from '@openai/agents';
import { expect, it } from 'vitest';
import { person, useRig } from './rig.js';

const rig = useRig();
const agent = new Agent({ name: 'Desk' });
const grant = { label: 'Bot', roles: ['reviewer'] };

it('a key stops when the config drops the identity provider of its maker', async () => {
  const oidc = { issuer: 'https://id.example', clientId: 'console', roles: { it: ['admin'] } };
  await rig.deploy({ agent, auth: { oidc } });
  const { user } = await rig.engine.signIns.fromProvider({ subject: '1', email: null, name: 'Admin', groups: ['it'] });
  const [{ key }, ofToken] = [
    await rig.engine.keys.create(user, grant),
    await rig.engine.keys.create(person('root', 'admin'), grant),
  ];
  expect((await rig.engine.keys.identify(key)).user.id).toBe(user.id);

  await rig.deploy({ agent });
  await expect(rig.engine.keys.identify(key)).rejects.toMatchObject({ code: 'unauthenticated' });
  expect((await rig.engine.keys.identify(ofToken.key)).user.id).toBe('root');
});

it('a key cannot expire in the past', async () => {
  await rig.deploy({ agent });
  const expiresAt = '2020-01-01T00:00:00Z';
  await expect(rig.engine.keys.create(person('root', 'admin'), { ...grant, expiresAt })).rejects.toMatchObject({
    code: 'invalid',
    details: { field: 'expiresAt' },
  });
});
