import { type Command, Option } from 'commander';
import { serializeRecipe } from '../../core/recipe/schema.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount, formatPercent, formatPlural } from '../../core/util/format.ts';
import { createOneHotVector } from '../../core/vectorization/labels.ts';
import { writeFileAtomic } from '../../io/atomic-write.ts';
import type { FittedCorpus } from '../../queries/corpus-index.ts';
import { EditorState } from '../../queries/editor-state.ts';
import { freezeVocabulary, getLabelTable } from '../../queries/vectorization/frozen-vocabulary.ts';
import type { MatrixKind } from '../../queries/vectorization/matrix.ts';
import {
  getDocumentUnknownRate,
  rankByUnknownRate,
  summarizeUnknownTerms,
} from '../../queries/vectorization/unknown-terms.ts';
import { generatePythonScript } from '../../worker/python-script.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpus, loadCorpusWithTerms } from '../corpus-options.ts';
import { printLine, printNotice, printTable, writeOutput } from '../output.ts';
import { addRecipeOptions, parsePositiveInteger, type RecipeCliOptions, resolveRecipe } from '../recipe-options.ts';
import { serializeDocumentLabel, serializePythonScript, serializeUnknownTerms } from '../serializers.ts';

export function addPythonCommands(program: Command): void {
  const createCorpusCommand = (name: string, description: string) =>
    program.command(name).description(description).argument('[path...]', 'files, folders, or - for standard input');

  addCorpusOptions(
    createCorpusCommand('python', 'print a Python script that reproduces the matrix')
      .addOption(
        new Option('--matrix <kind>', 'document-term, or a batch of one-hot rows')
          .choices(['documents', 'batch'])
          .default('documents'),
      )
      .option('--data <file>', 'write the documents to this JSON file, and not into the script'),
  ).action(async (paths: string[], options: CorpusCliOptions & { matrix: MatrixKind; data?: string }) => {
    const request = { kind: options.matrix, baseDirectory: process.cwd(), dataFile: options.data };
    const script =
      (await generatePythonScript(new EditorState(await loadCorpusWithTerms(paths, options)), request)) ?? '';
    writeOutput(options.json ? `${JSON.stringify(serializePythonScript(script))}\n` : script);
  });

  addRecipeOptions(
    program.command('recipe').description('print the recipe that the options make, for --recipe'),
  ).action(async (options: RecipeCliOptions) => writeOutput(serializeRecipe(await resolveRecipe(options))));

  addCorpusOptions(
    createCorpusCommand('freeze', 'save the vocabulary with its IDF, recipe and labels, for --vocabulary').option(
      '--out <file>',
      'where to save it (default: standard output)',
    ),
  ).action(async (paths: string[], options: CorpusCliOptions & { out?: string }) => {
    const fitted = await (await loadCorpusWithTerms(paths, options)).getFittedCorpus();
    if (!options.out) return writeOutput(freezeVocabulary(fitted));
    await writeFileAtomic(options.out, freezeVocabulary(fitted));
    printNotice(`froze ${formatPlural(fitted.vocabulary.size, 'entry', 'entries')} in ${options.out}`);
  });

  addCorpusOptions(
    createCorpusCommand('unknown', 'show how much of each document is outside the vocabulary').option(
      '--top <n>',
      'how many terms and documents to list',
      parsePositiveInteger,
      10,
    ),
  ).action(async (paths: string[], options: CorpusCliOptions & { top: number }) =>
    printUnknownTerms(await (await loadCorpus(paths, options)).getFittedCorpus(), options),
  );

  addCorpusOptions(createCorpusCommand('labels', 'encode the documents’ labels, as one-hot rows or ranks')).action(
    async (paths: string[], options: CorpusCliOptions) =>
      printLabels(await (await loadCorpus(paths, options)).getFittedCorpus(), options),
  );
}

function printUnknownTerms(fitted: FittedCorpus, { top, json }: { top: number; json?: boolean }): void {
  const summary = summarizeUnknownTerms(fitted, top);
  if (json) {
    const documents = fitted.documents.map((_, rowIndex) => getDocumentUnknownRate(fitted, rowIndex));
    printLine(JSON.stringify(serializeUnknownTerms(summary, documents)));
    return;
  }
  const { tokenCount, unknownCount, distinctCount, terms } = summary;
  printLine(
    `${formatPercent(unknownCount, tokenCount)} unknown: ${formatCount(unknownCount)} of ${formatPlural(tokenCount, 'token')}, in ${formatPlural(distinctCount, 'term')}`,
  );
  if (unknownCount === 0) return;
  printLine();
  printTable(
    ['>count', 'unknown term'],
    terms.map(({ term, count }) => [formatCount(count), escapeInvisibleCharacters(term)]),
  );
  printLine();
  const topDocuments = Array.from(rankByUnknownRate(fitted).subarray(0, top), (rowIndex) =>
    getDocumentUnknownRate(fitted, rowIndex),
  );
  printTable(
    ['>rate', '>unknown', '>tokens', 'document'],
    topDocuments.map((document) => [
      formatPercent(document.unknownCount, document.tokenCount),
      formatCount(document.unknownCount),
      formatCount(document.tokenCount),
      escapeInvisibleCharacters(document.name, 200),
    ]),
  );
  if (fitted.documents.length > top)
    printLine(
      `\nThese are the highest ${top} of ${formatPlural(fitted.documents.length, 'document')}. --json gives all.`,
    );
}

function printLabels(fitted: FittedCorpus, { json }: CorpusCliOptions): void {
  const { rankedLabels, unrankedLabels, unlabelledCount } = getLabelTable(fitted);
  if (rankedLabels.length + unrankedLabels.length === 0)
    throw new UserError(
      'NO_LABELS',
      'No document has a label. Put the files in one directory for each label, or set --label-column.',
    );
  for (const { label, documentCount } of unrankedLabels)
    printNotice(
      `the order lacks the label “${escapeInvisibleCharacters(label)}” of ${formatPlural(documentCount, 'document')}`,
    );
  if (unlabelledCount > 0) printNotice(`${formatPlural(unlabelledCount, 'document has', 'documents have')} no label`);
  const encoding = fitted.recipe.labelEncoding;
  const encodeRank = (rank?: number) =>
    encoding === 'rank' ? (rank ?? null) : createOneHotVector(rank, rankedLabels.length);
  if (!json) {
    printTable(
      ['label', '>documents', encoding],
      rankedLabels.map(({ label, documentCount }, rank) => [
        escapeInvisibleCharacters(label),
        formatCount(documentCount),
        [encodeRank(rank)].flat().join(' '),
      ]),
    );
    return;
  }
  const rankByLabel = new Map<string | undefined, number>(rankedLabels.map(({ label }, rank) => [label, rank]));
  writeOutput(`{"encoding":"${encoding}","labels":${JSON.stringify([...rankByLabel.keys()])},"documents":[`);
  fitted.documents.forEach(({ name, label }, rowIndex) => {
    writeOutput(
      (rowIndex > 0 ? ',' : '') +
        JSON.stringify(serializeDocumentLabel(name, label, encodeRank(rankByLabel.get(label)))),
    );
  });
  printLine(']}');
}
