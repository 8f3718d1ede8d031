/* Registered symbols, because a config and the server may load this package separately. */

/** On a tool of ours that touches nothing outside its session. */
export const PURE = Symbol.for('countersign.pure');
export const ASKS_FOR_PERSON = Symbol.for('countersign.askForPerson');
export const WORKFLOW = Symbol.for('countersign.workflow');

export function isPure(tool: object): boolean {
  return PURE in tool;
}
