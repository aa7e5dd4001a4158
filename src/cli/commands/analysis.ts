import { realpathSync, statSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { sumTermCounts } from '../../core/analysis/similarity.ts';
import type { Document } from '../../core/corpus/corpus.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../core/util/format.ts';
import { KeynessComparison } from '../../queries/analysis/keyness.ts';
import { getNearDuplicatePage, rankByCosine } from '../../queries/analysis/similarity.ts';
import { TABLES } from '../../queries/tables.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpusWithTerms } from '../corpus-options.ts';
import { getArgumentIndex } from '../inputs.ts';
import { printLine, printTableRows } from '../output.ts';
import { parsePositiveInteger } from '../recipe-options.ts';
import { serializeGroupComparison, serializeNearDuplicates, serializeSimilarDocuments } from '../serializers.ts';
import { addConcordanceCommand } from './search.ts';

export function addAnalysisCommands(program: Command): void {
  for (const addCommand of [addConcordanceCommand, addSimilarCommand, addCopiesCommand, addCompareCommand])
    addCommand(program);
}

function addSimilarCommand(program: Command): void {
  const command = program
    .command('similar')
    .description('list the documents nearest to a file, by cosine')
    .argument('<file>', 'joins the corpus if it is not among the paths')
    .argument('<path...>', 'files, folders, or - for standard input')
    .option('--top <n>', 'how many documents', parsePositiveInteger, 10);
  addCorpusOptions(command).action(printSimilarDocuments);
}

/** Resolves relative paths and symbolic links. Returns `name` unchanged if it is `-` or cannot be resolved. */
function getCanonicalPath(name: string): string {
  try {
    return name === '-' ? name : realpathSync.native(name);
  } catch {
    return name;
  }
}

/** Loads `paths` followed by `file`, and removes the second copy of `file` if `paths` already included it. */
async function loadCorpusWithFile(file: string, paths: string[], options: CorpusCliOptions) {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(
      'NOT_A_FILE',
      `<file> ${file} is a directory. Pass one file, followed by the corpus to compare it with.`,
    );
  const corpusIndex = await loadCorpusWithTerms(paths.includes(file) ? paths : [...paths, file], options);
  const { corpus } = corpusIndex;
  const firstDocuments = corpus.sourceIds.flatMap((id) => corpus.getSourceDocuments(id).slice(0, 1));
  const canonicalPath = getCanonicalPath(file);
  const matchingDocuments = firstDocuments.filter(({ source }) => getCanonicalPath(source.name) === canonicalPath);
  if (matchingDocuments.length === 0)
    throw new UserError('NO_DOCUMENTS', `<file> ${file} contains no documents. Pass a file that contains text.`);
  const duplicate = matchingDocuments.slice(1).find((document) => getArgumentIndex(document) === paths.length);
  if (duplicate) corpus.setSourceOrder(corpus.sourceIds.filter((id) => id !== duplicate.source.id));
  return { corpusIndex, sourceIds: matchingDocuments.map(({ source }) => source.id) };
}

async function printSimilarDocuments(
  file: string,
  paths: string[],
  options: CorpusCliOptions & { top: number },
): Promise<void> {
  const { corpusIndex, sourceIds } = await loadCorpusWithFile(file, paths, options);
  const fitted = await corpusIndex.getFittedCorpus();
  const queryDocuments = corpusIndex.corpus.getSourceDocuments(sourceIds[0]);
  const counts = sumTermCounts(queryDocuments);
  const isQueryDocument = ({ source }: Document) => sourceIds.includes(source.id);
  const documents = (await rankByCosine(fitted, { name: file, counts, overlapsDocument: isQueryDocument })).getRows(
    0,
    options.top,
  );
  if (options.json) printLine(JSON.stringify(serializeSimilarDocuments(documents)));
  else if (documents.length === 0)
    printLine(`There are no documents but those of ${escapeInvisibleCharacters(file, 400)}.`);
  else printTableRows(TABLES.similar, documents);
}

function parseCosineThreshold(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 1))
    throw new InvalidArgumentError('Expected a number greater than 0 and at most 1, such as 0.9.');
  return value;
}

function addCopiesCommand(program: Command): void {
  const command = program
    .command('copies')
    .description('list the documents that nearly repeat an earlier one')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--cosine <least>', 'how close a near copy is', parseCosineThreshold, 0.9)
    .option('--top <n>', 'only the closest (default: all)', parsePositiveInteger);
  addCorpusOptions(command).action(
    async (paths: string[], options: CorpusCliOptions & { cosine: number; top?: number }) => {
      const corpusIndex = await loadCorpusWithTerms(paths, options);
      const result = await getNearDuplicatePage(
        corpusIndex,
        options.cosine,
        0,
        options.top ?? Number.POSITIVE_INFINITY,
      );
      if (options.json) return printLine(JSON.stringify(serializeNearDuplicates(result)));
      const { totalCount, rows } = result;
      const documentCountText = formatPlural(corpusIndex.corpus.documentCount, 'document');
      printLine(
        `Near copies at a cosine of ${options.cosine} or more: ${formatCount(totalCount)} of ${documentCountText}.`,
      );
      if (totalCount === 0) return;
      printLine();
      printTableRows(TABLES['near-copies'], rows);
    },
  );
}

function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description('list the terms that set two groups of documents apart')
    .argument('<target>', 'a file or a folder')
    .argument('<reference>', 'another, to compare it with')
    .option('--top <n>', 'how many terms', parsePositiveInteger, 10);
  addCorpusOptions(command).action((target: string, reference: string, options) =>
    printComparison([target, reference], options),
  );
}

async function printComparison(paths: string[], options: CorpusCliOptions & { top: number }): Promise<void> {
  const { documents, vocabulary } = await (await loadCorpusWithTerms(paths, options)).getFittedCorpus();
  const getGroupDocuments = (argumentIndex: number) =>
    documents.filter((document) => getArgumentIndex(document) === argumentIndex);
  const comparison = new KeynessComparison(vocabulary, getGroupDocuments(0), getGroupDocuments(1));
  const groupCounts = [comparison.target, comparison.reference];
  const emptyGroupIndex = groupCounts.findIndex(({ tokenCount }) => tokenCount === 0);
  if (emptyGroupIndex >= 0)
    throw new UserError(
      'NO_TOKENS',
      `${emptyGroupIndex === 0 ? '<target>' : '<reference>'} ${paths[emptyGroupIndex]} has no tokens to compare. Use another path or recipe.`,
    );

  const rows = comparison.getRows('both', 0, options.top);
  if (options.json) return printLine(JSON.stringify(serializeGroupComparison(rows)));
  for (const [index, title] of ['Target:   ', 'Reference:'].entries()) {
    const { documentCount, tokenCount } = groupCounts[index];
    printLine(
      `${title} ${escapeInvisibleCharacters(paths[index], 400)}, ${formatPlural(tokenCount, 'token')} in ${formatPlural(documentCount, 'document')}`,
    );
  }
  printLine();
  printTableRows(TABLES.comparison, rows);
}
