type StringWidthModule = typeof import('string-width');

/** Printable Latin, Greek and Cyrillic characters, dashes and quotation marks: each takes one cell. */
const SINGLE_CELL_TEXT = /^[ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027]*$/;
/** Characters that can form a grapheme cluster with their neighbours. */
const CLUSTER_CHARACTER = /[\p{M}\p{Cf}\p{Emoji_Modifier}\p{RI}\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\uff9e\uff9f]/u;

const widthByCharacter = new Map<string, number>();

// A bundled `require` is synchronous and lazy. Loading the library takes about 35 ms, which most runs do not need.
const measureWidth = (text: string) => (require('string-width') as StringWidthModule).default(text);

/**
 * Returns the width of `text` in terminal cells. string-width segments its input into graphemes, which is slow, so text
 * without clusters is measured from cached character widths.
 */
export function getDisplayWidth(text: string): number {
  if (SINGLE_CELL_TEXT.test(text)) return text.length;
  if (CLUSTER_CHARACTER.test(text)) return measureWidth(text);
  let width = 0;
  for (const character of text) width += widthByCharacter.getOrInsertComputed(character, measureWidth);
  return width;
}
