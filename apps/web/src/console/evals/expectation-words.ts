import { asText, type CallPattern, type Expectations, inWords, listOf, NO_FAILURE } from '@app/protocol';
import { leavesOf } from '../parts/leaves.js';
import { asCost, counted } from '../parts/figures.js';

function callOf({ tool, arguments: args = {} }: CallPattern): string {
  if (Object.keys(args).length === 0) return tool;
  return `${tool} with ${listOf(leavesOf(args).map(({ label, value }) => `${inWords(label)} ${asText(value)}`))}`;
}

/** What a case expects of the agents, a sentence for each check. */
export function sentencesOf(expect: Expectations, currency: string): string[] {
  const { calls = [], notCalls = [], onlyExpected, contains = [], excludes = [], judges = [] } = expect;
  const { agent, matches, failure, maxCost, maxTokens, rubric } = expect;
  return [
    ...calls.map((call) => `Calls ${callOf(call)}`),
    ...notCalls.map((call) => `Does not call ${callOf(call)}`),
    onlyExpected && `No other call of ${listOf(onlyExpected, 'disjunction')} takes effect`,
    ...contains.map((text) => `Says “${text}”`),
    ...excludes.map((text) => `Does not say “${text}”`),
    matches && `Says something that matches /${matches}/`,
    agent && `Ends with ${agent}`,
    maxCost !== undefined && `Costs at most ${asCost(maxCost, currency)}`,
    maxTokens !== undefined && `Uses at most ${counted(maxTokens, 'token')}`,
    ...judges.map((judge) => `Passes the judge “${judge}”`),
    rubric && `A judge finds: ${rubric}`,
    failure && failure !== NO_FAILURE ? `A run fails: ${inWords(failure)}` : 'No run fails',
  ].flatMap((sentence) => sentence || []);
}
