import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../core/util/errors.ts';
import { formatPlural } from '../core/util/format.ts';
import { type LoadResult, loadSources, type SkippedInput, selectTables } from '../io/corpus-loader.ts';
import { DOCUMENT_UNITS, type FileOptions, type SegmentationOptions } from '../io/corpus-options.ts';
import { createNodePlatform } from '../io/platform.ts';
import { CorpusIndex } from '../queries/corpus-index.ts';
import { diagnoseIfEmpty } from '../queries/summaries.ts';
import { listInputs, loadConfig } from './inputs.ts';
import { createProgressBar, printNotice } from './output.ts';
import { addRecipeOptions, type RecipeCliOptions, resolveRecipe, resolveRecipePaths } from './recipe-options.ts';

export interface CorpusCliOptions extends RecipeCliOptions, Partial<SegmentationOptions>, FileOptions {
  json?: boolean;
  config?: string | false;
  ignore?: boolean;
  /** Releases each source's text after indexing. For commands that need only the term counts. */
  countsOnly?: boolean;
}

const appendGlob = (glob: string, previousGlobs: string[] = []) => [...previousGlobs, glob];

/** Adds the options shared by all commands that read a corpus, including the recipe options. */
export function addCorpusOptions(command: Command): Command {
  command
    .option('--json', 'print JSON instead of tables')
    .optionsGroup('Documents:')
    .addOption(new Option('--unit <unit>', 'what a document is (default: file)').choices(DOCUMENT_UNITS))
    .option('--text-column <name>', 'for rows: the column that holds the text')
    .option('--label-column <name>', 'for rows: the column that holds the label')
    .option('--encoding <name>', 'for files without a byte-order mark (default: utf-8)')
    .option('--include <glob>', 'in folders, only files that match; may be repeated', appendGlob)
    .option('--exclude <glob>', 'in folders, leave out what matches; may be repeated', appendGlob)
    .option('--no-ignore', 'also read hidden files, and those that .gitignore names')
    .option('--config <file>', 'a lexiscope.json (default: that of the folder given, or of this one)')
    .option('--no-config', 'read no lexiscope.json');
  return addRecipeOptions(command);
}

/**
 * Indexes `pathArguments` into a new index, even if the resulting vocabulary is empty. Command-line options override
 * lexiscope.json. Skipped inputs are reported on stderr.
 */
export async function loadCorpus(pathArguments: string[], options: CorpusCliOptions): Promise<CorpusIndex> {
  const config = await loadConfig(pathArguments, options.config);
  if (!config && pathArguments.length === 0)
    throw new UserError(
      'MISSING_PATH',
      'No path was given. Pass a file or a directory, or run the command in a directory that has a lexiscope.json.',
    );
  const configDirectory = config ? dirname(config.path) : '.';
  const paths = pathArguments.length > 0 ? pathArguments : [configDirectory];
  const fileOptions = { ...config?.corpus, ...options, includeIgnored: options.ignore === false };
  const segmentation = resolveSegmentation(options, config?.corpus);

  const recipe = await resolveRecipe(options, config?.recipe && resolveRecipePaths(configDirectory, config.recipe));
  const corpusIndex = await CorpusIndex.create(recipe, createNodePlatform());

  const { corpus } = corpusIndex;

  const listing = await listInputs(paths, fileOptions, config);
  const { descriptors, skippedInputs: nonTables } =
    segmentation.unit === 'row'
      ? selectTables(listing.inputs, ({ isExplicit }) => isExplicit)
      : { descriptors: listing.inputs, skippedInputs: [] };
  const skippedInputs = listing.skippedInputs.concat(nonTables);
  const notices = new Set(config ? [`using ${config.path}`] : []);
  const progressBar = await createProgressBar();
  try {
    for await (const [{ id }, result] of loadSources(corpus, descriptors, segmentation, progressBar.update)) {
      const textColumn = result.table?.textColumn;
      if (textColumn !== undefined && !segmentation.textColumn && textColumn.toLowerCase() !== 'text')
        notices.add(`the text is taken from the column "${textColumn}"`);
      for (const input of result.skippedInputs) skippedInputs.push(addRemedy(input, result));
      // Keep the texts until the corpus has a term: diagnosing an empty vocabulary requires them.
      if (options.countsOnly && corpus.termCount > 0) corpus.releaseTexts(id);
    }
  } finally {
    progressBar.stop();
  }

  const isEmpty = corpus.documentCount === 0;
  if (isEmpty && skippedInputs.length === 1)
    throw new UserError(
      skippedInputs[0].code ?? 'NO_DOCUMENTS',
      `${skippedInputs[0].name}: ${skippedInputs[0].reason}`,
    );
  for (const line of [...notices, ...formatSkippedInputs(skippedInputs)]) printNotice(line);
  if (isEmpty)
    throw new UserError(
      'NO_DOCUMENTS',
      `No documents are left in ${paths.join(', ')}. Check the paths, --include and --exclude.`,
    );
  return corpusIndex;
}

function resolveSegmentation(options: CorpusCliOptions, configured?: SegmentationOptions): SegmentationOptions {
  const hasColumnOption = options.textColumn !== undefined || options.labelColumn !== undefined;
  if (hasColumnOption && options.unit && options.unit !== 'row')
    throw new UserError(
      'CONFLICTING_OPTIONS',
      `--text-column and --label-column require --unit row, but --unit is ${options.unit}.`,
    );
  const { textColumn, labelColumn } = { ...configured, ...options };
  return { unit: options.unit ?? (hasColumnOption ? 'row' : configured?.unit) ?? 'file', textColumn, labelColumn };
}

/** Appends the flags that would fix the error of a skipped file to its reason. */
function addRemedy(input: SkippedInput, { table }: LoadResult): SkippedInput {
  if (input.code === 'INVALID_ENCODING')
    return { ...input, reason: `${input.reason}; set its encoding with --encoding` };
  return input.code && table ? { ...input, reason: `${input.reason} (--text-column, --label-column)` } : input;
}

/** Formats one line for each exclusion rule, followed by one line for each input that failed. */
function formatSkippedInputs(skippedInputs: SkippedInput[]): string[] {
  const { excluded = [], error: failed = [] } = Object.groupBy(skippedInputs, ({ kind }) => kind);
  const inputsByReason = Map.groupBy(excluded, ({ reason }) => reason);
  const summarizeNames = (names: string[]) =>
    names.slice(0, 3).join(', ') + (names.length > 3 ? ` and ${formatPlural(names.length - 3, 'other')}` : '');
  return [
    ...[...inputsByReason].map(
      ([reason, inputs]) => `left out ${summarizeNames(inputs.map(({ name }) => name))}: ${reason}`,
    ),
    ...failed.map(({ name, reason }) => `left out ${name}: ${reason}`),
  ];
}

/** Like `loadCorpus`, but throws `EMPTY_VOCABULARY` if the recipe produces no terms. */
export async function loadCorpusWithTerms(paths: string[], options: CorpusCliOptions): Promise<CorpusIndex> {
  const corpusIndex = await loadCorpus(paths, options);
  const emptyDiagnosis = await diagnoseIfEmpty(await corpusIndex.getFittedCorpus());
  if (emptyDiagnosis) throw new UserError('EMPTY_VOCABULARY', emptyDiagnosis.message);
  return corpusIndex;
}
