import { FileCheck, GraduationCap, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { Lessons } from '../lessons/lessons.js';
import { type Tab, TabbedSheet } from '../parts/tabbed-sheet.js';
import { isOperator, seesCards } from '../parts/rights.js';
import { Cases } from './cases.js';
import { Results } from './results.js';

const TABS: Tab[] = [
  {
    name: 'Cases',
    icon: FileCheck,
    isFor: isOperator,
    view: Cases,
    about: 'A mistake becomes a test: a file that you commit.',
  },
  {
    name: 'Results',
    icon: ListChecks,
    isFor: isOperator,
    view: Results,
    about: 'How the agents do on the cases. The model is asked for real, but no tool runs.',
  },
  {
    name: 'Lessons',
    icon: GraduationCap,
    isFor: seesCards,
    view: Lessons,
    about: 'Text that follows an agent’s instructions, once it has been measured and a reviewer has approved it.',
  },
];

export function EvalsPage(): ReactNode {
  return <TabbedSheet title="Evals" tabs={TABS} />;
}
