import type { Agent, protocol } from '@openai/agents';
import { workflowOf } from '@app/config';
import { type CallRow, type ItemKind, newId, type RunRow } from '@app/store';
import { isJsonObjectText, type Parsed, problemWithLength } from '../../agents/arguments.js';
import { type Callable, parseArguments, WITHDRAW_TOOL } from '../../agents/callable.js';
import type { Graph, EnabledTools } from '../../agents/graph.js';
import { fingerprintOf } from '../../base/digest.js';
import { type MaybeRounded, ROUNDED } from '../../models/rounded.js';
import { isAssistantMessage, type Item, textOf } from '../../sdk/items.js';
import { parseWithdrawal } from './withdraw-tool.js';

export interface Proposal {
  call: Omit<CallRow, 'createdAt'>;
  /** Why the call cannot go to the gate. */
  problem?: string;
  /** Its fingerprint, and those that the same call had before its tool was renamed. */
  aliases: string[];
  /** Agents that have another tool under the same name. */
  rivals: string[];
  /** A workflow may ask an agent or a read the same thing several times at once, as in a vote. */
  mayRepeat: boolean;
}

export interface Reply {
  /** For the history. */
  items: { item: Item; kind: ItemKind }[];
  proposals: Proposal[];
  text: string;
  /** Of the last message alone, which is where a typed output is. */
  lastText: string;
}

interface Setting {
  run: RunRow;
  agent: Agent;
  enabled: EnabledTools;
  graph: Graph;
}

function parse(
  { name, arguments: written, isRounded }: MaybeRounded<protocol.FunctionCallItem>,
  callable: Callable | undefined,
  enabled: EnabledTools,
): Parsed {
  if (isRounded) return { problem: ROUNDED };
  if (callable) return parseArguments(callable, written);
  if (name === WITHDRAW_TOOL) return parseWithdrawal(written);
  const known = enabled.callables.map((one) => one.name).join(', ') || 'none';
  return { problem: `there is no tool named ${JSON.stringify(name.slice(0, 100))}. You have: ${known}.` };
}

function propose(item: protocol.FunctionCallItem, callable: Callable | undefined, setting: Setting): Proposal {
  const { run, agent, enabled, graph } = setting;
  const id = newId('call');
  // Providers refuse a history that holds a name which no tool could have.
  const tool = callable?.name ?? (item.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed');
  const tooLong = problemWithLength(item.arguments, graph.settings.limits.maxArguments);
  const parsed = tooLong ? { problem: tooLong } : parse(item, callable, enabled);
  const args = 'problem' in parsed ? null : parsed.json;
  // As written too, since a default that the schema generates makes the parsed arguments differ each time.
  const versions = 'problem' in parsed ? [item.arguments] : [parsed.json, JSON.parse(parsed.text)];
  const fingerprintsAs = (name: string): string[] => [
    ...new Set(versions.map((version) => fingerprintOf(name, version))),
  ];
  const fingerprints = fingerprintsAs(tool);
  const call: Proposal['call'] = {
    id,
    sessionId: run.sessionId,
    runId: run.id,
    thread: run.thread,
    wireId: item.callId,
    kind: callable?.kind ?? (tool === WITHDRAW_TOOL ? 'withdrawal' : 'tool'),
    agent: agent.name,
    tool,
    target: callable?.kind === 'handoff' ? callable.target : null,
    argumentsText: tooLong ? '' : item.arguments,
    arguments: args,
    fingerprints,
    status: 'proposed',
    effect: null,
    verdict: null,
    gated: null,
    approvalId: null,
    attempts: 0,
    outcome: null,
    result: null,
    remarks: [],
    told: 'nothing',
    wakes: true,
    isCalledOff: false,
  };
  const aliases = [...fingerprints, ...graph.formerNames(tool).flatMap(fingerprintsAs)];
  return {
    call,
    problem: 'problem' in parsed ? parsed.problem : undefined,
    aliases,
    rivals: callable ? graph.rivalsOf(callable) : [],
    mayRepeat: Boolean(
      workflowOf(agent) && callable?.kind === 'tool' && (callable.inner ?? callable.settings.effect === 'read'),
    ),
  };
}

/** Turns a reply, whose calls have their wire ids, into ledger rows and into items that any provider will take back. */
export function readReply(output: Item[], setting: Setting): Reply {
  const texts = output.filter(isAssistantMessage).map(textOf);
  const reply: Reply = { items: [], proposals: [], text: texts.join(''), lastText: texts.at(-1) ?? '' };
  for (const item of output) {
    if (item.type !== 'function_call') {
      reply.items.push({ item, kind: 'output' });
      continue;
    }
    const sent = { ...item, name: item.name ?? '', arguments: item.arguments ?? '' };
    const callable = setting.enabled.callables.find(({ name }) => name === sent.name);
    const isHandoff = callable?.kind === 'handoff';
    // As in the SDK, the first handoff wins and the others leave no trace.
    if (isHandoff && reply.proposals.some(({ call }) => call.kind === 'handoff')) continue;
    const proposal = propose(sent, callable, setting);
    const { tool: name, argumentsText } = proposal.call;
    const written = isJsonObjectText(argumentsText) ? argumentsText : '{}';
    const { isRounded: _isRounded, ...kept }: MaybeRounded<protocol.FunctionCallItem> = item;
    reply.items.push({ item: { ...kept, name, arguments: written }, kind: isHandoff ? 'handoff' : 'output' });
    reply.proposals.push(proposal);
  }
  // Reasoning or an empty message with nothing after it is a history that providers refuse.
  const isEmpty = reply.proposals.length === 0 && !output.some(({ type }) => type === 'hosted_tool_call');
  return isEmpty ? { ...reply, items: [] } : reply;
}
