import { type JsonObject, personOf, Refusal, stringifyClean, type User } from '@app/protocol';
import type { ApprovalRow, Draft, SessionState, Terms } from '@app/store';
import { adoptArguments, assess, dossierOf, judgeAgain } from '../../gate/assess.js';
import { subjectOf } from '../../runtime/resolved-call.js';
import { problemWithLength } from '../../agents/arguments.js';
import { writtenOf } from '../../agents/written-form.js';
import { recordFindings } from '../../gate/guardrails/screening.js';
import { withCharges } from '../../runtime/budget.js';
import { Host } from '../../runtime/callback-context.js';
import { ProviderOutage } from '../../models/retry.js';
import type { Runtime } from '../../runtime/runtime.js';
import { changeTerms, requiredBy, sealCard, setRequired } from '../../state/cards.js';
import { allOf, isAtLeastAsStrict } from '../../state/requirement.js';
import { callById } from '../../state/select.js';
import { told } from '../../state/told.js';
import { inWrittenForm, isForeseen } from './written.js';

export interface Edit {
  apply(draft: Draft, card: ApprovalRow): void;
  /** False when a schema or a guardrail changed what the editor wrote, who must then see it before voting on it. */
  isForeseen: boolean;
}

function refuseForOutage(error: unknown): never {
  if (!(error instanceof ProviderOutage)) throw error;
  throw new Refusal('conflict', "A guardrail's model is out of reach, so the edit cannot be checked. Try again later.");
}

/** Takes a reviewer's arguments through the whole gate, and returns the change that puts them on the card. */
export function prepareEdit(
  runtime: Runtime,
  state: SessionState,
  seen: ApprovalRow,
  user: User,
  edited: JsonObject,
  isInWrittenForm: boolean,
): Promise<Edit> {
  const host = new Host(runtime, () => state);
  return host.enclose(async (): Promise<Edit> => {
    const original = callById(state, seen.callId);
    const subject = original && (await subjectOf(host, original));
    if (!subject) throw new Refusal('conflict', 'The tool is no longer available, so its arguments cannot be checked.');
    const { callable, call: before } = subject;
    const written = isInWrittenForm ? edited : inWrittenForm(callable, before, seen.arguments ?? {}, edited);
    const limit = Math.max(runtime.settings.limits.maxArguments, before.argumentsText.length);
    const text = stringifyClean(written);
    const tooLong = problemWithLength(text, limit);
    if (tooLong) throw new Refusal('too_large', `arguments: ${tooLong}`, { field: 'arguments' });
    const assessment = await assess(subject, text, await runtime.store.holds.tools()).catch(refuseForOutage);
    if (assessment.refused) {
      const code = assessment.refused === 'invalid' ? 'invalid' : 'forbidden';
      throw new Refusal(code, `arguments: ${assessment.reason}`, { field: 'arguments' });
    }
    const { args, ruling, findings } = assessment;
    if (ruling.action === 'deny') throw new Refusal('forbidden', `The rule "${ruling.rule}" denies these arguments.`);
    const dossier = await dossierOf(subject, assessment);
    const unchanged = new Set(seen.sources.map(({ path, value }) => JSON.stringify([path, value])));
    const sources = dossier.sources.map(({ path, value, ...rest }) =>
      unchanged.has(JSON.stringify([path, value])) || rest.origin !== 'nowhere'
        ? { path, value, ...rest }
        : { path, value, origin: 'reviewer' as const },
    );
    // Other arguments may need less. What today's policy would not ask of the old ones either is not for an edit to lift.
    const { required: explained } = await judgeAgain(subject, []);
    const unexplained = requiredBy(state, before).filter((terms) => !isAtLeastAsStrict(explained, [terms]));
    const binding = allOf(before.gated?.binding ?? [], unexplained);
    const anyReviewer: Terms = { action: 'review', rule: ruling.rule };
    const required = allOf(allOf(ruling.required, binding), [anyReviewer]);

    const apply: Edit['apply'] = (draft, card) => {
      const call = callById(draft, card.callId);
      if (!call) throw new Error(`The call of ${card.id} is missing.`);
      withCharges(draft, host.charges, () => recordFindings(draft, findings, { callId: call.id }));
      adoptArguments(call, args);
      call.remarks = [told.edited(args.json)];
      call.verdict = runtime.policy.verdictOf(ruling);
      setRequired(call, required);
      if (call.gated) call.gated.binding = binding;
      changeTerms(draft, card, required[0] ?? anyReviewer);
      Object.assign(card, dossier, { sources, arguments: args.json, votes: [], edited: true });
      sealCard(card);
      const { id: approvalId, digest } = card;
      draft.emit('approval.edited', {
        approvalId,
        callId: call.id,
        by: personOf(user),
        arguments: args.json,
        digest,
        ...call.verdict,
      });
    };
    return { apply, isForeseen: isForeseen(args.json, edited, seen.arguments, writtenOf(before)) };
  });
}
