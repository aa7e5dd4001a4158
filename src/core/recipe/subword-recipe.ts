import { PRESETS } from './presets.ts';
import type { Recipe } from './schema.ts';

/** The recipe fields that a subword tokenizer does not use, with their required values. */
const SUBWORD_FIXED_FIELDS = {
  pattern: null,
  case: 'keep',
  accents: 'keep',
  stopWords: 'none',
  stemmer: 'none',
  ngrams: [1, 1],
  minDf: { count: 1 },
  maxDf: { proportion: 1 },
  maxTerms: null,
  vocabulary: null,
  order: 'code-point',
  padding: false,
  unknown: false,
} satisfies Partial<Recipe>;

/** Returns the field overrides that switch a recipe to the subword tokenizer `tokenizerName`. */
export const createSubwordOverrides = (tokenizerName: string): Partial<Recipe> => ({
  ...SUBWORD_FIXED_FIELDS,
  tokenizer: 'model',
  model: tokenizerName,
});

/** Returns a message for the first field of `recipe` that differs from `SUBWORD_FIXED_FIELDS`. */
export function findSubwordConflict(recipe: Recipe): string | undefined {
  const [field, requiredValue] =
    Object.entries(SUBWORD_FIXED_FIELDS).find(
      ([name, value]) => JSON.stringify(recipe[name as keyof Recipe]) !== JSON.stringify(value),
    ) ?? [];
  return (
    field &&
    `"${field}" cannot be changed when "tokenizer" is "model"; omit it or set it to ${JSON.stringify(requiredValue)}`
  );
}

/** Returns the recipe for the subword tokenizer `tokenizerName`, with the default weighting. */
export const createSubwordRecipe = (tokenizerName: string): Recipe => ({
  ...PRESETS.words,
  ...createSubwordOverrides(tokenizerName),
});
