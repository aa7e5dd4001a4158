import * as z from 'zod';
import { findPatternError } from '../regex/compiler.ts';
import { findDuplicate } from '../util/arrays.ts';
import type { ErrorCode } from '../util/error-codes.ts';
import { UserError } from '../util/errors.ts';
import { escapeInvisibleCharacters, truncateText } from '../util/format.ts';
import { LIMITS } from '../util/limits.ts';
import { getKeys, STEMMERS, STOP_WORD_LISTS } from './languages.ts';
import { PRESETS } from './presets.ts';
import { createSubwordOverrides, findSubwordConflict } from './subword-recipe.ts';
import { isSubwordRecipe, TOKENIZERS } from './tokenizers.ts';

const positiveIntegerSchema = z.int().min(1);
const ngramSizeSchema = positiveIntegerSchema.max(LIMITS.maxNgramSize);
const thresholdSchema = z.union(
  [z.strictObject({ count: z.int().min(0) }), z.strictObject({ proportion: z.number().min(0).max(1) })],
  'expected {"count": a whole number} or {"proportion": 0 to 1}',
);

const recipeSchema = z.strictObject({
  tokenizer: z.enum(getKeys(TOKENIZERS)).describe('How the text is split into tokens.'),
  pattern: z.string().nullable().describe('For the tokenizer "pattern": a regular expression in Python’s syntax.'),
  model: z
    .string()
    .min(1)
    .nullable()
    .describe('For the tokenizer "model": an encoding, a checkpoint or a tokenizer.json.'),
  case: z.enum(['keep', 'lower']),
  accents: z.enum(['keep', 'strip', 'ascii']).describe('"ascii" also deletes whatever has no ASCII form.'),
  stopWords: z
    .union(
      [z.enum(['none', 'scikit-learn', ...getKeys(STOP_WORD_LISTS)]), z.array(z.string())],
      'expected "none", a language such as "english", or a list of words',
    )
    .describe('Words to drop: a language, "scikit-learn" for its English list, or your own list.'),
  stemmer: z.enum(['none', ...getKeys(STEMMERS)]),
  ngrams: z.tuple([ngramSizeSchema, ngramSizeSchema]).describe('The shortest and the longest n-gram.'),
  minDf: thresholdSchema.describe('Drop terms that occur in fewer documents than this.'),
  maxDf: thresholdSchema.describe('Drop terms that occur in more documents than this.'),
  maxTerms: positiveIntegerSchema.nullable().describe('Keep only this many of the most frequent terms.'),
  vocabulary: z
    .union([z.null(), z.array(z.string()), z.strictObject({ file: z.string() })])
    .describe('Fixed columns: a list of terms, or a vocabulary file.'),
  order: z.enum(['code-point', 'first-seen', 'frequency', 'keras', 'gensim']).describe('The order of the indices.'),
  padding: z.boolean().describe('Reserve index 0 for padding.'),
  unknown: z.boolean().describe('Reserve an index for tokens that are not in the vocabulary.'),
  maxLength: positiveIntegerSchema
    .nullable()
    .describe('Cut each sequence of ids to this length, and pad batches to it.'),
  weight: z.enum(['binary', 'count', 'tf', 'tfidf']).describe('What the document-term matrix holds.'),
  tf: z.enum(['count', 'binary', 'log', 'relative']),
  idf: z.enum(['none', 'plain', 'positive', 'plus-one', 'smooth', 'keras']),
  logBase: z.enum(['e', '2', '10']),
  norm: z.enum(['none', 'l1', 'l2']),
  labelEncoding: z.enum(['one-hot', 'rank']).describe('"one-hot" for nominal labels, "rank" for ordinal ones.'),
  labelOrder: z
    .array(z.string().min(1))
    .nullable()
    .describe('The labels in a fixed order. Without it they are sorted.'),
});

/** The configuration of the pipeline from text to numbers. Plain data, shared by presets, settings and saved files. */
export type Recipe = z.infer<typeof recipeSchema>;
export type Threshold = Recipe['minDf'];

/** The input form of a recipe: an optional preset, and the fields that override it. */
export const recipeDraftSchema = recipeSchema.partial().extend({ preset: z.enum(getKeys(PRESETS)).optional() });
export type RecipeDraft = z.infer<typeof recipeDraftSchema>;

/**
 * Validates `value` against `schema`. Throws a `UserError` with `errorCode` that names `origin` (the file or setting
 * that holds the value) and the first invalid field.
 */
export function parseWithSchema<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  origin: string,
  errorCode: ErrorCode,
): Value {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const [{ path, message, input }] = result.error.issues;
  const fieldPrefix = path.length > 0 ? `"${path.join('.')}": ` : '';
  const isScalar = ['string', 'number', 'boolean'].includes(typeof input);
  const valueSuffix = isScalar ? ` (value: ${truncateText(JSON.stringify(input), 40)})` : '';
  throw new UserError(errorCode, `${origin}: ${fieldPrefix}${message}${valueSuffix}`);
}

/** Validates `draft` and applies it to its preset, "words" by default. `origin` prefixes error messages. */
export function parseRecipe(draft: unknown, origin = 'The recipe'): Recipe {
  const { preset = 'words', ...overrides } = parseWithSchema(recipeDraftSchema, draft, origin, 'INVALID_RECIPE');
  const definedEntries = Object.entries(overrides).filter(([, value]) => value !== undefined);
  const recipe: Recipe = {
    ...PRESETS[preset],
    ...(overrides.model && createSubwordOverrides(overrides.model)),
    ...Object.fromEntries(definedEntries),
  };
  const conflict = findRecipeConflict(recipe);
  if (conflict) throw new UserError('INVALID_RECIPE', `${origin}: ${conflict}`);
  return recipe;
}

/** Checks the constraints that the schema does not express. Returns a message for the first violation. */
function findRecipeConflict(recipe: Recipe): string | undefined {
  const { ngrams, tokenizer, stopWords, stemmer } = recipe;
  for (const field of ['pattern', 'model'] as const) {
    if (tokenizer === field && recipe[field] === null) return `"tokenizer" is "${field}", but "${field}" is not set`;
    if (tokenizer !== field && recipe[field] !== null)
      return `"${field}" is set, but "tokenizer" is "${tokenizer}"; set "tokenizer" to "${field}"`;
  }
  const patternError = recipe.pattern !== null && findPatternError(recipe.pattern);
  if (patternError) return `"pattern" ${patternError}`;
  for (const field of ['vocabulary', 'labelOrder'] as const) {
    const list = recipe[field];
    const duplicate = Array.isArray(list) ? findDuplicate(list) : undefined;
    if (duplicate !== undefined) return `"${field}" has the duplicate entry “${escapeInvisibleCharacters(duplicate)}”`;
  }
  const subwordConflict = isSubwordRecipe(recipe) && findSubwordConflict(recipe);
  if (subwordConflict) return subwordConflict;
  if (ngrams[0] > ngrams[1]) return `"ngrams": the minimum, ${ngrams[0]}, exceeds the maximum, ${ngrams[1]}`;
  if (TOKENIZERS[tokenizer].unit === 'word') return undefined;
  if (stopWords !== 'none')
    return `"stopWords" applies to words, but "tokenizer" is "${tokenizer}"; set "stopWords" to "none"`;
  if (stemmer !== 'none')
    return `"stemmer" applies to words, but "tokenizer" is "${tokenizer}"; set "stemmer" to "none"`;
  return undefined;
}

const RECIPE_FORMAT_VERSION = 1;

export function validateFormatVersion(version: unknown, supportedVersion: number, origin: string): void {
  if (version === supportedVersion) return;
  throw new UserError(
    'UNSUPPORTED_VERSION',
    typeof version === 'number' && version > supportedVersion
      ? `${origin} is in format version ${version}, and this Lexiscope reads version ${supportedVersion}. Update Lexiscope.`
      : `${origin} needs "version": ${supportedVersion}; it has ${truncateText(JSON.stringify(version) ?? 'none', 40)}.`,
  );
}

/** Serializes every field, so that the file is unaffected by later changes to a preset. */
export const serializeRecipe = (recipe: Recipe): string =>
  `${JSON.stringify({ version: RECIPE_FORMAT_VERSION, recipe }, null, 2)}\n`;

/** Parses `{version, recipe}`, ignoring other keys, or a bare recipe as in the `lexiscope.recipe` setting. */
export function parseSavedRecipe(json: unknown, origin: string): Recipe {
  if (typeof json !== 'object' || json === null || !('recipe' in json || 'version' in json))
    return parseRecipe(json, origin);
  const { version, recipe } = json as Record<string, unknown>;
  validateFormatVersion(version, RECIPE_FORMAT_VERSION, origin);
  if (recipe === undefined) throw new UserError('INVALID_RECIPE', `${origin} has no "recipe" key.`);
  return parseRecipe(recipe, origin);
}
