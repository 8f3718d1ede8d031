import { type ReactNode, useMemo } from 'react';
import type { AgentGraph, Statistics } from '@app/protocol';
import { type Box, drawingOf, HEAD_HEIGHT, LINE_HEIGHT } from './graph-layout.js';

function Agent({ box: { name, kind, lines, x, y, width, height } }: { box: Box }): ReactNode {
  return (
    <g className="agent" data-kind={kind} transform={`translate(${x} ${y})`}>
      <rect width={width} height={height} rx={kind === 'workflow' ? 2 : 10} />
      <text className="name" x={12} y={22}>
        {name}
      </text>
      {lines.length > 0 && <line x2={width} y1={HEAD_HEIGHT} y2={HEAD_HEIGHT} />}
      {lines.map(({ tool, stops }, index) => (
        <g key={tool} transform={`translate(0 ${HEAD_HEIGHT + (index + 1) * LINE_HEIGHT})`}>
          <text x={12}>{tool}</text>
          <text className="stops" x={width - 12}>
            {stops}
          </text>
        </g>
      ))}
    </g>
  );
}

export function GraphDrawing({ graph, traffic }: { graph: AgentGraph; traffic?: Statistics['handoffs'] }): ReactNode {
  const { width, height, boxes, arrows } = useMemo(() => drawingOf(graph, traffic), [graph, traffic]);
  return (
    <div className="graph" role="group" aria-label="Agents, their tools and their handoffs" tabIndex={0}>
      <svg width={width} height={height}>
        <marker
          id="tip"
          markerUnits="userSpaceOnUse"
          markerWidth={10}
          markerHeight={10}
          refX={9}
          refY={5}
          orient="auto"
        >
          <path d="M0 0L10 5L0 10z" />
        </marker>
        {arrows.map(({ label, isGated, share, points, x, y }, index) => (
          <g key={index} className="arrow" data-gated={isGated}>
            <polyline
              points={points.map((point) => `${point.x},${point.y}`).join(' ')}
              strokeWidth={1 + 2 * share}
              markerEnd="url(#tip)"
            />
            <text x={x} y={y - 8}>
              {label}
            </text>
          </g>
        ))}
        {boxes.map((box) => (
          <Agent key={box.name} box={box} />
        ))}
      </svg>
    </div>
  );
}
