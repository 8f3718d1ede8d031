import { io, type Socket } from 'socket.io-client';
import { type Api, apiAt } from '../../e2e/support/api.js';
import { ANSWER, DESK_CONFIG } from '../../e2e/support/desk-cycle.js';
import { type ServerProcess, startServerProcess, tokenFor } from '../../e2e/support/server-process.js';
import type { Contender, Lab } from '../lab.js';
import { repeat } from '../measure.js';

interface Heard {
  type: string;
  data: { text?: string; message?: string };
}

/** A customer with a socket of their own. */
export class Customer {
  private following: string | undefined;

  private constructor(
    readonly socket: Socket,
    private readonly api: Api,
  ) {}

  static async connect(url: string, id: string, roles: string[] = []): Promise<Customer> {
    const token = await tokenFor(id, roles);
    const socket = io(url, {
      auth: { token },
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
      timeout: 120_000,
    });
    await new Promise<void>((resolve, reject) => socket.once('connect', resolve).once('connect_error', reject));
    return new Customer(socket, apiAt(url, token));
  }

  async ask(name: string, payload: object): Promise<void> {
    const ack = await this.socket.emitWithAck(name, payload);
    if (!ack.ok) throw new Error(`${name} was refused: ${ack.error.message}`);
  }

  async openSession(): Promise<string> {
    const { id: sessionId } = await this.api.post('/v1/sessions');
    if (this.following) void this.ask('session:unsubscribe', { sessionId: this.following });
    this.following = sessionId;
    await this.ask('session:subscribe', { sessionId });
    return sessionId;
  }

  /** Resolves with the answer once its run has ended. */
  async say(sessionId: string, text: string): Promise<string | undefined> {
    let answer: string | undefined;
    const ended = new Promise<void>((resolve, reject) => {
      const hear = ({ type, data }: Heard): void => {
        if (type === 'message.assistant') answer = data.text;
        if (type === 'run.completed') resolve();
        if (type === 'run.failed') reject(new Error(data.message));
      };
      this.socket.on('event', hear);
    });
    await Promise.all([this.ask('message:send', { sessionId, text }), ended]).finally(() => this.socket.off('event'));
    return answer;
  }
}

export function startNode({ modelUrl }: Lab, databaseUrl: string): Promise<ServerProcess> {
  return startServerProcess(DESK_CONFIG, {
    database: { url: databaseUrl },
    nodeFlags: [],
    env: { OPENAI_BASE_URL: modelUrl, NODE_OPTIONS: process.env.SERVER_NODE_OPTIONS },
  });
}

/** A reviewer who approves each card as it arrives on the socket. */
export async function approveEverything(url: string, onDecide: () => void = () => undefined): Promise<Customer> {
  const reviewer = await Customer.connect(url, 'reviewer', ['reviewer']);
  reviewer.socket.on('approval', ({ id, status, digest }: Record<string, string>) => {
    if (status !== 'pending') return;
    onDecide();
    void reviewer.ask('approval:decide', { approvalId: id, decision: 'approve', digest });
  });
  await reviewer.ask('approvals:subscribe', {});
  return reviewer;
}

interface Setup {
  nodes?: number;
  /** Each conversation has a new customer, whose socket closes after its first cycle. Otherwise sockets are used again. */
  hasNewSockets?: boolean;
}

/** The built server in processes of its own, driven over its websocket. */
export async function countersign(
  lab: Lab,
  { nodes = 1, hasNewSockets = false }: Setup = {},
): Promise<Contender & { pids: number[] }> {
  const databaseUrl = await lab.newDatabase();
  const servers = await repeat(nodes, 1, () => startNode(lab, databaseUrl));
  let turn = 0;
  const nextUrl = (): string => servers[(turn += 1) % nodes]?.url ?? '';
  const everyone = new Set([await approveEverything(nextUrl())]);
  const idle: Customer[] = [];
  return {
    name: hasNewSockets ? 'Countersign, new sockets' : 'Countersign',
    databaseUrl,
    pids: servers.flatMap(({ child }) => child.pid ?? []),
    async converse() {
      const customer = idle.pop() ?? (await Customer.connect(nextUrl(), `customer-${crypto.randomUUID()}`));
      if (!hasNewSockets) everyone.add(customer);
      const sessionId = await customer.openSession();
      let cycles = 0;
      return async () => {
        if ((await customer.say(sessionId, `A-${(cycles += 1)}`)) !== ANSWER) throw new Error('The answer is wrong.');
        if (hasNewSockets) customer.socket.close();
        // Free for the next conversation. One that goes on has the server to itself.
        else if (cycles === 1) idle.push(customer);
      };
    },
    async close() {
      for (const { socket } of everyone) socket.close();
      await Promise.all(servers.map((server) => server.kill('SIGTERM')));
    },
  };
}
