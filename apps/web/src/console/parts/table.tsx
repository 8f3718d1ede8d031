import type { ReactNode } from 'react';

interface Props {
  heads: string[];
  /** The first cell names its row. */
  rows: [string, ...ReactNode[]][];
  empty?: string;
}

export function Table({ heads, rows, empty }: Props): ReactNode {
  if (rows.length === 0) return empty && <p className="quiet">{empty}</p>;
  return (
    <table className="figures">
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, index) => (
              <td key={index}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
