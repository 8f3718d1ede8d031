import { ConfigError, type Settings } from '@app/config';

/** Throws if a target names a rule that the policy lacks, since its cards would go nowhere. Returns warnings. */
export function checkNotify({ notify, policy, publicUrl, learning }: Settings): string[] {
  const listed = policy.flatMap(({ roles = [], escalate }) => [...roles, ...(escalate?.roles ?? [])]);
  const known = new Set(['reviewer', 'operator', ...listed, ...(learning?.roles ?? [])]);
  const warnings: string[] = [];
  for (const [index, { rules = [], roles = [] }] of notify.chat.entries()) {
    const rule = rules.find((wanted) => !policy.some(({ name }) => name === wanted));
    if (rule)
      throw new ConfigError(`Fix the config: notify.chat[${index}].rules: the policy has no rule named "${rule}".`);
    for (const role of roles.filter((wanted) => !known.has(wanted)))
      warnings.push(`No rule lists the role "${role}" of notify.chat[${index}], so no card is posted for it.`);
  }
  if (!publicUrl && (notify.chat.length > 0 || notify.email || notify.callback))
    warnings.push(
      'There is no `publicUrl`, so notifications have no link, and invitations and password resets are not mailed.',
    );
  return warnings;
}
