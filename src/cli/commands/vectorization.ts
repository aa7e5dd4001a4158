import { type Command, Option } from 'commander';
import { computeTruncatedSvd } from '../../core/linalg/svd.ts';
import { UserError } from '../../core/util/errors.ts';
import {
  escapeInvisibleCharacters,
  formatCount,
  formatPercent,
  formatPlural,
  formatScore,
} from '../../core/util/format.ts';
import { createYieldPoint } from '../../core/util/yield-point.ts';
import { WEIGHT_NAMES } from '../../core/vectorization/score-steps.ts';
import type { ExportJob } from '../../io/exporters/export-job.ts';
import { exportMatrix, inferExportFormat } from '../../io/exporters/export-matrix.ts';
import type { ExportFormat } from '../../io/exporters/formats.ts';
import { writeMatrixJson } from '../../io/exporters/text-formats.ts';
import { getKeywordPage } from '../../queries/analysis/keywords.ts';
import type { CorpusIndex, FittedCorpus } from '../../queries/corpus-index.ts';
import { createDocumentTermMatrix, getDocumentVectors } from '../../queries/vectorization/document-term-matrix.ts';
import { createBatchMatrix } from '../../queries/vectorization/one-hot-matrix.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpusWithTerms } from '../corpus-options.ts';
import { printLine, printNotice, printTable, writeOutput } from '../output.ts';
import { parsePositiveInteger } from '../recipe-options.ts';
import { serializeKeywords } from '../serializers.ts';

interface MatrixCliOptions extends CorpusCliOptions {
  out?: string;
  oneHot?: boolean;
  dimensions?: number;
}

export function addMatrixCommand(program: Command): void {
  const command = program
    .command('matrix')
    .description('print or export the document-term matrix')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--out <file>', 'write it as .npz, .mtx, .csv or .json')
    .addOption(
      new Option('--one-hot', 'a row for each token, in a padded batch, instead of one for each document').conflicts(
        'weight',
      ),
    )
    .addOption(
      new Option('--dimensions <k>', 'reduce the rows to this many dimensions, by truncated SVD')
        .argParser(parsePositiveInteger)
        .conflicts(['out', 'oneHot']),
    );
  addCorpusOptions(command).action(async (paths: string[], options: MatrixCliOptions) => {
    const { out, oneHot, dimensions, json = false } = options;
    const format = out === undefined ? undefined : inferExportFormat(out);
    if (oneHot && !out && !json)
      throw new UserError(
        'MISSING_OPTION',
        '--one-hot requires --out or --json. For a table of ids, use "lexiscope encode".',
      );
    const corpusIndex = await loadCorpusWithTerms(paths, { ...options, countsOnly: !oneHot });
    if (dimensions) return printTruncatedSvd(corpusIndex, dimensions, json);
    const fitted = await corpusIndex.getFittedCorpus();
    const job = {
      matrix: oneHot ? createBatchMatrix(fitted) : createDocumentTermMatrix(fitted),
      recipe: fitted.recipe,
    };
    if (out && format) return exportToFile(out, format, job);
    return json ? writeMatrixJson({ append: (text) => writeOutput(text as string) }, job) : printMatrixPreview(fitted);
  });
}

/** SIGINT or SIGTERM cancels the export, which deletes the temporary file and leaves an existing file unchanged. */
async function exportToFile(path: string, format: ExportFormat, job: ExportJob): Promise<void> {
  const controller = new AbortController();
  const cancelExport = () =>
    controller.abort(new UserError('EXPORT_CANCELLED', `The export was cancelled; ${path} is unchanged.`));
  for (const signalName of ['SIGINT', 'SIGTERM']) process.once(signalName, cancelExport);
  const yieldIfDue = createYieldPoint(controller.signal);
  const paths = await exportMatrix({ ...job, yieldIfDue }, path, format);
  printNotice(`wrote ${paths.join(' and ')}: ${job.matrix.shape.map(formatCount).join(' × ')}`);
}

const MAX_PREVIEW_TERM_COUNT = 40;
const MAX_PREVIEW_DOCUMENT_COUNT = 8;

/** Prints the first terms of the first documents. The table is transposed, because terms outnumber documents. */
async function printMatrixPreview(fitted: FittedCorpus): Promise<void> {
  const matrix = createDocumentTermMatrix(fitted);
  const [rowCount, columnCount] = matrix.shape;
  const documentHeadings = fitted.documents
    .slice(0, MAX_PREVIEW_DOCUMENT_COUNT)
    .map(({ name }) => `>${escapeInvisibleCharacters(name.length > 20 ? `…${name.slice(-19)}` : name)}`);
  const cellsByTermId = new Map<number, string[]>();
  let nonZeroCount = 0;
  await matrix.visitCells(0, rowCount, (rowIndex, id, value) => {
    nonZeroCount++;
    if (rowIndex >= MAX_PREVIEW_DOCUMENT_COUNT) return;
    const cells = cellsByTermId.get(id) ?? documentHeadings.map(() => '·');
    cells[rowIndex] = formatScore(value);
    cellsByTermId.set(id, cells);
  });
  printLine(
    `${WEIGHT_NAMES[fitted.recipe.weight]}: ${formatPlural(rowCount, 'document')} × ${formatPlural(columnCount, 'term')}, ${formatPercent(nonZeroCount, rowCount * columnCount)} non-zero\n`,
  );
  const previewRows = [...cellsByTermId].sort(([a], [b]) => a - b).slice(0, MAX_PREVIEW_TERM_COUNT);
  printTable(
    ['>column', 'term', ...documentHeadings],
    previewRows.map(([id, cells]) => [
      String(id - matrix.firstColumnId),
      escapeInvisibleCharacters(fitted.vocabulary.getTerm(id), 30),
      ...cells,
    ]),
  );
  if (cellsByTermId.size > MAX_PREVIEW_TERM_COUNT || rowCount > MAX_PREVIEW_DOCUMENT_COUNT) {
    printLine(
      `\nThis is the start: ${formatPlural(previewRows.length, 'term')} of ${formatPlural(documentHeadings.length, 'document')}. --json and --out give all of it.`,
    );
  }
}

const MAX_DIMENSION_COUNT = 1000;
const SVD_PREVIEW_LIMITS = { documentCount: 40, dimensionCount: 8 };

/** Prints U × S of the truncated SVD of the document-term matrix, with `componentCount` components. */
async function printTruncatedSvd(corpusIndex: CorpusIndex, componentCount: number, asJson: boolean): Promise<void> {
  const fitted = await corpusIndex.getFittedCorpus();
  const { documents, vocabulary } = fitted;
  const columnCount = vocabulary.size - vocabulary.firstColumn;
  const shape = `${formatPlural(documents.length, 'document')} × ${formatPlural(columnCount, 'term')}`;
  const maxComponentCount = Math.min(documents.length, columnCount);
  if (componentCount > maxComponentCount)
    throw new UserError(
      'INVALID_DIMENSION_COUNT',
      `--dimensions is ${componentCount}, but a matrix of ${shape} has at most ${formatCount(maxComponentCount)}. Use a smaller value.`,
    );
  if (componentCount > MAX_DIMENSION_COUNT)
    throw new UserError(
      'INVALID_DIMENSION_COUNT',
      `--dimensions is ${componentCount}; the limit is ${formatCount(MAX_DIMENSION_COUNT)}. Use a smaller value.`,
    );
  const components = await computeTruncatedSvd(await getDocumentVectors(fitted), componentCount);
  const getDocumentVector = (rowIndex: number) => components.map(({ coordinates }) => coordinates[rowIndex]);

  if (asJson) {
    writeOutput(`{"documents":${JSON.stringify(documents.map(({ name }) => name))},"vectors":[`);
    for (const rowIndex of documents.keys())
      writeOutput((rowIndex > 0 ? ',' : '') + JSON.stringify(getDocumentVector(rowIndex)));
    return printLine(']}');
  }
  const previewComponents = components.slice(0, SVD_PREVIEW_LIMITS.dimensionCount);
  printLine(`${shape}, reduced to ${formatPlural(componentCount, 'dimension')}`);
  printLine(
    `Singular values: ${previewComponents.map(({ singularValue }) => formatScore(singularValue)).join(', ')}\n`,
  );
  printTable(
    ['document', ...previewComponents.map((_, index) => `>${index + 1}`)],
    documents
      .slice(0, SVD_PREVIEW_LIMITS.documentCount)
      .map(({ name }, rowIndex) => [
        escapeInvisibleCharacters(name, 400),
        ...previewComponents.map(({ coordinates }) => coordinates[rowIndex].toFixed(4)),
      ]),
  );
  if (documents.length > SVD_PREVIEW_LIMITS.documentCount || componentCount > SVD_PREVIEW_LIMITS.dimensionCount)
    printLine('\nThis is the start. --json gives all of it.');
}

export function addKeywordsCommand(program: Command): void {
  const command = program
    .command('keywords')
    .description('list each document’s highest-scoring terms')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--top <n>', 'how many terms', parsePositiveInteger, 10);
  addCorpusOptions(command).action(async (paths: string[], options: CorpusCliOptions & { top: number }) => {
    const corpusIndex = await loadCorpusWithTerms(paths, { ...options, countsOnly: true });
    const result = await getKeywordPage(corpusIndex, options.top, 0, Number.POSITIVE_INFINITY);
    if (options.json) {
      printLine(JSON.stringify(serializeKeywords(result)));
      return;
    }
    for (const { name, terms } of result.rows) {
      printLine(escapeInvisibleCharacters(name, 400));
      if (terms.length === 0) printLine('  no term scores above zero');
      else
        printTable(
          ['>score', 'term'],
          terms.map(({ term, score }) => [formatScore(score), escapeInvisibleCharacters(term)]),
          '  ',
        );
      printLine();
    }
  });
}
