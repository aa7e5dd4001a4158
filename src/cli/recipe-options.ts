import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { getKeys } from '../core/recipe/languages.ts';
import { PRESETS } from '../core/recipe/presets.ts';
import { parseRecipe, parseSavedRecipe, type Recipe, type RecipeDraft, type Threshold } from '../core/recipe/schema.ts';
import { createSubwordOverrides } from '../core/recipe/subword-recipe.ts';
import { parseThreshold, THRESHOLD_FORMATS } from '../core/recipe/thresholds.ts';
import { DEFAULT_PATTERN, TOKENIZERS } from '../core/recipe/tokenizers.ts';
import { UserError } from '../core/util/errors.ts';
import { createNodePlatform } from '../io/platform.ts';
import { readJsonFile, readTextFile } from '../io/readers/text.ts';
import { printNotice } from './output.ts';

export interface RecipeCliOptions extends Omit<RecipeDraft, 'tokenizer' | 'stopWords' | 'vocabulary'> {
  recipe?: string;
  from?: string;
  vocabulary?: string;
  tokenizer?: string;
  split?: Recipe['tokenizer'];
  stopWords?: string;
  stopWordsFile?: string;
}

// Commander prefixes the message of an `InvalidArgumentError` with the flag and the value received.
export function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError('Expected an integer from 1 to 999999999, such as 10.');
  return Number(text);
}

function parseNgramRange(text: string): [number, number] {
  const [, minSize, maxSize = minSize] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (!minSize) throw new InvalidArgumentError('Expected an n-gram size or a range MIN-MAX, such as 2 or 1-2.');
  return [Number(minSize), Number(maxSize)];
}

function parseThresholdOption(text: string): Threshold {
  const parsed = parseThreshold(text);
  if (!parsed) throw new InvalidArgumentError(`Expected ${THRESHOLD_FORMATS}.`);
  return parsed;
}

export function addRecipeOptions(command: Command): Command {
  return command
    .optionsGroup('Recipe:')
    .addOption(new Option('--preset <name>', 'the recipe to start from (default: words)').choices(getKeys(PRESETS)))
    .addOption(new Option('--recipe <file>', 'a saved recipe to start from').conflicts('preset'))
    .addOption(
      new Option('--from <call>', 'the recipe of a Python call, such as "TfidfVectorizer(min_df=2)"').conflicts([
        'preset',
        'recipe',
      ]),
    )
    .addOption(new Option('--split <name>', 'how text is split into tokens').choices(getKeys(TOKENIZERS)))
    .option(
      '--tokenizer <name|file>',
      'a model’s tokenizer, such as cl100k_base, bert-base-uncased or a tokenizer.json',
    )
    .option('--pattern <regex>', 'split with a regular expression in Python’s syntax')
    .option('--case <mode>', 'keep or lower')
    .option('--accents <mode>', 'keep, strip or ascii')
    .option('--stop-words <language>', 'such as english; or scikit-learn, or none')
    .addOption(
      new Option('--stop-words-file <file>', 'your own stop words, separated by whitespace or commas').conflicts(
        'stopWords',
      ),
    )
    .option('--stemmer <language>', 'such as english; or none')
    .option('--ngrams <a-b>', 'the shortest and longest n-gram', parseNgramRange)
    .option('--min-df <n>', 'drop terms in fewer documents: a count, or a proportion such as 5%', parseThresholdOption)
    .option('--max-df <n>', 'drop terms in more documents', parseThresholdOption)
    .option('--max-terms <n>', 'keep only the most frequent terms', parsePositiveInteger)
    .option(
      '--vocabulary <file>',
      'fix the columns: a frozen vocabulary with its recipe, a vocab.txt, or JSON with ids',
    )
    .option('--order <order>', 'code-point, first-seen or frequency')
    .option('--padding', 'reserve index 0 for padding')
    .option('--no-padding', 'reserve no index for padding')
    .option('--unknown', 'reserve an index for unknown tokens')
    .option('--no-unknown', 'skip unknown tokens')
    .option('--max-length <n>', 'cut each sequence of ids to this length', parsePositiveInteger)
    .option('--weight <weight>', 'binary, count, tf or tfidf')
    .option('--tf <formula>', 'count, binary, log or relative')
    .option('--idf <formula>', 'none, plain, positive, plus-one, smooth or keras')
    .option('--log-base <base>', 'e, 2 or 10')
    .option('--norm <norm>', 'none, l1 or l2')
    .option('--label-encoding <kind>', 'one-hot or rank')
    .option('--label-order <a,b,c>', 'the labels in a fixed order', (list) =>
      list.split(',').map((label) => label.trim()),
    );
}

/** Resolves the recipe's vocabulary and tokenizer paths against `directory`, not the working directory. */
export function resolveRecipePaths(directory: string, recipe: Recipe): Recipe {
  const { vocabulary, model } = recipe;
  return {
    ...recipe,
    vocabulary: vocabulary && 'file' in vocabulary ? { file: resolve(directory, vocabulary.file) } : vocabulary,
    model: model && existsSync(resolve(directory, model)) ? resolve(directory, model) : model,
  };
}

async function loadBaseRecipe({ from, recipe, preset }: RecipeCliOptions): Promise<Recipe | undefined> {
  if (from !== undefined)
    return (await import('../core/python/recipe-import.ts')).parseRecipeFromCall(from, printNotice);
  if (recipe !== undefined) return resolveRecipePaths(dirname(recipe), parseSavedRecipe(readJsonFile(recipe), recipe));
  return preset && PRESETS[preset];
}

/** Builds the recipe from `options`. The base is `fallback` unless --preset, --recipe or --from is given. */
export async function resolveRecipe(options: RecipeCliOptions, fallback = PRESETS.words): Promise<Recipe> {
  const explicitBase = await loadBaseRecipe(options);
  const file = options.vocabulary;
  if (file === undefined) return applyRecipeOptions(explicitBase ?? fallback, options);

  // A frozen vocabulary supplies its own recipe, unless the options specify a base recipe.
  const fixedVocabulary = await createNodePlatform().loadVocabulary(file);
  const { listChangesSinceFreezing, createVocabularyPatch } = await import(
    '../core/vectorization/vocabulary-format.ts'
  );
  const vocabularyFields = createVocabularyPatch(file, fixedVocabulary);
  const { vocabulary = null, padding = false, unknown = false, labelOrder = null } = vocabularyFields;
  const base =
    explicitBase && fixedVocabulary.recipe
      ? { ...explicitBase, vocabulary, padding, unknown, labelOrder }
      : { ...(explicitBase ?? fallback), ...vocabularyFields };
  if (options.tokenizer)
    throw new UserError(
      'CONFLICTING_OPTIONS',
      `--vocabulary ${file} cannot be combined with --tokenizer ${options.tokenizer}, which has its own vocabulary. Remove one of them.`,
    );
  const recipe = applyRecipeOptions(base, options);
  for (const field of listChangesSinceFreezing(fixedVocabulary.recipe, recipe))
    printNotice(`${file} was frozen with another "${field}"`);
  const ignoredFields = (['minDf', 'maxDf', 'maxTerms', 'order'] as const).filter(
    (field) => options[field] !== undefined,
  );
  if (ignoredFields.length > 0) printNotice('thresholds, the cap and the order have no effect on a fixed vocabulary');
  return recipe;
}

function applyRecipeOptions(base: Recipe, options: RecipeCliOptions): Recipe {
  const stopWords = options.stopWordsFile
    ? readTextFile(options.stopWordsFile)
        .split(/[\s,;]+/)
        .filter(Boolean)
    : options.stopWords;
  const overrides: Record<string, unknown> = {
    ...options,
    tokenizer: options.split ?? (options.pattern && 'pattern'),
    stopWords,
    vocabulary: undefined,
  };
  const overrideEntries = getKeys(base).flatMap((field) =>
    overrides[field] === undefined ? [] : [[field, overrides[field]]],
  );
  return parseRecipe({
    ...base,
    ...(options.split && {
      model: null,
      pattern: options.split === 'pattern' ? (base.pattern ?? DEFAULT_PATTERN) : null,
    }),
    ...(options.tokenizer && createSubwordOverrides(options.tokenizer)),
    ...Object.fromEntries(overrideEntries),
  });
}
