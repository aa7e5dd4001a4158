// Which cached results a change of recipe invalidates.

import { getKeys } from './languages.ts';
import type { Recipe } from './schema.ts';

/**
 * The results that are derived from a recipe. The vocabulary depends on the tokenization; the weighting and the
 * sequences depend on the vocabulary; the labels depend on no other stage.
 */
export type RecipeStage = 'tokenization' | 'vocabulary' | 'weighting' | 'sequences' | 'labels';

/** The earliest stage that each field invalidates. */
export const STAGE_BY_FIELD: Record<keyof Recipe, RecipeStage> = {
  tokenizer: 'tokenization',
  pattern: 'tokenization',
  model: 'tokenization',
  case: 'tokenization',
  accents: 'tokenization',
  stopWords: 'tokenization',
  stemmer: 'tokenization',
  ngrams: 'tokenization',
  // The analyzer loads a fixed vocabulary, and interns its terms.
  vocabulary: 'tokenization',
  minDf: 'vocabulary',
  maxDf: 'vocabulary',
  maxTerms: 'vocabulary',
  order: 'vocabulary',
  padding: 'vocabulary',
  unknown: 'vocabulary',
  maxLength: 'sequences',
  weight: 'weighting',
  tf: 'weighting',
  idf: 'weighting',
  logBase: 'weighting',
  norm: 'weighting',
  labelEncoding: 'labels',
  labelOrder: 'labels',
};

export const getStageFields = (...stages: RecipeStage[]): (keyof Recipe)[] =>
  getKeys(STAGE_BY_FIELD).filter((field) => stages.includes(STAGE_BY_FIELD[field]));

/** Returns a string that is equal for two recipes if they produce the same result at `stage` from the same text. */
export function getCacheKey(recipe: Recipe, stage: 'tokenization' | 'vocabulary'): string {
  // With a binary `tf`, `maxTerms` ranks terms by document frequency instead of by count.
  const ranksByDocumentFrequency = stage === 'vocabulary' && recipe.maxTerms !== null && recipe.tf === 'binary';
  const values = getStageFields('tokenization', stage).map((field) => recipe[field]);
  return JSON.stringify([values, ranksByDocumentFrequency]);
}

export const hasSameTokenization = (a: Recipe, b: Recipe): boolean =>
  getCacheKey(a, 'tokenization') === getCacheKey(b, 'tokenization');
