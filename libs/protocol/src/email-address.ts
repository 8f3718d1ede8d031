/* An address as it is pasted from a mail program, a page, a spreadsheet or a sentence. */

const MAX_PASTED_LENGTH = 1000;
const MAX_LENGTH = 256;

const NAME = String.raw`(?![-.'*|\x60•·])[^\s\p{C}\p{Ps}\p{Pe}\p{Pi}\p{Pf}@"<>,;:\\]{1,64}`;
const LABEL = String.raw`[\p{L}\p{M}\p{N}_-]{1,63}`;
const ADDRESS = new RegExp(String.raw`^${NAME}@(?:${LABEL}(?:\.${LABEL})*(?<![-_])|\[[\w.:]+\])$`, 'u');

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const IN_BRACKETS = /[<([]([^<>()[\]@]+@[^<>()[\]@]+)[>)\]]/;
const EACH_ADDRESS = /[^\s<>()[\]",;:@]+@[^\s<>()[\]",;?]+/g;
/** `mailto:`, `To:` or `E-mail address:` before it, and a name in brackets or a link's query after it. */
const AROUND = /^[\p{L} -]{1,30}:(?: ?mailto:)?| \([^@()]*\)\W*$|(?<=@[^?]{1,255})\?\w+=.*$/gu;
const WITHIN_PUNCTUATION = /(?:[_+]|[^\s\p{P}<>`|])(?:.*[\p{L}\p{M}\p{N}])?/u;

const unwrapped = (text: string): string => {
  const bare = WITHIN_PUNCTUATION.exec(text.replace(AROUND, '').replace(/^_+(.*[^_])_+$/, '$1'))?.[0] ?? '';
  return bare.replace(/^mailto:/, '');
};

/**
 * The one address in a text, in lower case. Words beside it are dropped only where brackets or a colon set them apart:
 * `bo li@example.com` is refused, since `li@example.com` may be someone else's.
 */
export function readAddress(pasted: string): { address: string } | { problem: string } {
  const invalid = { problem: 'must be an email address, such as ana@example.com' };
  if (pasted.length > MAX_PASTED_LENGTH) return invalid;
  const plain = pasted.replace(INVISIBLE, '').normalize('NFKC').toLowerCase();
  const text = plain.replace(/[‘’]/g, "'").replaceAll('。', '.').replace(/\s+/g, ' ').trim();
  if (new Set(text.match(EACH_ADDRESS)?.map(unwrapped)).size > 1)
    return { problem: 'must be one email address, and this has several' };
  const address = ADDRESS.test(text) ? text : unwrapped(IN_BRACKETS.exec(text)?.[1] ?? text);
  return ADDRESS.test(address) && address.length <= MAX_LENGTH ? { address } : invalid;
}

/** The same for all ways to write one address. A browser's email field sends `müller.example` as `xn--mller-kva.example`. */
export function mailboxOf(typed: string): string {
  const read = readAddress(typed);
  if ('problem' in read) return typed.trim().toLowerCase();
  const [name, domain = ''] = read.address.split('@');
  const url = `http://${domain}`;
  return /[^ -~]/.test(domain) && URL.canParse(url) ? `${name}@${new URL(url).hostname}` : read.address;
}

/**
 * Those whose address is meant by what was typed. A stored address may have what was pasted along with it, and may
 * stand beside its clean twin, so the closest spelling wins.
 */
export function addressedBy<Item>(typed: string, items: Item[], addressOf: (item: Item) => string | null): Item[] {
  const read = readAddress(typed);
  for (const spelling of [typed.trim().toLowerCase(), ...('address' in read ? [read.address] : [])]) {
    const same = items.filter((item) => addressOf(item)?.toLowerCase() === spelling);
    if (same.length > 0) return same;
  }
  const mailbox = mailboxOf(typed);
  return items.filter((item) => {
    const address = addressOf(item);
    return address !== null && mailboxOf(address) === mailbox;
  });
}
