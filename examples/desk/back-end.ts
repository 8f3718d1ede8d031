// What the shop's own systems tell the desk. COUNTERSIGN_TOKEN needs the role `service`.
import { Client } from 'countersign/client';

const { COUNTERSIGN_URL: url = 'http://127.0.0.1:3000', COUNTERSIGN_TOKEN: token } = process.env;
const [command, subject, detail] = process.argv.slice(2);

/** The ids make it safe to say this twice. */
async function parcelIsLate(client: Client, customer: string, order: string): Promise<void> {
  const clientId = `late-${order}`;
  const metadata = { title: `Order ${order} is late` };
  const { id } = await client.sessions.create({
    for: { id: customer },
    entry: 'order',
    input: { order },
    metadata,
    clientId,
  });
  await client.sessions.signal(id, { name: 'parcel_late', data: { order }, clientId });
}

if (!token || !subject || !detail || (command !== 'late' && command !== 'traced')) {
  process.stderr.write(`Usage: back-end.ts late CUSTOMER ORDER | traced CALL_ID PLACE
First: export COUNTERSIGN_TOKEN=$(npx countersign token shop --roles service)\n`);
  process.exit(2);
}

const client = new Client({ url, token });
if (command === 'late') await parcelIsLate(client, subject, detail);
else await client.calls.complete(subject, { output: { done: `The carrier says that the parcel is ${detail}.` } });
client.close();
