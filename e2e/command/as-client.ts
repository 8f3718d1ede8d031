import { expect, onTestFinished } from 'vitest';
import { Command, runCommand, tokenFor } from '../support/server-process.js';

/** A colour, a window title, a one-byte CSI, a carriage return, two direction marks, a tag and two line breaks. */
export const HOSTILE = 'a\u001b[31m\u001b]0;x\u0007\u009b2J\r\u202e\u2066\u{e0041}\u3164\u2028\nz';
export const HOSTILE_SHOWN = String.raw`a\u{1b}[31m\u{1b}]0;x\u{7}\u{9b}2J\u{d}\u{202e}\u{2066}\u{e0041}\u{3164}\u{2028}\nz`;

export function expectOnlyText(output: string): void {
  expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u);
}

/** The built command, as someone who has set the two variables. */
export function commandWith(url: string, token: string | undefined) {
  const env = { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token, COUNTERSIGN_SECRET: undefined };
  const prints = async (...args: string[]): Promise<string> => {
    const { code, stdout, stderr } = await runCommand(args, { env });
    expect({ code, stderr }).toMatchObject({ code: 0 });
    expectOnlyText(stdout + stderr);
    return stdout;
  };
  return {
    prints,
    json: async (...args: string[]) => JSON.parse(await prints(...args, '--json')),
    async complains(...args: string[]): Promise<string> {
      const result = await runCommand(args, { env });
      expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^countersign: .+\n$/) });
      expectOnlyText(result.stderr);
      return result.stderr;
    },
    start(args: string[], { inTerminal = false } = {}): Command {
      const asTerminal = '--import=data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true';
      const command = new Command(args, { env: { ...env, ...(inTerminal && { NODE_OPTIONS: asTerminal }) } });
      onTestFinished(async () => {
        await command.kill();
      });
      return command;
    },
  };
}

export async function commandAs(url: string, user: string, ...roles: string[]) {
  return commandWith(url, await tokenFor(user, roles));
}
