/** Controls, format characters, fillers and odd spaces. A space, a tab and a line break show as what they are. */
const HIDDEN = String.raw`(?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
/** The selector and the joiner within an emoji, which are part of what one sees. */
const IN_EMOJI = String.raw`(?<=\p{Extended_Pictographic})\ufe0f|(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d\p{Extended_Pictographic}`;
const SEPARATOR = new RegExp(`((?!${IN_EMOJI})${HIDDEN})`, 'u');

export type Piece = { text: string } | { codePoint: string };

/** Splits text at each character that is invisible or changes the direction of writing, and names that character. */
export function piecesOf(text: string): Piece[] {
  return text.split(SEPARATOR).flatMap((part, index): Piece[] => {
    if (index % 2 === 0) return part ? [{ text: part }] : [];
    return [{ codePoint: `U+${part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}` }];
  });
}
