// Per-token normalization, for the built-in tokenizers. Library tokenizers normalize the whole text instead.

import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer } from '../recipe/tokenizers.ts';

const NON_ASCII = /[^\p{ASCII}]/u;
const NON_ASCII_GLOBAL = /[^\p{ASCII}]/gu;
// The diacritics of Latin, Greek and Cyrillic, and the optional vowel points of Hebrew and Arabic. Other marks, such as
// Devanagari vowel signs, distinguish words and are kept.
const ACCENT = /(?=\p{M})(?:[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\u1ab0-\u1ace]|[\u1dc0-\u1dff])/gu;
const MARK_CHUNK = /\p{M}{30}(?=\p{M})/gu;

/** `String.normalize` takes quadratic time on consecutive combining marks, so this passes it at most 30 at a time. */
export function toNormalForm(text: string, form: 'NFC' | 'NFD' | 'NFKD'): string {
  if (text.length <= 30) return text.normalize(form);
  let result = '';
  let copiedOffset = 0;
  for (const marks of text.matchAll(MARK_CHUNK)) {
    const end = marks.index + marks[0].length;
    result += text.slice(copiedOffset, end).normalize(form);
    copiedOffset = end;
  }
  return result + text.slice(copiedOffset).normalize(form);
}

export const toAscii = (text: string): string => toNormalForm(text, 'NFKD').replace(NON_ASCII_GLOBAL, '');

/** `String.toLowerCase` maps İ to two code points, which would make "İzmir" and "izmir" different terms. */
export const toLowerCase = (text: string): string => text.replaceAll('İ', 'i').toLowerCase();

export function createTokenNormalizer(recipe: Recipe): (tokenText: string) => string {
  const { preservesCodePoints } = getTokenizer(recipe);
  return (tokenText) => {
    if (!NON_ASCII.test(tokenText)) return recipe.case === 'lower' ? tokenText.toLowerCase() : tokenText;
    let term = preservesCodePoints ? tokenText : toNormalForm(tokenText, 'NFC').replaceAll('’', "'");
    if (recipe.case === 'lower') term = toLowerCase(term);
    if (recipe.accents === 'strip') term = toNormalForm(toNormalForm(term, 'NFD').replace(ACCENT, ''), 'NFC');
    return recipe.accents === 'ascii' ? toAscii(term) : term;
  };
}
