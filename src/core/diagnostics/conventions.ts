// Libraries define TF-IDF differently. This module lists the groups of recipe fields in which they differ.

import { getKeys } from '../recipe/languages.ts';
import { findDifferingFields, PRESETS } from '../recipe/presets.ts';
import type { Recipe } from '../recipe/schema.ts';
import { TOKENIZERS } from '../recipe/tokenizers.ts';

/** `recipe` is the active recipe; the other keys are preset names. */
export const CONVENTION_LABELS = {
  recipe: 'This recipe',
  textbook: 'Textbook',
  'scikit-learn': 'scikit-learn',
  gensim: 'gensim',
  keras: 'Keras',
};
export type ConventionName = keyof typeof CONVENTION_LABELS;

const LOG_BASE_LABELS = { e: 'Natural log', 2: 'Log to base 2', 10: 'Log to base 10' };
const TF_LABELS = {
  count: 'Raw count',
  binary: 'Presence, not count',
  log: 'Log of the count',
  relative: 'Count over length',
};
const IDF_LABELS = {
  none: 'No IDF',
  plain: 'Plain IDF',
  positive: 'IDF with N + 1',
  'plus-one': 'IDF + 1',
  smooth: 'Smoothing and +1',
  keras: 'Keras’s IDF',
};
const NORM_LABELS = { none: 'No norm', l1: 'L1 norm', l2: 'L2 norm' };

interface RecipeFieldGroup {
  fields: (keyof Recipe)[];
  getLabel(recipe: Recipe): string;
  /** The factor of the score that these fields affect. Absent if they affect which terms are counted. */
  factor?: 'TF' | 'IDF' | 'norm';
}

const WEIGHTING_GROUPS: RecipeFieldGroup[] = [
  { fields: ['logBase'], getLabel: ({ logBase }) => LOG_BASE_LABELS[logBase], factor: 'IDF' },
  { fields: ['tf'], getLabel: ({ tf }) => TF_LABELS[tf], factor: 'TF' },
  { fields: ['idf'], getLabel: ({ idf }) => IDF_LABELS[idf], factor: 'IDF' },
  { fields: ['norm'], getLabel: ({ norm }) => NORM_LABELS[norm], factor: 'norm' },
];

const TERM_GROUPS: RecipeFieldGroup[] = [
  {
    fields: ['tokenizer', 'pattern', 'model'],
    getLabel: ({ tokenizer }) => `Tokenizer “${TOKENIZERS[tokenizer].label}”`,
  },
  { fields: ['case'], getLabel: (recipe) => (recipe.case === 'lower' ? 'Lower case' : 'Case kept') },
  { fields: ['accents'], getLabel: ({ accents }) => (accents === 'keep' ? 'Accents kept' : 'Accents removed') },
  {
    fields: ['stopWords'],
    getLabel: ({ stopWords }) => (stopWords === 'none' ? 'Stop words kept' : 'Stop words dropped'),
  },
  { fields: ['stemmer'], getLabel: ({ stemmer }) => (stemmer === 'none' ? 'No stemming' : 'Stemming') },
  {
    fields: ['ngrams'],
    getLabel: ({ ngrams }) => (ngrams[1] === 1 ? 'Single tokens' : `N-grams of ${ngrams.join(' to ')}`),
  },
  { fields: ['minDf', 'maxDf'], getLabel: () => 'Other thresholds' },
  { fields: ['maxTerms', 'order'], getLabel: ({ maxTerms }) => (maxTerms === null ? 'No cap' : 'A cap on the terms') },
  { fields: ['unknown', 'padding'], getLabel: ({ unknown }) => (unknown ? 'An unknown slot' : 'No unknown slot') },
];

const FIXED_VOCABULARY_GROUP: RecipeFieldGroup = {
  fields: ['vocabulary'],
  getLabel: ({ vocabulary }) => (vocabulary ? 'Fixed vocabulary' : 'Learnt vocabulary'),
};

export interface RecipeDiffStep extends Pick<RecipeFieldGroup, 'factor'> {
  label: string;
  recipe: Recipe;
}

const pickFields = (recipe: Recipe, fields: (keyof Recipe)[]): Partial<Recipe> =>
  Object.fromEntries(fields.map((field) => [field, recipe[field]]));

/** Returns `baseRecipe` with the weighting fields of `weightingRecipe`. */
export const applyWeighting = (weightingRecipe: Recipe, baseRecipe: Recipe): Recipe => ({
  ...baseRecipe,
  ...pickFields(
    weightingRecipe,
    WEIGHTING_GROUPS.flatMap(({ fields }) => fields),
  ),
});

/** Returns a short label for each weighting field of `recipe`, joined in one line. */
export const describeWeighting = (recipe: Recipe): string =>
  WEIGHTING_GROUPS.map(({ getLabel }) => getLabel(recipe)).join(' · ');

/** Returns the number of weighting fields in which `recipe` differs from the nearest preset convention. */
export const computePresetDistance = (recipe: Recipe): number =>
  Math.min(
    ...getKeys(CONVENTION_LABELS).map((name) =>
      name === 'recipe' ? Infinity : findDifferingFields(recipe, applyWeighting(PRESETS[name], recipe)).length,
    ),
  );

/** Returns the intermediate recipes between `from` and `to`. Each step changes one field group. */
export function computeRecipeDiffSteps(from: Recipe, to: Recipe): RecipeDiffStep[] {
  // Character and subword tokenizers conflict with the word-level fields, so those fields change in a single step.
  const areWordTokenizers = [from, to].every(({ tokenizer }) => TOKENIZERS[tokenizer].unit === 'word');
  // A fixed vocabulary is valid only for the tokenization that produced it, so it is removed first and added last. It
  // overrides `minDf`, `maxDf` and `maxTerms`, so these change with it; otherwise they would apply for one step.
  const removalGroup: RecipeFieldGroup = {
    ...FIXED_VOCABULARY_GROUP,
    fields: ['vocabulary', 'minDf', 'maxDf', 'maxTerms'],
  };
  const orderedGroups = from.vocabulary ? [removalGroup, ...TERM_GROUPS] : [...TERM_GROUPS, FIXED_VOCABULARY_GROUP];
  const termGroups = areWordTokenizers
    ? orderedGroups
    : [{ ...TERM_GROUPS[0], fields: orderedGroups.flatMap(({ fields }) => fields) }];
  const changedFields = findDifferingFields(from, to);
  let recipe = from;
  return [...WEIGHTING_GROUPS, ...termGroups]
    .filter(({ fields }) => fields.some((field) => changedFields.includes(field)))
    .map(({ fields, getLabel, factor }) => {
      recipe = { ...recipe, ...pickFields(to, fields) };
      return { label: getLabel(to), factor, recipe };
    });
}
