import type { Draft } from '@app/store';
import type { BuiltInArguments, BuiltInName } from '../graph/built-ins.js';
import type { Subject } from './subject.js';

/** What a built-in tool tells the model, and the change that is stored in the same commit as that. */
export interface Served {
  output: unknown;
  change?: (draft: Draft) => void;
}

export type BuiltInHandlers<Names extends BuiltInName> = {
  [Name in Names]: (subject: Subject, args: BuiltInArguments<Name>) => Promise<Served>;
};
