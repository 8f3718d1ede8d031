import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on loopback, which wants a password. `recipients` is from the envelope. */
export async function serveSmtp() {
  const mails: (ParsedMail & { recipients: string[] })[] = [];
  /** By address, the codes with which to refuse its next mails. */
  const refusals = new Map<string, number[]>();
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ password }, _session, done) =>
      password === 'p@ss' ? done(null, { user: 'desk' }) : done(new Error('Wrong password')),
    onRcptTo({ address }, _session, done) {
      const responseCode = refusals.get(address)?.shift();
      done(responseCode ? Object.assign(new Error('Not here'), { responseCode }) : undefined);
    },
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream).then((mail) => {
        mails.push({ ...mail, recipients });
        done();
      }, done);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `smtp://desk:p%40ss@127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    mails,
    refusals,
    to: (address: string) => mails.filter(({ recipients }) => recipients.includes(address)),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
