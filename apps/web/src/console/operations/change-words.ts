import { type EventData, listOf, type SessionEvent } from '@app/protocol';

const rolesOf = (roles: string[]): string =>
  roles.length > 0 ? `the role${roles.length > 1 ? 's' : ''} ${listOf(roles)}` : 'no role';

function nameOf({ account: { name, email } }: EventData<'account.link_made'>): string {
  return email && email !== name ? `${name} (${email})` : name;
}

function accessChangeOf(data: EventData<'account.changed'>): string {
  const { from, to } = data;
  const gained = to.roles.filter((role) => !from.roles.includes(role));
  const lost = from.roles.filter((role) => !to.roles.includes(role));
  const parts = [
    from.disabled !== to.disabled && `${to.disabled ? 'disabled' : 'enabled'} ${nameOf(data)}`,
    gained.length > 0 && `gave ${nameOf(data)} ${rolesOf(gained)}`,
    lost.length > 0 && `took ${rolesOf(lost)} from ${nameOf(data)}`,
  ];
  return `${data.by?.name ?? 'The identity provider'} ${listOf(parts.filter((part) => part !== false))}`;
}

/** Who changed what of the holds, accounts, keys or lessons. */
export function changeOf({ type, data }: SessionEvent): string {
  switch (type) {
    case 'hold.put':
      return `${data.by.name} put ${data.tool} on hold`;
    case 'hold.lifted':
      return `${data.by.name} lifted the hold on ${data.tool}`;
    case 'account.created':
      return `${data.by ? `${data.by.name} invited ${nameOf(data)}` : `${nameOf(data)} got an account`}, with ${rolesOf(data.roles)}`;
    case 'account.changed':
      return accessChangeOf(data);
    case 'account.link_made':
      return `${data.by?.name} made a link that sets the password of ${nameOf(data)}`;
    case 'account.reset_asked':
      return `Someone asked for a mail that sets the password of ${nameOf(data)}`;
    case 'key.made':
      return `${data.by.name} made the key “${data.label}”, with ${rolesOf(data.roles)}`;
    case 'key.revoked':
      return `${data.by.name} revoked the key “${data.label}”`;
    case 'lessons.changed': {
      const version = data.version === null ? 'no lessons' : `version ${data.version}`;
      return data.cause === 'approved'
        ? `${data.by.name} approved ${version} of the lessons of ${data.agent}`
        : `${data.by.name} rolled ${data.agent} back to ${version}`;
    }
    default:
      return type;
  }
}
