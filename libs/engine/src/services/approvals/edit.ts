import { type JsonObject, personOf, Refusal, stringifyClean, type User } from '@app/protocol';
import type { ApprovalRow, Draft, SessionState, Requirement } from '@app/store';
import { adoptArguments, assess, reviewContextOf, judgeAgain } from '../../gate/assess.js';
import { resolveCall } from '../../runtime/resolved-call.js';
import { problemWithLength } from '../../agents/arguments.js';
import { writtenOf } from '../../agents/written-form.js';
import { recordTrips } from '../../gate/guardrails/screening.js';
import { withCharges } from '../../runtime/budget.js';
import { CallbackContext } from '../../runtime/callback-context.js';
import { ProviderOutage } from '../../models/retry.js';
import type { LoopRuntime } from '../../runtime/runtime.js';
import { changeRequirement, requiredBy, sealApproval, setRequired } from '../../state/approvals.js';
import { allOf, isAtLeastAsStrict } from '../../state/requirements.js';
import { callById } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { inWrittenForm, isForeseen } from './written.js';

export interface Edit {
  apply(draft: Draft, approval: ApprovalRow, note: string | undefined): void;
  /** False when a schema or a guardrail changed what the editor wrote, who must then see it before voting on it. */
  isForeseen: boolean;
}

function refuseForOutage(error: unknown): never {
  if (!(error instanceof ProviderOutage)) throw error;
  throw new Refusal('conflict', "A guardrail's model is out of reach, so the edit cannot be checked. Try again later.");
}

/** Takes a reviewer's arguments through the whole gate, and returns the change that puts them on the approval. */
export function prepareEdit(
  runtime: LoopRuntime,
  state: SessionState,
  seen: ApprovalRow,
  user: User,
  edited: JsonObject,
  isInWrittenForm: boolean,
): Promise<Edit> {
  const callbacks = new CallbackContext(runtime, () => state);
  return callbacks.enclose(async (): Promise<Edit> => {
    const original = callById(state, seen.callId);
    const resolved = original && (await resolveCall(callbacks, original));
    if (!resolved)
      throw new Refusal('conflict', 'The tool is no longer available, so its arguments cannot be checked.');
    const { callable, call: before } = resolved;
    const written = isInWrittenForm ? edited : inWrittenForm(callable, before, seen.arguments ?? {}, edited);
    const limit = Math.max(runtime.settings.limits.maxArguments, before.argumentsText.length);
    const text = stringifyClean(written);
    const tooLong = problemWithLength(text, limit);
    if (tooLong) throw new Refusal('too_large', `arguments: ${tooLong}`, { field: 'arguments' });
    const assessment = await assess(resolved, text, await runtime.store.holds.list()).catch(refuseForOutage);
    if (assessment.refused) {
      const code = assessment.refused === 'invalid' ? 'invalid' : 'forbidden';
      const errors = assessment.errors?.map((one) => ({ ...one, field: `arguments${one.field && '.'}${one.field}` }));
      throw new Refusal(code, `arguments: ${assessment.reason}`, { field: 'arguments', errors });
    }
    const { args, decision, trips, findings } = assessment;
    if (decision.action === 'deny')
      throw new Refusal(
        'forbidden',
        `The rule "${decision.rule}" denies these arguments.${findings.map(({ message }) => ` ${message}`).join('')}`,
      );
    const reviewContext = await reviewContextOf(resolved, assessment);
    const unchanged = new Set(seen.sources.map(({ path, value }) => JSON.stringify([path, value])));
    const sources = reviewContext.sources.map(({ path, value, ...rest }) =>
      unchanged.has(JSON.stringify([path, value])) || rest.origin !== 'nowhere'
        ? { path, value, ...rest }
        : { path, value, origin: 'reviewer' as const },
    );
    // Other arguments may need less. What today's policy would not ask of the old ones either is not for an edit to lift.
    const { required: explained } = await judgeAgain(resolved, [], 'as today');
    const unexplained = requiredBy(state, before).filter((requirement) => !isAtLeastAsStrict(explained, [requirement]));
    const binding = allOf(before.gated?.binding ?? [], unexplained);
    const anyReviewer: Requirement = { action: 'review', rule: decision.rule };
    const required = allOf(allOf(decision.required, binding), [anyReviewer]);

    const apply: Edit['apply'] = (draft, approval, note) => {
      const call = callById(draft, approval.callId);
      if (!call) throw new Error(`The call of ${approval.id} is missing.`);
      withCharges(draft, callbacks.charges, () => recordTrips(draft, trips, { callId: call.id }));
      adoptArguments(call, args);
      call.remarks = [notices.edited(args.json)];
      call.verdict = runtime.policy.verdictOf(decision);
      setRequired(call, required);
      if (call.gated) call.gated.binding = binding;
      changeRequirement(draft, approval, required[0] ?? anyReviewer);
      const [by, from] = [personOf(user), approval.arguments ?? {}];
      const edits = [
        ...(approval.edits ?? []),
        { by, at: draft.now, from, to: args.json, note, fallenVotes: approval.votes },
      ];
      Object.assign(approval, reviewContext, {
        sources,
        arguments: args.json,
        votes: [],
        advice: null,
        edited: true,
        edits,
      });
      sealApproval(approval);
      const { id: approvalId, digest } = approval;
      draft.emit('approval.edited', {
        approvalId,
        callId: call.id,
        by,
        from,
        note,
        arguments: args.json,
        digest,
        ...call.verdict,
      });
    };
    return { apply, isForeseen: isForeseen(args.json, edited, seen.arguments, writtenOf(before)) };
  });
}
