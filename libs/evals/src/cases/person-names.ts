/* Tells a person's name from the English word that is spelt like it. In doubt it takes the word for the name. */

const MONTHS = 'jan january march april may june july august';

const ALSO_WORDS = new Set(
  `${MONTHS} will bill mark grant chase rob pat sue drew don art max ray jack frank rich chip pay price cash
  hope faith grace joy dawn summer autumn winter spring rose lily ivy amber ruby crystal penny sunny sandy rusty
  guy miles page lane hall hill park wood stone field bell ball case rice day week love good best long short little
  small young old new early late free sharp swift white black brown green gray grey blue gold silver king cook baker
  fox wolf bird north south east west street church bank banks post ward said can do so an he no me you to on in go my
  man son sun song`.split(/\s+/),
);

/** Titles, and the small words between a name's parts. */
const NOBODYS =
  /^(mr|mrs|ms|mx|miss|dr|prof|sir|jr|sr|ii|iii|de|del|della|di|da|dos|du|la|le|van|von|der|den|bin|al|el|and|the|of)$/i;

/** Who acts, where a key such as `sender` might also have named a person. */
const ROLES =
  /^(customer|user|agent|assistant|system|staff|support|admin|guest|self|me|none|unknown|other|adult|child|yes|no)$/i;

const ADDRESSED = /\b(thanks|thank you|hi|hello|hey|dear|regards|mr|mrs|ms|dr|name is|i am|i['’]m|this is)[.,]? +$/i;
const SENTENCE_START = /(^|[.!?:\n"“(*•-]|\\n)\s*$/;
const OBJECT_FOLLOWS =
  /^ +(I|you|we|they|he|she|it|me|us|him|her|them|the|a|an|my|your|our|their|his|this|that|these|those|there|be|do|not|as|all)\b/i;
const DATE_BEFORE =
  /(\d(st|nd|rd|th|\.)?|\b(in|of|since|before|after|this|until|till|during|last|next|early|late|mid))[ -]$/i;
const DATE_AFTER =
  /^\.? (\d|(to|or|and|until) (June|July|August|September|October|November|December|January|February|March|April|May)\b)/;
const CONTEXT = 24;

export const isAlsoWord = (part: string): boolean => ALSO_WORDS.has(part.toLowerCase());

/** The parts of a name that would identify its bearer when they stand alone. */
export function partsOfName(name: string): string[] {
  const words = name.split(/\s+/).filter((word) => !word.includes('@'));
  return words
    .flatMap((word) => word.split(/[,./()"“”-]/))
    .filter((part) => part.length > 1 && /\p{L}/u.test(part) && !NOBODYS.test(part) && !ROLES.test(part));
}

/** `Marta`, `Marta de Vries` and `marta kowalska` do. `cus_81`, `billing`, `Agent` and `Sorry for the delay` do not. */
export function looksLikeName(text: string): boolean {
  const parts = partsOfName(text);
  const isLettered = /^[\p{L}\p{M}\s.,/'’-]+$/u.test(text) && parts.length > 0 && parts.length <= 6;
  return isLettered && (!parts.some((part) => /^\p{Ll}/u.test(part)) || /^\p{Ll}+ \p{Ll}+$/u.test(text));
}

/** For a word that `isAlsoWord`, at its place in a text. */
export function isUsedAsName(word: string, at: number, text: string): boolean {
  const end = at + word.length;
  const [before, after] = [text.slice(Math.max(0, at - CONTEXT), at), text.slice(end, end + CONTEXT)];
  const isWhole = text.trim() === word || (before.endsWith('"') && /^\\?"/.test(after));
  if (isWhole || before.endsWith('_') || after.startsWith('_')) return true;
  if (MONTHS.split(' ').includes(word.toLowerCase()) && (DATE_BEFORE.test(before) || DATE_AFTER.test(after)))
    return false;
  if (!/^\p{Lu}\p{Ll}/u.test(word)) return ADDRESSED.test(before) && /^ *([.,!?\n]|$)/.test(after);
  return ADDRESSED.test(before) || !(SENTENCE_START.test(before) && OBJECT_FOLLOWS.test(after));
}
