import type { Recipe } from '../recipe/schema.ts';
import type { FixedVocabulary } from '../tokenization/fixed-vocabulary.ts';
import { findDuplicate } from '../util/arrays.ts';
import { UserError } from '../util/errors.ts';
import { escapeInvisibleCharacters } from '../util/format.ts';

export const PADDING_TERM = '';
export const UNKNOWN_TERM = '[UNK]';
/** The names that other tools use for these special tokens. */
const PADDING_TERM_REGEX = /^(?:|\[pad\]|<pad>)$/i;
export const UNKNOWN_TERM_REGEX = /^(?:\[unk\]|<unk>|<oov>)$/i;

/** The positions of the recipe's special tokens relative to the terms of a fixed vocabulary. */
export interface SpecialTokenLayout {
  /** The number of leading entries of `terms` that are special tokens. */
  leadingCount: number;
  /**
   * The index of the unknown token in `terms`, unless it is a leading entry. `terms.length` means that it is appended.
   */
  unknownIndex?: number;
}

export function computeSpecialTokenLayout(
  fixed: FixedVocabulary | undefined,
  { padding, unknown }: Recipe,
): SpecialTokenLayout {
  if (!fixed?.includesSpecialTokens) return { leadingCount: 0 };
  const { terms } = fixed;
  const leadingCount = padding && PADDING_TERM_REGEX.test(terms[0]) ? 1 : 0;
  if (!unknown) return { leadingCount };
  if (terms[leadingCount] === UNKNOWN_TERM) return { leadingCount: leadingCount + 1 };
  // In a frozen vocabulary, "<unk>" is an ordinary corpus term; only `UNKNOWN_TERM` is the special token.
  const matchIndex = fixed.recipe
    ? terms.indexOf(UNKNOWN_TERM)
    : terms.findIndex((term) => UNKNOWN_TERM_REGEX.test(term));
  return { leadingCount, unknownIndex: matchIndex < 0 ? terms.length : matchIndex };
}

/**
 * Returns `terms`, or throws if it is empty or has a duplicate. The caller prefixes the error message with the name of
 * the file or argument.
 */
export function validateTerms(terms: string[]): string[] {
  if (terms.length === 0) throw new UserError('INVALID_VOCABULARY', 'has no terms');
  const duplicate = findDuplicate(terms);
  if (duplicate !== undefined)
    throw new UserError('INVALID_VOCABULARY', `has the term “${escapeInvisibleCharacters(duplicate)}” twice`);
  return terms;
}

/** Returns the terms of `entries` in id order, checked by `validateTerms`. The ids must be consecutive from 0. */
export function sortTermsById(entries: (readonly [string, number])[]): string[] {
  const sorted = entries.toSorted(([, a], [, b]) => a - b);
  const mismatchIndex = sorted.findIndex(([, id], index) => id !== index);
  if (mismatchIndex < 0) return validateTerms(sorted.map(([term]) => term));
  const isDuplicateId = mismatchIndex > 0 && sorted[mismatchIndex][1] === mismatchIndex - 1;
  throw new UserError(
    'INVALID_VOCABULARY',
    isDuplicateId ? `has two terms with the id ${mismatchIndex - 1}` : `has no term with the id ${mismatchIndex}`,
  );
}
