// The normalizers that scikit-learn, Keras and gensim apply to the whole text before tokenization.

import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer } from '../recipe/tokenizers.ts';
import { PYTHON_WHITESPACE_CLASS } from '../regex/character-set.ts';
import { findPartitionPoint } from '../util/arrays.ts';
import { getCodePoint, getUtf16Length } from '../util/unicode.ts';
import type { Span } from './token-list.ts';
import { toAscii, toNormalForm } from './token-normalizers.ts';

const NON_ASCII_SEQUENCE = /\p{ASCII}\p{M}{1,30}|[^\p{ASCII}]\p{M}{0,30}/gu;

function createReplaceNormalizer(editPattern: RegExp, replacement: string): Normalizer {
  return { editPattern, normalize: (text) => text.replace(editPattern, replacement) };
}

/** Applies `transform` to each match of `NON_ASCII_SEQUENCE`: a base character together with its combining marks. */
function createCharacterNormalizer(transform: (character: string) => string): Normalizer {
  const cache = new Map<string, string>();
  const transformCached = (character: string) => {
    const result = cache.get(character) ?? transform(character);
    if (cache.size < 100_000) cache.set(character, result);
    return result;
  };
  return { editPattern: NON_ASCII_SEQUENCE, normalize: (text) => text.replace(NON_ASCII_SEQUENCE, transformCached) };
}

/** Applies a context-independent `transform` to each non-ASCII code point. An unchanged one costs a single lookup. */
function createCodePointNormalizer(transform: (character: string) => string): Normalizer {
  const isUnchanged = new Uint8Array(0x10000).fill(1, 0, 0x80);
  const cache = new Map<number, string>();
  const normalizeText = (text: string) => {
    let result = '';
    let copiedOffset = 0;
    for (let offset = 0; offset < text.length; offset++) {
      if (isUnchanged[text.charCodeAt(offset)]) continue;
      const codePoint = getCodePoint(text, offset);
      const replacement = cache.get(codePoint) ?? transform(String.fromCodePoint(codePoint));
      cache.set(codePoint, replacement);
      if (codePoint < 0xd800 && replacement === text[offset]) isUnchanged[codePoint] = 1;
      result += text.slice(copiedOffset, offset) + replacement;
      offset += getUtf16Length(codePoint) - 1;
      copiedOffset = offset + 1;
    }
    return result + text.slice(copiedOffset);
  };
  return { editPattern: NON_ASCII_SEQUENCE, normalize: normalizeText };
}

// JavaScript does not expose the canonical combining class. U+0345 alone has the highest class, so NFD reorders every
// other mark with a non-zero class before it.
const hasCombiningClass = (mark: string) => mark === '\u0345' || `\u0345${mark}`.normalize('NFD')[0] !== '\u0345';

const LOWERCASE_NORMALIZER: Normalizer = { editPattern: /İ/g, normalize: (text) => text.toLowerCase() };
const ASCII_LOWERCASE_NORMALIZER: Normalizer = {
  normalize: (text) => text.replace(/\p{ASCII}{1,10000}/gu, (ascii) => ascii.toLowerCase()),
};
const ASCII_NORMALIZER = createCodePointNormalizer(toAscii);
const COMBINING_MARK_REMOVER = createCodePointNormalizer((character) =>
  character.normalize('NFKD').replace(/\p{M}/gu, (mark) => (hasCombiningClass(mark) ? '' : mark)),
);
const NONSPACING_MARK_REMOVER = createCharacterNormalizer((character) =>
  toNormalForm(character.normalize('NFD').replace(/\p{Mn}/gu, ''), 'NFC'),
);
const ASCII_PUNCTUATION_REMOVER = createReplaceNormalizer(/[!-/:-@[-`{-~]+/g, '');
const WHITESPACE_NORMALIZER = createReplaceNormalizer(new RegExp(`[${PYTHON_WHITESPACE_CLASS}]{2,}`, 'g'), ' ');

/** Returns the whole-text normalizers of `recipe` in application order. Only library tokenizers have any. */
export function getTextNormalizers(recipe: Recipe): Normalizer[] {
  const { library, removesPunctuation, collapsesWhitespace } = getTokenizer(recipe);
  const normalizers: Normalizer[] = [];
  if (!library) return normalizers;
  if (recipe.case === 'lower')
    normalizers.push(library === 'keras' ? ASCII_LOWERCASE_NORMALIZER : LOWERCASE_NORMALIZER);
  if (recipe.accents === 'strip')
    normalizers.push(library === 'gensim' ? NONSPACING_MARK_REMOVER : COMBINING_MARK_REMOVER);
  if (recipe.accents === 'ascii') normalizers.push(ASCII_NORMALIZER);
  if (removesPunctuation) normalizers.push(ASCII_PUNCTUATION_REMOVER);
  if (collapsesWhitespace) normalizers.push(WHITESPACE_NORMALIZER);
  return normalizers;
}

/** A transformation of the whole text, applied before tokenization. */
export interface Normalizer {
  normalize(text: string): string;
  /** Matches every substring whose length may change. `normalize(match)` must have the length of its replacement. */
  editPattern?: RegExp;
}

/** Maps offsets in a normalized text to the original text. Stores only the edits that change the length. */
export class OffsetMap {
  private readonly edits: { original: Span; normalized: Span }[] = [];

  constructor(originalText: string, normalizer: Normalizer) {
    let shift = 0;
    for (const { 0: match, index } of normalizer.editPattern ? originalText.matchAll(normalizer.editPattern) : []) {
      const { length } = normalizer.normalize(match);
      if (length === match.length) continue;
      this.edits.push({
        original: { start: index, end: index + match.length },
        normalized: { start: index + shift, end: index + shift + length },
      });
      shift += length - match.length;
    }
  }

  get isIdentity(): boolean {
    return this.edits.length === 0;
  }

  /** Maps a token's start offset. The span excludes text deleted before it, and covers all of an expanded character. */
  mapStart(offset: number): number {
    const edit =
      this.edits[findPartitionPoint(this.edits.length, (index) => this.edits[index].normalized.start <= offset) - 1];
    if (!edit) return offset;
    return offset < edit.normalized.end ? edit.original.start : edit.original.end + offset - edit.normalized.end;
  }

  mapEnd(offset: number): number {
    const edit =
      this.edits[findPartitionPoint(this.edits.length, (index) => this.edits[index].normalized.start < offset) - 1];
    return edit ? edit.original.end + Math.max(0, offset - edit.normalized.end) : offset;
  }
}
