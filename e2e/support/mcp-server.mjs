// A bank on the official MCP server package: `node mcp-server.mjs FOLDER [sessions|stateless PORT]`.
// It notes what it does in FOLDER/ledger, and files in FOLDER change how it behaves.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const [folder, kind = 'stdio', port] = process.argv.slice(2);
const has = (flag) => existsSync(join(folder, flag));
const note = (line) => appendFileSync(join(folder, 'ledger'), `${line}\n`);
const text = (words, more) => ({ content: [{ type: 'text', text: words }], ...more });

note(`start ${process.pid}`);
if (has('broken')) process.exit(1);

const { createMcpHandler, McpServer } = await import('@modelcontextprotocol/server');
const { z } = await import('zod');

async function work(name, { how }, { mcpReq: { signal } }) {
  note(name);
  if (how === 'decline') return text('Card declined.', { isError: true });
  signal.addEventListener('abort', () => how === 'hang' && note('aborted'));
  while (how === 'hang' && !has('go')) await new Promise((resolve) => setTimeout(resolve, 20).unref());
  return text(`${name} done by ${process.pid}`);
}

function bank() {
  const server = new McpServer({ name: 'bank', version: '1' });
  const inputSchema = z.object({ how: z.enum(['decline', 'hang']).optional() });
  const tools = [
    ['balance', { readOnlyHint: !has('balance-writes') }],
    ['pay', undefined],
    ['note', { destructiveHint: false }],
  ];
  for (const [name, annotations] of has('reversed') ? tools.toReversed() : tools)
    server.registerTool(name, { inputSchema, annotations }, (args, context) => work(name, args, context));
  return server;
}

if (kind === 'stdio') {
  (await import('@modelcontextprotocol/server/stdio')).serveStdio(bank);
} else {
  const { NodeStreamableHTTPServerTransport, toNodeHandler } = await import('@modelcontextprotocol/node');
  const sessions = new Map();
  const withSessions = async (request, response) => {
    if (has('overloaded')) return response.writeHead(503).end('Try later');
    const body = request.method === 'POST' ? await json(request) : undefined;
    if (body?.method === 'tools/call' && has('forgets')) {
      sessions.clear();
      if (!has('always')) rmSync(join(folder, 'forgets'));
    }
    const id = request.headers['mcp-session-id'];
    if (id && !sessions.has(id)) return response.writeHead(404).end('Session not found');
    const transport =
      sessions.get(id) ??
      new NodeStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => sessions.set(made, transport),
      });
    if (!id) await bank().connect(transport);
    return transport.handleRequest(request, response, body);
  };
  const handle = kind === 'sessions' ? withSessions : toNodeHandler(createMcpHandler(bank));
  const server = createServer((request, response) => void handle(request, response));
  server.listen(Number(port), '127.0.0.1', () => console.log('listening'));
}
