import * as z from 'zod';
import { findDifferingFields } from '../recipe/presets.ts';
import { parseRecipe, parseWithSchema, type Recipe, validateFormatVersion } from '../recipe/schema.ts';
import { STAGE_BY_FIELD } from '../recipe/stages.ts';
import type { FixedVocabulary } from '../tokenization/fixed-vocabulary.ts';
import { getErrorMessage, UserError } from '../util/errors.ts';
import { escapeInvisibleCharacters, formatCount } from '../util/format.ts';
import { PADDING_TERM, sortTermsById, UNKNOWN_TERM, UNKNOWN_TERM_REGEX, validateTerms } from './fixed-terms.ts';
import { computeIdf, type Weighting } from './weighting.ts';

const FORMAT = 'lexiscope-vocabulary';
const VERSION = 1;

const frozenVocabularySchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  recipe: z.unknown(),
  documentCount: z.int32().min(0),
  terms: z.array(z.string()),
  documentFrequency: z.array(z.int32().min(0)),
  idf: z.array(z.number()),
});

/** Returns the JSON text of a frozen vocabulary. The weighting must be TF-IDF, so that `idf` is the recipe's IDF. */
export function serializeFrozenVocabulary({ vocabulary, idf }: Weighting, recipe: Recipe): string {
  const saved: z.infer<typeof frozenVocabularySchema> = {
    format: FORMAT,
    version: VERSION,
    recipe: { ...recipe, vocabulary: null },
    documentCount: vocabulary.statistics.documentCount,
    terms: vocabulary.listTerms(),
    documentFrequency: Array.from(vocabulary.statistics.documentFrequency),
    idf: Array.from(idf),
  };
  const lines = Object.entries(saved).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}

/**
 * Parses a frozen vocabulary, a JSON array of terms, a JSON object that maps terms to ids, or one term per line.
 * `fileName` is used in error messages and to detect JSON.
 */
export function parseVocabulary(text: string, fileName: string): FixedVocabulary {
  let json: unknown;
  try {
    // A line-based file can start with "[PAD]" or "{", so require a .json extension or a quoted first element or key.
    if (/\.json$/i.test(fileName) || /^\s*[[{]\s*"[^\n]*[:,\]]/.test(text)) json = JSON.parse(text);
  } catch (error) {
    throw new UserError('INVALID_JSON', `${fileName} is not valid JSON: ${getErrorMessage(error)}`);
  }
  if (isObject(json) && json.format === FORMAT) return parseFrozenVocabulary(json, fileName);
  return {
    terms: runWithErrorPrefix(fileName, () => (json === undefined ? parseTermLines(text) : parseJsonTerms(json))),
    includesSpecialTokens: true,
  };
}

/** Returns the recipe patch that selects the vocabulary in `file`. A frozen vocabulary supplies its whole recipe. */
export function createVocabularyPatch(file: string, { terms, recipe }: FixedVocabulary): Partial<Recipe> {
  const specialTokenFields = {
    padding: terms[0] === PADDING_TERM,
    unknown: terms.some((term) => UNKNOWN_TERM_REGEX.test(term)),
  };
  return { ...(recipe ?? specialTokenFields), vocabulary: { file } };
}

/** Returns the tokenization fields in which `recipe` differs from `frozenRecipe`. */
export const listChangesSinceFreezing = (frozenRecipe: Recipe | undefined, recipe: Recipe) =>
  findDifferingFields(frozenRecipe ?? recipe, recipe).filter(
    (field) => field !== 'vocabulary' && STAGE_BY_FIELD[field] === 'tokenization',
  );

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Calls `callback`, and prefixes the message of any error that it throws with `fileName`. */
function runWithErrorPrefix<Result>(fileName: string, callback: () => Result): Result {
  try {
    return callback();
  } catch (error) {
    throw new UserError(
      error instanceof UserError ? error.code : 'INVALID_VOCABULARY',
      `${fileName} ${getErrorMessage(error)}.`,
    );
  }
}

function parseFrozenVocabulary(json: Record<string, unknown>, fileName: string): FixedVocabulary {
  validateFormatVersion(json.version, VERSION, fileName);
  const saved = parseWithSchema(frozenVocabularySchema, json, fileName, 'INVALID_VOCABULARY');
  const recipe = parseRecipe(saved.recipe, `${fileName}, in "recipe"`);
  const { terms, documentCount, documentFrequency, idf } = saved;
  runWithErrorPrefix(fileName, () => {
    validateTerms(terms);
    if (documentFrequency.length !== terms.length || idf.length !== terms.length)
      throw new UserError(
        'INVALID_VOCABULARY',
        `has arrays of different lengths: "terms" ${terms.length}, "documentFrequency" ${documentFrequency.length}, "idf" ${idf.length}`,
      );
    // Scores are computed from the frequencies so that they can be explained. An edited `idf` would be silently
    // ignored, so reject it.
    const inconsistentId = terms.findIndex((term, id) => {
      if (term === PADDING_TERM || term === UNKNOWN_TERM) return false;
      const df = documentFrequency[id];
      return df > documentCount || Math.abs(idf[id] - computeIdf(recipe, documentCount, df)) > 1e-9;
    });
    if (inconsistentId >= 0)
      throw new UserError(
        'INVALID_VOCABULARY',
        `has the "idf" ${idf[inconsistentId]} for “${escapeInvisibleCharacters(terms[inconsistentId])}”, which is inconsistent with its "recipe", "documentCount" and "documentFrequency"; freeze the vocabulary again`,
      );
  });
  const statistics = { documentCount, documentFrequency: Int32Array.from(documentFrequency) };
  return { terms, includesSpecialTokens: true, statistics, recipe };
}

function parseJsonTerms(json: unknown): string[] {
  if (Array.isArray(json) && json.every((term) => typeof term === 'string')) return validateTerms(json);
  if (!isObject(json) || Array.isArray(json))
    throw new UserError('INVALID_VOCABULARY', 'must be a JSON array of terms, or an object that maps terms to ids');
  if (isObject(json.model))
    throw new UserError(
      'INVALID_VOCABULARY',
      'is a tokenizer file, not a vocabulary; choose it as the tokenizer instead',
    );
  const entries = Object.entries(json).map(([term, id]): [string, number] => {
    if (typeof id === 'number' && Number.isInteger(id) && id >= 0) return [term, id];
    throw new UserError(
      'INVALID_VOCABULARY',
      `maps “${escapeInvisibleCharacters(term)}” to ${typeof id === 'number' ? id : 'a value that is not a number'}; an id must be a non-negative integer`,
    );
  });
  // A mapping whose ids start at 1 reserves id 0 for padding.
  if (entries.length > 0 && !entries.some(([, id]) => id === 0)) entries.push([PADDING_TERM, 0]);
  return sortTermsById(entries);
}

function parseTermLines(text: string): string[] {
  // A line that is a single space is the term " ", which occurs in character vocabularies.
  const terms = text.split(/\r\n?|\n/).map((line) => (line === ' ' ? line : line.replace(/(?<![ \t])[ \t]+$/, '')));
  while (terms.at(-1) === '') terms.pop();
  // Keras writes an empty first line for the padding token.
  const blankLineIndex = terms.indexOf('', terms[1] === UNKNOWN_TERM ? 1 : 0);
  if (blankLineIndex >= 0)
    throw new UserError(
      'INVALID_VOCABULARY',
      `has a blank line ${formatCount(blankLineIndex + 1)}, which makes the following ids ambiguous; remove it`,
    );
  const tabLineIndex = terms.findIndex((term) => term.includes('\t'));
  if (tabLineIndex >= 0)
    throw new UserError(
      'INVALID_VOCABULARY',
      `has a tab in line ${formatCount(tabLineIndex + 1)}; expected one term per line`,
    );
  return validateTerms(terms);
}
