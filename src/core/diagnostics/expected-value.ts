// Identifies the weighting convention that produces a score which the user computed.

import { getKeys } from '../recipe/languages.ts';
import type { Recipe } from '../recipe/schema.ts';
import { UserError } from '../util/errors.ts';
import { truncateText } from '../util/format.ts';
import { IDF_FORMULAS, LOG_NAMES, TF_FORMULAS } from '../vectorization/formulas.ts';

/** Returns a predicate for the values that equal `input` when rounded or truncated to its number of decimal places. */
export function createValueMatcher(input: string): (value: number) => boolean {
  const normalizedInput = input.trim().replace(',', '.');
  const [, decimals = '', exponent = '0'] =
    /^(?=\.?\d)\d*(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i.exec(normalizedInput) ?? throwInvalidNumber(input);
  const expected = Number(normalizedInput);
  // An integer is treated as exact. The relative tolerance of 1e-7 allows for Keras, which computes in float32.
  const lastDigitUnit = decimals === '' && exponent === '0' ? 0 : 10 ** (Number(exponent) - decimals.length);
  const tolerance = expected * 1e-7;
  return (value) => value >= expected - lastDigitUnit / 2 - tolerance && value <= expected + lastDigitUnit + tolerance;
}

function throwInvalidNumber(input: string): never {
  throw new UserError(
    'INVALID_NUMBER',
    `Your value “${truncateText(input, 40)}” is not a number. Enter one such as 0.2007.`,
  );
}

/** Yields `recipe` with every combination of `tf`, `idf`, `logBase` and `norm`. */
export function* enumerateWeightings(recipe: Recipe): Generator<Recipe> {
  for (const norm of ['none', 'l2', 'l1'] as const)
    for (const tf of getKeys(TF_FORMULAS))
      for (const idf of getKeys(IDF_FORMULAS))
        for (const logBase of getKeys(LOG_NAMES)) yield { ...recipe, tf, idf, logBase, norm };
}
