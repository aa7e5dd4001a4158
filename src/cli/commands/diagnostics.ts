import { type Command, InvalidArgumentError } from 'commander';
import { CONVENTION_LABELS, type ConventionName } from '../../core/diagnostics/conventions.ts';
import { formatDiagnosisHeading, renderMessage, STAGE_LABELS } from '../../core/diagnostics/diagnosis.ts';
import type { RecipeFix } from '../../core/diagnostics/empty-vocabulary.ts';
import { describeVocabularyChange } from '../../core/diagnostics/vocabulary-change.ts';
import { getKeys } from '../../core/recipe/languages.ts';
import { PRESETS } from '../../core/recipe/presets.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural, formatScore } from '../../core/util/format.ts';
import { computeScoreSteps, formatScoreStep } from '../../core/vectorization/score-steps.ts';
import type { Score } from '../../core/vectorization/weighting.ts';
import { compareConventions } from '../../queries/diagnostics/conventions.ts';
import { diagnoseQuery, getDropSummary } from '../../queries/diagnostics/dropped-text.ts';
import { getRecipeChange } from '../../queries/diagnostics/recipe-change.ts';
import { EditorState } from '../../queries/editor-state.ts';
import { inspectSelection } from '../../queries/inspection.ts';
import { describeConventionStep, NO_CONVENTION_MESSAGE } from '../../queries/inspection-format.ts';
import { getDocumentRange } from '../../queries/selection.ts';
import { diagnoseIfEmpty } from '../../queries/summaries.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpus } from '../corpus-options.ts';
import { printLine, printTable } from '../output.ts';
import { parsePositiveInteger, resolveRecipe } from '../recipe-options.ts';
import {
  serializeDropSummary,
  serializeExplanation,
  serializeRecipeChange,
  serializeScoreInputs,
  serializeTermDiagnosis,
} from '../serializers.ts';

export function addDiagnosticsCommands(program: Command): void {
  for (const addCommand of [addWhyCommand, addDropsCommand, addExplainCommand, addChangesCommand]) addCommand(program);
}

function addWhyCommand(program: Command): void {
  const command = program
    .command('why')
    .description('say where a word or a phrase went: kept, dropped by which stage, or absent')
    .argument('<term>', 'a word or a phrase')
    .argument('[path...]', 'files, folders, or - for standard input');
  addCorpusOptions(command).action(async (query: string, paths: string[], options: CorpusCliOptions) => {
    const diagnosis = await diagnoseQuery(new EditorState(await loadCorpus(paths, options)), query);
    if (options.json) return printLine(JSON.stringify(serializeTermDiagnosis(diagnosis)));
    const { fix, firstMatch } = diagnosis;
    printLine(`${formatDiagnosisHeading(diagnosis)}. ${renderMessage(diagnosis.message)}`);
    if (firstMatch) printLine(`First at ${escapeInvisibleCharacters(firstMatch.name, 400)}`);
    if (fix) printLine(formatFix(fix));
  });
}

function addDropsCommand(program: Command): void {
  const command = program
    .command('drops')
    .description('show how much each stage of the recipe drops')
    .argument('[path...]', 'files, folders, or - for standard input');
  addCorpusOptions(command).action(async (paths: string[], options: CorpusCliOptions) => {
    const editor = new EditorState(await loadCorpus(paths, options));
    const summary = await getDropSummary(editor);
    if (options.json) return printLine(JSON.stringify(serializeDropSummary(summary)));
    const { stages, kept, truncatedTokenCount } = summary;
    printTable(
      ['stage', '>tokens', '>terms', 'rule', 'commonest'],
      [
        ...stages.map(({ stage, tokenCount, termCount, rule, topTerms }) => [
          STAGE_LABELS[stage],
          formatCount(tokenCount),
          formatCount(termCount),
          rule,
          topTerms.map(({ term }) => escapeInvisibleCharacters(term, 20)).join(', '),
        ]),
        ['Kept', formatCount(kept.tokenCount), formatCount(kept.termCount), '', ''],
      ],
    );
    if (truncatedTokenCount > 0)
      printLine(`\nThe maximum length cuts ${formatPlural(truncatedTokenCount, 'token')} from the sequences.`);
    const emptyDiagnosis = await diagnoseIfEmpty(await editor.corpusIndex.getFittedCorpus());
    const printWarning = (message: string, fix?: RecipeFix) =>
      printLine(`\n${message}${fix ? `\n${formatFix(fix)}` : ''}`);
    if (emptyDiagnosis) printWarning(emptyDiagnosis.message, emptyDiagnosis.fix);
    for (const { message, fix } of summary.scripts) printWarning(renderMessage(message), fix);
  });
}

/** Formats a suggested recipe change, with the equivalent command-line options if there are any. */
function formatFix({ label, change }: RecipeFix): string {
  const { stopWords, minDf, maxDf, pattern } = change;
  if (Array.isArray(stopWords)) return 'Keep stop words, or give a list of your own: --stop-words none';
  if (pattern) return `${label}: token_pattern=r"${pattern}" in --from`;
  const formatThresholdOption = (threshold?: Recipe['minDf']) =>
    threshold && ('count' in threshold ? threshold.count : '100%');
  const options = {
    split: change.tokenizer,
    accents: change.accents,
    'stop-words': stopWords,
    ngrams: change.ngrams?.join('-'),
    'min-df': formatThresholdOption(minDf),
    'max-df': formatThresholdOption(maxDf),
    'max-terms': change.maxTerms,
  };
  const flags = getKeys(options).flatMap((name) => (options[name] ? `--${name} ${options[name]}` : []));
  return flags.length > 0 ? `${label}: ${flags.join(' ')}` : `${label}.`;
}

interface ExplainCliOptions extends CorpusCliOptions {
  document?: string;
  walk?: ConventionName[];
  mine?: string;
}

const CONVENTION_IDS = getKeys(CONVENTION_LABELS);

function parseConventionPair(text: string): ConventionName[] {
  const conventions = text
    .split(',')
    .map((name) => CONVENTION_IDS.find((convention) => convention === name.trim().toLowerCase()));
  const [from, to] = conventions;
  if (conventions.length === 2 && from && to) return [from, to];
  throw new InvalidArgumentError(
    `Expected two of ${CONVENTION_IDS.join(', ')}, separated by a comma, such as textbook,recipe.`,
  );
}

function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description('show the arithmetic of one cell, and its value under other conventions')
    .argument('<term>', 'the column')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--document <name>', 'the row (default: the first document that has the term)')
    .option(
      '--walk <from,to>',
      `walk between two of ${CONVENTION_IDS.join(', ')} (default: textbook,recipe)`,
      parseConventionPair,
    )
    .option('--mine <value>', 'start the walk from the formulas that give this value');
  addCorpusOptions(command).action(printExplanation);
}

async function printExplanation(query: string, paths: string[], options: ExplainCliOptions): Promise<void> {
  const editor = new EditorState(await loadCorpus(paths, options));
  const { status, term, message } = await diagnoseQuery(editor, query);
  if (status !== 'kept')
    throw new UserError('TERM_NOT_FOUND', `There is no score to explain. ${renderMessage(message)}`);
  const { documents } = await editor.corpusIndex.getFittedCorpus();
  const document = documents.find(({ name }) => name === options.document);
  if (options.document !== undefined && !document)
    throw new UserError(
      'DOCUMENT_NOT_FOUND',
      `--document "${options.document}": no document has this name. Use a document name, such as "${documents[0].name}".`,
    );

  const selection = { term, document: document && getDocumentRange(document) };
  const [startConvention, to] = options.walk ?? (['textbook', 'recipe'] as const);
  const from = options.mine === undefined ? startConvention : { value: options.mine };
  const inCorpus = (await inspectSelection(editor, selection))?.inCorpus;
  const comparison = await compareConventions(editor, selection, from, to);
  if (!inCorpus || 'note' in inCorpus || !comparison)
    throw new UserError(
      'TERM_NOT_FOUND',
      `There is no score to explain for "${query}". Run "lexiscope why" with this term for the cause.`,
    );
  const { score, documentName } = inCorpus;
  const { values, steps, formulasOnly } = comparison;
  const stepDetails = steps
    .map((step, index) => describeConventionStep(step, steps[index - 1]?.score))
    .map((detail) => (typeof detail === 'string' ? detail : formatScoreStep(detail)));

  if (options.json)
    return printLine(JSON.stringify(serializeExplanation(term, documentName, score, comparison, stepDetails)));
  const formatOptionalScore = (optionalScore?: Score) => (optionalScore ? formatScore(optionalScore.value) : 'none');
  const formulaInputs = Object.entries(serializeScoreInputs(score)).map(
    ([name, value]) => `${name} = ${formatCount(value)}`,
  );
  printLine(
    `“${escapeInvisibleCharacters(term ?? query)}” in ${escapeInvisibleCharacters(documentName, 400)}: ${formulaInputs.join(', ')}`,
  );
  if (score.isFrozen) printLine('  N and df are those of the corpus that the vocabulary was frozen from.');
  for (const step of computeScoreSteps(score)) printLine(`  ${formatScoreStep(step)}`);
  printLine(
    `\nIts TF-IDF ${formulasOnly ? 'by each convention’s formulas, on this recipe’s tokens' : 'by each convention'}`,
  );
  printTable(
    values.map(({ convention }) => `>${CONVENTION_LABELS[convention]}`),
    [values.map((entry) => formatOptionalScore(entry.score))],
    '  ',
  );
  if (steps.length === 0) return printLine(`\n${NO_CONVENTION_MESSAGE}`);
  printLine(`\nFrom ${options.mine ?? startConvention} to ${to}, one assumption a step`);
  printTable(
    ['step', '>value', 'what changes'],
    steps.map((step, index) => [step.label, formatOptionalScore(step.score), stepDetails[index]]),
    '  ',
  );
}

interface ChangesCliOptions extends CorpusCliOptions {
  before?: string;
  top: number;
}

/** Resolves `--before` as a preset, a Python call or a recipe file. Defaults to the base recipe without overrides. */
function resolvePreviousRecipe({ before, preset, recipe, from }: ChangesCliOptions) {
  if (before === undefined) return resolveRecipe({ preset, recipe, from });
  const presetName = getKeys(PRESETS).find((name) => name === before);
  if (presetName) return resolveRecipe({ preset: presetName });
  return resolveRecipe(/\)\s*$/.test(before) ? { from: before } : { recipe: before });
}

function addChangesCommand(program: Command): void {
  const command = program
    .command('changes')
    .description('show the terms that a change of recipe gains and loses')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--before <recipe>', 'a preset, a saved recipe or a Python call (default: the recipe to start from)')
    .option('--top <n>', 'how many terms to list', parsePositiveInteger, 10);
  addCorpusOptions(command).action(async (paths: string[], options: ChangesCliOptions) => {
    const previousRecipe = await resolvePreviousRecipe(options);
    const editor = new EditorState(await loadCorpus(paths, options));
    const change = await getRecipeChange(editor, previousRecipe, { forceRecount: true, top: options.top });
    if (!change) return;
    if (options.json) return printLine(JSON.stringify(serializeRecipeChange(change)));
    const { changedFields, gained, lost } = change;
    if (changedFields.length === 0)
      return printLine(
        'The two recipes are the same. Add an option such as --min-df 2, or name the other with --before.',
      );
    printLine(`Changing ${changedFields.join(', ')}: ${describeVocabularyChange(change)}`);
    for (const [title, { termCount, topTerms }] of [
      ['gained', gained],
      ['lost', lost],
    ] as const) {
      if (termCount === 0) continue;
      printLine();
      printTable(
        ['>count', title],
        topTerms.map(({ term, count }) => [formatCount(count), escapeInvisibleCharacters(term)]),
      );
      if (termCount > topTerms.length) printLine(`and ${formatCount(termCount - topTerms.length)} more`);
    }
  });
}
