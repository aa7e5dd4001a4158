import { getKeys } from '../recipe/languages.ts';
import { findDifferingFields, PRESETS } from '../recipe/presets.ts';
import type { Recipe } from '../recipe/schema.ts';
import { formatFormula, IDF_FORMULAS, TF_FORMULAS } from '../vectorization/formulas.ts';

/**
 * A recipe change under which a wrong answer may be correct. `phrase` completes the sentence "That is the answer …".
 */
export interface RecipeVariant {
  change: Partial<Recipe>;
  phrase: string;
}

const LOG_BASE_PHRASES = { e: 'the natural logarithm, ln', 2: 'log base 2', 10: 'log base 10' };
const NORM_PHRASES = { none: 'before the row is normalised', l1: 'with L1 normalisation', l2: 'with L2 normalisation' };
const ORDER_PHRASES = {
  'code-point': 'sorted order',
  'first-seen': 'order of first appearance',
  frequency: 'order of frequency',
};

/** Returns the variants that differ from `recipe`, with the most common mistakes first. */
export function listRecipeVariants(recipe: Recipe): RecipeVariant[] {
  const createVariants = <Field extends keyof Recipe>(
    field: Field,
    values: Recipe[Field][],
    formatPhrase: (value: Recipe[Field]) => string,
  ) => values.map((value): RecipeVariant => ({ change: { [field]: value }, phrase: formatPhrase(value) }));
  const presetVariants = (['textbook', 'scikit-learn', 'gensim', 'keras'] as const).map((name) => {
    const { tf, idf, logBase, norm } = PRESETS[name];
    return { change: { tf, idf, logBase, norm }, phrase: `with the ${name} formulas` };
  });
  return [
    ...createVariants('weight', ['count', 'binary'], (weight) =>
      weight === 'count' ? 'with counts' : 'for a binary bag',
    ),
    ...createVariants('logBase', getKeys(LOG_BASE_PHRASES), (base) => `with ${LOG_BASE_PHRASES[base]}`),
    ...createVariants('norm', getKeys(NORM_PHRASES), (norm) => NORM_PHRASES[norm]),
    ...createVariants(
      'tf',
      getKeys(TF_FORMULAS),
      (tf) => `with TF = ${formatFormula(TF_FORMULAS[tf], recipe.logBase)}`,
    ),
    ...createVariants('idf', getKeys(IDF_FORMULAS), (idf) =>
      idf === 'none' ? 'without the IDF' : `with IDF = ${formatFormula(IDF_FORMULAS[idf], recipe.logBase)}`,
    ),
    ...presetVariants,
    ...createVariants(
      'padding',
      [true, false],
      (isEnabled) => `${isEnabled ? 'with' : 'without'} index 0 kept for padding`,
    ),
    ...createVariants(
      'unknown',
      [true, false],
      (isEnabled) => `${isEnabled ? 'with' : 'without'} an index for unknown words`,
    ),
    ...createVariants(
      'order',
      getKeys(ORDER_PHRASES),
      (order) => `with the vocabulary in ${ORDER_PHRASES[order as keyof typeof ORDER_PHRASES]}`,
    ),
    ...createVariants('maxLength', [null], () => 'without a maximum length'),
    ...createVariants('case', ['keep', 'lower'], (mode) =>
      mode === 'keep' ? 'with capitals kept' : 'with everything in lower case',
    ),
    ...createVariants('vocabulary', [null], () => 'with a new vocabulary made from this text'),
    ...createVariants(
      'ngrams',
      [
        [1, 1],
        [2, 2],
        [1, 2],
      ],
      ([minSize, maxSize]) => (minSize === maxSize ? `with ${minSize}-grams alone` : 'with 1-grams and 2-grams'),
    ),
  ].filter(({ change }) => findDifferingFields({ ...recipe, ...change }, recipe).length > 0);
}
