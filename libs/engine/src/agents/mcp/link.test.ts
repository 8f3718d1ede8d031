import { MCPServerStdio } from '@openai/agents';
import { afterEach, expect, it, vi } from 'vitest';
import { McpLink } from './link.js';

afterEach(() => void vi.useRealTimers());

/** On a fake clock, the seconds between the starts of a process that is wanted ten times a second. */
async function pausesBetweenStarts(start: () => Promise<void>): Promise<number[]> {
  vi.useFakeTimers();
  const server = new MCPServerStdio({ command: 'never-run' });
  const starts: number[] = [];
  let isFresh = false;
  server.connect = () => (starts.push(Date.now()), start().then(() => void (isFresh = true)));
  server.listTools = async () => {
    if (!isFresh) throw new Error('Not connected');
    isFresh = false;
    return [];
  };
  const link = new McpLink(server, async () => {});
  void link.open();
  for (let tenth = 0; tenth < 1500; tenth += 1) {
    void link.outage();
    await vi.advanceTimersByTimeAsync(100);
  }
  await link.close();
  return starts.slice(1).map((at, index) => (at - (starts[index] ?? 0)) / 1000);
}

it.each([
  ['cannot start', () => Promise.reject(new Error('Exit code 1'))],
  ['dies after each start', () => Promise.resolve()],
])('starts a process that %s less and less often, and never gives up', async (_what, start) => {
  const pauses = await pausesBetweenStarts(start);
  expect(pauses.slice(0, 9).map(Math.floor)).toEqual([0, 0, 1, 2, 4, 8, 16, 30, 30]);
});

it('waits only once for a server that hangs, and takes its answer when that comes', async () => {
  vi.useFakeTimers();
  const server = new MCPServerStdio({ command: 'never-run' });
  server.listTools = () => new Promise((answer) => setTimeout(answer, 50_000, []));
  const link = new McpLink(server, async () => {});
  await Promise.all([link.open(), vi.advanceTimersByTimeAsync(20_000)]);
  expect(await link.outage()).toMatchObject({ problem: expect.stringContaining('Its answer') });
  await vi.advanceTimersByTimeAsync(30_000);
  expect(link.problem).toBeUndefined();
  await link.close();
});
