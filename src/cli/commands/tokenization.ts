import type { Command } from 'commander';
import { isAddedToken } from '../../core/tokenization/subword/tokenizer.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../core/util/format.ts';
import { runRoundTrip } from '../../core/vectorization/round-trip.ts';
import { computeBatchSize, toSequence } from '../../core/vectorization/sequence.ts';
import type { FittedCorpus } from '../../queries/corpus-index.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpusWithTerms } from '../corpus-options.ts';
import { printLine, printTable, writeOutput } from '../output.ts';
import { serializeEncodedToken } from '../serializers.ts';

export function addEncodeCommand(program: Command): void {
  const command = program
    .command('encode')
    .description('list each document’s tokens, with their ids and spans')
    .argument('[path...]', 'files, folders, or - for standard input');
  addCorpusOptions(command).action(async (paths: string[], options: CorpusCliOptions) => {
    const fitted = await (await loadCorpusWithTerms(paths, options)).getFittedCorpus();
    const { documents, vocabulary, recipe } = fitted;
    const shape = [
      documents.length,
      computeBatchSize(documents, vocabulary, recipe.maxLength).rowCount,
      vocabulary.size,
    ];
    await (options.json ? printEncodingJson : printEncodingTables)(fitted, shape);
  });
}

async function* encodeDocuments({ documents, analyzer, vocabulary, recipe }: FittedCorpus) {
  for (const { name, text } of documents) {
    const tokens = await analyzer.tokenize(text);
    const { subwordTokenizer } = analyzer;
    // Match huggingface/tokenizers, which reports the span [0, 0] for a special token added by post-processing.
    const getTokenSpan = (tokenIndex: number) =>
      subwordTokenizer && isAddedToken(subwordTokenizer, tokens, tokenIndex)
        ? [0, 0]
        : [tokens.starts[tokenIndex], tokens.ends[tokenIndex]];
    yield { name, text, tokens, getTokenSpan, sequence: toSequence(tokens, vocabulary, recipe.maxLength) };
  }
}

async function printEncodingJson(fitted: FittedCorpus, shape: number[]): Promise<void> {
  const { vocabulary, analyzer } = fitted;
  const termJsonCache = new Array<string>(vocabulary.size);
  const vocabularyJson = analyzer.subwordTokenizer ? '' : `"vocabulary":${JSON.stringify(vocabulary.listTerms())},`;
  writeOutput(`{${vocabularyJson}"shape":[${shape}],"documents":[`);
  let separator = '';
  for await (const { name, getTokenSpan, sequence } of encodeDocuments(fitted)) {
    writeOutput(`${separator}{"name":${JSON.stringify(name)},"tokens":[`);
    sequence.tokenIndexByRow.forEach((tokenIndex, rowIndex) => {
      const id = sequence.ids[rowIndex];
      const [start, end] = getTokenSpan(tokenIndex);
      termJsonCache[id] ??= JSON.stringify(vocabulary.getTerm(id));
      writeOutput((rowIndex > 0 ? ',' : '') + serializeEncodedToken(termJsonCache[id], id, start, end));
    });
    writeOutput(']}');
    separator = ',';
  }
  printLine(']}');
}

async function printEncodingTables(fitted: FittedCorpus, shape: number[]): Promise<void> {
  const { vocabulary } = fitted;
  for await (const { name, text, tokens, getTokenSpan, sequence } of encodeDocuments(fitted)) {
    const spans = [{ start: 0, end: text.length }];
    const { isExact, losses } = await runRoundTrip({ text, spans, tokens, sequence }, fitted);
    const roundTripSummary = isExact
      ? 'decodes exactly'
      : `decoding loses: ${losses.map(({ kind }) => kind).join(', ')}`;
    printLine(
      `${escapeInvisibleCharacters(name, 400)}: ${formatPlural(sequence.ids.length, 'token')}; ${roundTripSummary}`,
    );
    const rows = Array.from(sequence.tokenIndexByRow, (tokenIndex, rowIndex) => [
      String(sequence.ids[rowIndex]),
      escapeInvisibleCharacters(vocabulary.getTerm(sequence.ids[rowIndex])),
      getTokenSpan(tokenIndex).join('-'),
    ]);
    if (rows.length > 0) printTable(['>id', 'term', 'span'], rows, '  ');
    printLine();
  }
  printLine(`One-hot shape: ${shape.map(formatCount).join(' × ')} (documents × tokens × vocabulary)`);
}
