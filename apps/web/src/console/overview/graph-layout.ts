import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { AgentGraph, Statistics } from '@app/protocol';
import { counted } from '../parts/figures.js';
import { stopsOf } from './gate-words.js';

export const LINE_HEIGHT = 20;
export const HEAD_HEIGHT = 34;
/** A generous width for one character of the drawing's text. */
const CHARACTER_WIDTH = 7.5;

export interface Box extends Point {
  name: string;
  kind: AgentGraph['agents'][number]['kind'];
  lines: { tool: string; stops: string }[];
  width: number;
  height: number;
}

export interface Arrow extends Point {
  label: string;
  isGated: boolean;
  /** Of the busiest arrow's traffic, from 0 to 1. */
  share: number;
  points: Point[];
}

export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  arrows: Arrow[];
}

type Edge = [from: string, to: string, arrow: Omit<Arrow, keyof Point | 'points'>];

/** The ways in which a session can start at this agent. */
function entriesAt(agent: string, { entry, entries }: AgentGraph): string[] {
  const named = Object.keys(entries).filter((name) => entries[name] === agent);
  const usual = Object.keys(entries).length > 0 ? 'default entry' : 'entry';
  return [...(agent === entry ? [usual] : []), ...named.map((name) => `entry: ${name}`)];
}

function boxesOf(graph: AgentGraph): Map<string, Omit<Box, keyof Point>> {
  return new Map(
    graph.agents.map(({ name, kind, tools, hostedTools }) => {
      const lines = [
        ...tools.map((tool) => ({ tool: tool.name, stops: stopsOf(tool) })),
        ...hostedTools.map((tool) => ({ tool, stops: 'beyond the gate' })),
      ];
      const marks = [kind === 'workflow' && kind, ...entriesAt(name, graph)].filter(Boolean).join(', ');
      const title = marks ? `${name} (${marks})` : name;
      const longest = Math.max(title.length + 2, ...lines.map(({ tool, stops }) => tool.length + stops.length + 2));
      const height = HEAD_HEIGHT + (lines.length > 0 ? lines.length * LINE_HEIGHT + 12 : 0);
      return [name, { name: title, kind, lines, width: longest * CHARACTER_WIDTH + 24, height }];
    }),
  );
}

function arrowsOf({ agents }: AgentGraph, traffic?: Statistics['handoffs']): Edge[] {
  const busiest = Math.max(1, ...(traffic ?? []).map(({ count }) => count));
  return agents.flatMap(({ name, handoffs, tools }): Edge[] => [
    ...handoffs.map(({ target, gates }): Edge => {
      const count = traffic?.find(({ from, to }) => from === name && to === target)?.count ?? 0;
      const stops = stopsOf({ gates });
      const label = [traffic && counted(count, 'handoff'), stops].filter(Boolean).join(' · ');
      return [name, target, { label, isGated: stops !== '', share: count / busiest }];
    }),
    ...tools.flatMap((tool): Edge[] =>
      tool.agent ? [[name, tool.agent, { label: 'as a tool', isGated: stopsOf(tool) !== '', share: 0 }]] : [],
    ),
  ]);
}

/** Places the agents from left to right. A box's point is its top left corner; an arrow's is its label's centre. */
export function drawingOf(agents: AgentGraph, traffic?: Statistics['handoffs']): Drawing {
  const boxes = boxesOf(agents);
  const arrows = arrowsOf(agents, traffic).filter(([, to]) => boxes.has(to));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 24, ranksep: 40, marginx: 8, marginy: 8 });
  for (const [id, { width, height }] of boxes) graph.setNode(id, { width, height });
  arrows.forEach(([from, to, { label }], index) =>
    graph.setEdge(
      from,
      to,
      { width: label.length * CHARACTER_WIDTH, height: LINE_HEIGHT, labelpos: 'c' },
      String(index),
    ),
  );
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: [...boxes].map(([id, box]) => {
      const { x = 0, y = 0 } = graph.node(id);
      return { ...box, x: x - box.width / 2, y: y - box.height / 2 };
    }),
    arrows: arrows.map(([from, to, arrow], index) => {
      const { x = 0, y = 0, points = [] } = graph.edge(from, to, String(index));
      return { ...arrow, x, y, points };
    }),
  };
}
