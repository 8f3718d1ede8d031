const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/* All are without their case and their separators, and also count as the last words of a key, as in `shipping_address`. */

const NAME_KEYS = setOf(`firstname lastname fullname givenname familyname middlename surname forename maidenname
  legalname preferredname nickname username nameoncard`);

const OTHER_KEYS = setOf(`address address1 address2 addressline1 addressline2 street zip zipcode postcode
  postalcode dob dateofbirth birthdate birthday email phone phonenumber mobile ssn passport passportnumber iban
  accountnumber password ip`);

const PEOPLE = setOf(`customer user client person people contact recipient sender receiver addressee passenger traveler
  traveller guest patient member subscriber owner holder cardholder accountholder policyholder beneficiary payee payer
  buyer purchaser employee applicant tenant driver student attendee caller requester spouse guardian signedby shipto
  billto`);

/** These hold a person's `name`, but their own text, such as `Express`, is none. */
const PLACES_OF_PEOPLE = setOf('billing profile');

/** Each ending of a key is tried, which takes the square of its length. */
const MAX_WORDS_IN_KEY = 16;

/**
 * `own_name`: the object is a person, as with `first_name`. `name`: it only names one, as an order does with `passenger_name`.
 * `person`: the text may be a name, or else an id or a role. `about_person`: it holds a person's details.
 */
export type KeyKind = 'own_name' | 'name' | 'personal' | 'person' | 'about_person';

export const isName = (kind: KeyKind | undefined): boolean => kind === 'own_name' || kind === 'name';

const plain = (key: string): string => key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function endingsOf(key: string): string[] {
  const words = key.split(/[^\p{L}\p{N}]+|(?<!\p{Lu})(?=\p{Lu})|(?=\p{Lu}\p{Ll})/u).slice(-MAX_WORDS_IN_KEY);
  return words.map((_word, index) => plain(words.slice(index).join('')));
}

const isPerson = (word: string): boolean => PEOPLE.has(word.replace(/s$|\d+$/, ''));

/** A bare `name` is as often a product's, so it counts only among a person's details. */
export const isBareName = (key: string): boolean => /^(names?|displayname)$/.test(plain(key));

/** Inside a name that is an object. */
export const isPartOfName = (key: string): boolean => /^(first|middle|last|given|family|full)$/.test(plain(key));

/** Says what a key holds. `moreKeys` are personal too. */
export function keyReader(moreKeys: string[]): (key: string) => KeyKind | undefined {
  const personal = new Set([...OTHER_KEYS, ...moreKeys.map(plain)]);
  return (key) => {
    const endings = endingsOf(key);
    const isNameOfPerson = (ending: string): boolean => {
      const [, owner] = /^(.+?)(?:display)?names?$/.exec(ending) ?? [];
      return owner !== undefined && (isPerson(owner) || PLACES_OF_PEOPLE.has(owner));
    };
    if (endings.some((ending) => NAME_KEYS.has(ending))) return 'own_name';
    if (endings.some(isNameOfPerson)) return 'name';
    if (endings.some((ending) => personal.has(ending))) return 'personal';
    if (endings.some(isPerson)) return 'person';
    const holdsDetails = (ending: string): boolean =>
      PLACES_OF_PEOPLE.has(ending) || isPerson(ending.replace(/(details|info|data)$/, ''));
    return endings.some(holdsDetails) ? 'about_person' : undefined;
  };
}
