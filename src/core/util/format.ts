// Display formatting of numbers and terms, shared by the panel, the hover and the CLI.

/** Inserts thousands separators. Avoids `Intl`, whose initialization takes longer than a small CLI job. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** Formats `count` followed by `noun`, or by `pluralNoun` unless `count` is 1. */
export const formatPlural = (count: number, noun: string, pluralNoun = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : pluralNoun}`;

export function formatScore(score: number): string {
  if (Number.isInteger(score)) return formatCount(score);
  return Math.abs(score) < 0.001 ? score.toPrecision(3) : score.toFixed(4);
}

export function formatPercent(numerator: number, denominator: number): string {
  const percent = denominator === 0 ? 0 : (100 * numerator) / denominator;
  return `${Number(percent >= 1 ? percent.toFixed(1) : percent.toPrecision(2))}%`;
}

export function formatBytes(byteCount: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];
  const exponent = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, byteCount)) / 3));
  return `${Number((byteCount / 1000 ** exponent).toPrecision(3))} ${units[exponent]}`;
}

const WHITESPACE_SYMBOLS: Record<string, string> = { ' ': '␣', '\n': '↵', '\r': '␍', '\t': '⇥' };
// ZWJ and ZWNJ are escaped only at the start of a term: elsewhere they shape emoji and Persian or Indic letters.
const INVISIBLE_CHARACTER =
  /^ | $| (?= )|(?<= ) |(?![ \u200c\u200d])[\p{Z}\p{Cc}\p{Cf}\p{Cs}]|^(?:\u200c|\u200d|\p{VS})/gu;

/** Truncates `text` to `maxLength` UTF-16 code units plus an ellipsis, without splitting a surrogate pair. */
export function truncateText(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '')}…`;
}

/**
 * Formats `term` on one line: truncates it to `maxLength` and replaces invisible characters with symbols. The empty
 * string is the padding token, `[PAD]`.
 */
export function escapeInvisibleCharacters(term: string, maxLength = 80): string {
  if (term === '') return '[PAD]';
  const formatCodePoint = (character: string) => character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return truncateText(term, maxLength)
    .replace(INVISIBLE_CHARACTER, (character) => WHITESPACE_SYMBOLS[character] ?? `⟨U+${formatCodePoint(character)}⟩`)
    .replace(/^\p{M}/u, '◌$&');
}

export const COLOUR_COUNT = 6;

/** Hashes `term` to an index below `COLOUR_COUNT`, so its colour is stable when an edit changes its id. */
export function getColourIndex(term: string): number {
  let hash = term.length;
  for (let offset = 0; offset < Math.min(term.length, 16); offset++)
    hash = (hash * 31 + term.charCodeAt(offset)) % 1009;
  return hash % COLOUR_COUNT;
}

export const formatCharactersPerToken = (characterCount: number, tokenCount: number): string =>
  tokenCount === 0 ? '–' : (characterCount / tokenCount).toFixed(2);

export const formatUnknownRate = ({ tokenCount, unknownCount }: { tokenCount: number; unknownCount: number }): string =>
  formatPercent(unknownCount, tokenCount);
