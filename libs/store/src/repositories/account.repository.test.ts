import { expect, it, onTestFinished } from 'vitest';
import { anyDatabase } from '../../../../e2e/support/database.js';
import { newId, Store } from '../index.js';

it('finds an account that is stored under a pasted address, unless two could be meant', async () => {
  const store = await Store.open(await anyDatabase(), (error) => expect.fail(String(error)));
  onTestFinished(() => store.close());
  const common = {
    issuer: 'local',
    roles: [],
    passwordHash: null,
    disabled: false,
    createdAt: new Date().toISOString(),
  };
  for (const email of ['<bo@example.com>', 'cy@example.com,', 'cy@example.com;'])
    await store.accounts.add({ ...common, id: newId('usr'), subject: email, email, name: email }, store.database);
  const found = async (typed: string) => (await store.accounts.findByAddress('local', typed))?.subject;
  expect(
    await Promise.all(['bo@example.com', '<bo@example.com>', 'cy@example.com;', 'cy@example.com'].map(found)),
  ).toEqual(['<bo@example.com>', '<bo@example.com>', 'cy@example.com;', undefined]);
  expect(await store.accounts.findByAddress('oidc:other', 'bo@example.com')).toBeUndefined();
});
