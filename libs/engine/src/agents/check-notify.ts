import { checkEach, ConfigError, type Settings, suggestion } from '@app/config';

/** Throws if a target names a rule that the policy lacks, since its cards would go nowhere. */
export function checkNotify({ notify, policy }: Settings): void {
  const names = policy.map(({ name }) => name);
  checkEach(notify.chat.entries(), ([index, { rules = [] }]) =>
    checkEach(rules, (rule) => {
      if (names.includes(rule)) return;
      throw new ConfigError(
        `notify.chat[${index}].rules: the policy has no rule named "${rule}". ${suggestion(rule, names)}`,
      );
    }),
  );
}

export function notifyWarnings({ notify, policy, publicUrl, learning }: Settings): string[] {
  const listed = policy.flatMap(({ roles = [], escalate }) => [...roles, ...(escalate?.roles ?? [])]);
  const known = new Set(['reviewer', 'operator', ...listed, ...(learning?.roles ?? [])]);
  const warnings = notify.chat.flatMap(({ roles = [] }, index) =>
    roles
      .filter((role) => !known.has(role))
      .map((role) => `No rule lists the role "${role}" of notify.chat[${index}], so no card is posted for it.`),
  );
  if (!publicUrl && (notify.chat.length > 0 || notify.email || notify.callback))
    warnings.push(
      'There is no `publicUrl`, so notifications have no link, and invitations and password resets are not mailed.',
    );
  return warnings;
}
