import { getKeys } from './languages.ts';
import type { Recipe } from './schema.ts';

export type PresetName =
  | 'words'
  | 'characters'
  | 'whitespace'
  | 'words-and-punctuation'
  | 'code'
  | 'textbook'
  | 'scikit-learn'
  | 'keras'
  | 'gensim';

const DEFAULT_RECIPE: Recipe = {
  tokenizer: 'words',
  pattern: null,
  model: null,
  case: 'lower',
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
  maxLength: null,
  weight: 'tfidf',
  tf: 'log',
  idf: 'positive',
  logBase: 'e',
  norm: 'l2',
  labelEncoding: 'one-hot',
  labelOrder: null,
};

export const PRESETS: Record<PresetName, Recipe> = {
  words: DEFAULT_RECIPE,
  characters: { ...DEFAULT_RECIPE, tokenizer: 'characters', case: 'keep' },
  whitespace: { ...DEFAULT_RECIPE, tokenizer: 'whitespace', case: 'keep', order: 'first-seen', padding: true },
  'words-and-punctuation': { ...DEFAULT_RECIPE, tokenizer: 'words-and-punctuation', case: 'keep' },
  code: { ...DEFAULT_RECIPE, tokenizer: 'code' },
  textbook: { ...DEFAULT_RECIPE, tf: 'relative', idf: 'plain', logBase: '10', norm: 'none' },
  'scikit-learn': { ...DEFAULT_RECIPE, tokenizer: 'scikit-learn', tf: 'count', idf: 'smooth' },
  keras: {
    ...DEFAULT_RECIPE,
    tokenizer: 'keras',
    order: 'keras',
    padding: true,
    unknown: true,
    tf: 'count',
    idf: 'keras',
    norm: 'none',
  },
  gensim: { ...DEFAULT_RECIPE, tokenizer: 'gensim', order: 'gensim', tf: 'count', idf: 'plain', logBase: '2' },
};

/** Returns the fields whose values differ between two recipes. */
export function findDifferingFields(a: Recipe, b: Recipe): (keyof Recipe)[] {
  return getKeys({ ...a, ...b }).filter((field) => JSON.stringify(a[field]) !== JSON.stringify(b[field]));
}

/** Returns the preset that differs from `recipe` in the fewest fields, and those fields. */
export function findNearestPreset(recipe: Recipe): { preset: PresetName; changedFields: (keyof Recipe)[] } {
  return getKeys(PRESETS)
    .map((preset) => ({ preset, changedFields: findDifferingFields(recipe, PRESETS[preset]) }))
    .reduce((nearest, candidate) =>
      candidate.changedFields.length < nearest.changedFields.length ? candidate : nearest,
    );
}
