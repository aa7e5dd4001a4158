import { PYTHON_WORD_RULE } from '../regex/character-set.ts';
import type { CharacterClassRule } from './pre-tokenizer.ts';
import type { Span } from './token-list.ts';

/** Python's `\w` without decimal digits, as gensim uses it. */
export const PYTHON_LETTER_RULE: CharacterClassRule = { member: /[\p{L}\p{Nl}\p{No}_]/u };

export const KERAS_NON_WHITESPACE_RULE: CharacterClassRule = { member: /[^\t-\r ]/u };

export const WORD_RULE: CharacterClassRule = {
  ...PYTHON_WORD_RULE,
  mark: /\p{M}|\u200c|\u200d/u,
  joiner: {
    character: /['’.]/,
    context: /['’](?<=\p{L}\p{M}{0,30}.)(?=\p{L})|\.(?=\p{Nd})(?<=\p{Nd}.)/uy,
  },
};

export const WORD_OR_SYMBOL_RULE: CharacterClassRule = {
  ...WORD_RULE,
  symbol: {
    character: /[\p{P}\p{S}]/u,
    // A flag emoji, or a symbol with its marks, skin tone modifier, tag characters and ZWJ sequence.
    extent: /\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|[\u{e0020}-\u{e007f}]|\u200d\p{Extended_Pictographic}){0,30}/uy,
  },
};

/** A regex class of Chinese and Japanese. The last four characters extend kana, but belong to the script Common. */
export const CJK_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ`;
/** A regex class of the scripts that are written without spaces between words. */
export const UNSPACED_SCRIPTS = String.raw`${CJK_SCRIPTS}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
export const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED_SCRIPTS}]`, 'u');
// `Intl.Segmenter` takes quadratic time, so a long phrase is segmented in chunks.
const MAX_CHUNK_LENGTH = 500;
const UNSPACED_CHUNK = new RegExp(
  String.raw`[${UNSPACED_SCRIPTS}][${UNSPACED_SCRIPTS}\p{M}\u200c\u200d]{0,${MAX_CHUNK_LENGTH}}`,
  'gu',
);

let segmenter: Intl.Segmenter | undefined;

/**
 * Segments scripts that are written without spaces, using the dictionaries of `Intl.Segmenter`. Returns `undefined` if
 * `preToken` contains no such script.
 */
export function splitUnspacedScripts(preToken: string): Span[] | undefined {
  if (!UNSPACED_CHARACTER.test(preToken)) return undefined;
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const spans: Span[] = [];
  let consumedOffset = 0;
  UNSPACED_CHUNK.lastIndex = 0;
  for (let chunk = UNSPACED_CHUNK.exec(preToken); chunk; chunk = UNSPACED_CHUNK.exec(preToken)) {
    if (chunk.index > consumedOffset) spans.push({ start: consumedOffset, end: chunk.index });
    const segments = segmenter.segment(chunk[0]);
    // Uses `containing`, because the iterator would clone the segmenter again.
    for (let segmentData = segments.containing(0), end = 0; segmentData; segmentData = segments.containing(end)) {
      end = segmentData.index + segmentData.segment.length;
      spans.push({ start: chunk.index + segmentData.index, end: chunk.index + end });
    }
    consumedOffset = UNSPACED_CHUNK.lastIndex;
    const lastSpan = spans[spans.length - 1];
    if (chunk[0].length > MAX_CHUNK_LENGTH && lastSpan.start > chunk.index) {
      // The chunk may end inside a word, so the next chunk starts at its last segment.
      spans.pop();
      consumedOffset = lastSpan.start;
      UNSPACED_CHUNK.lastIndex = consumedOffset;
    }
  }
  if (consumedOffset < preToken.length) spans.push({ start: consumedOffset, end: preToken.length });
  return spans;
}

// An underscore; an uppercase letter after a lowercase letter or a digit; or the last uppercase letter of an acronym
// that is followed by a lowercase letter.
const IDENTIFIER_BOUNDARY =
  /_|(?=\p{Lu})(?<=[\p{Ll}\p{N}]\p{M}{0,30})|(?=\p{Lu}\p{M}{0,30}\p{Ll})(?<=\p{Lu}\p{M}{0,30})/gu;

/** Splits `parseHTTPResponse` and `max_retry_count` into their words. */
export function splitIdentifier(preToken: string): Span[] {
  const spans: Span[] = [];
  for (const word of splitUnspacedScripts(preToken) ?? [{ start: 0, end: preToken.length }]) {
    let { start } = word;
    for (const boundary of preToken.slice(word.start, word.end).matchAll(IDENTIFIER_BOUNDARY)) {
      const end = word.start + boundary.index;
      if (end > start) spans.push({ start, end });
      start = end + boundary[0].length;
    }
    if (word.end > start) spans.push({ start, end: word.end });
  }
  return spans;
}
