import { type Command, Option } from 'commander';
import type { ConcordanceOrder } from '../../core/search/concordance.ts';
import { describeSearchSummary, formatMatchText, toSingleLine } from '../../core/search/format.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters } from '../../core/util/format.ts';
import { readPages } from '../../queries/paged-table.ts';
import { getConcordancePage, getConcordanceSummary } from '../../queries/search/concordance.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpus } from '../corpus-options.ts';
import { getDisplayWidth } from '../display-width.ts';
import { printLine, printNotice, writeOutput } from '../output.ts';
import { parsePositiveInteger } from '../recipe-options.ts';
import { serializeConcordanceLine } from '../serializers.ts';

interface ConcordanceCliOptions extends CorpusCliOptions {
  sort: ConcordanceOrder;
  top?: number;
}

export function addConcordanceCommand(program: Command): void {
  const command = program
    .command('concordance')
    .description('list every occurrence of a term or phrase in its context')
    .argument('<term>', 'a word or a phrase, which goes through the recipe')
    .argument('[path...]', 'files, folders, or - for standard input')
    .addOption(new Option('--sort <by>', 'the order of the lines').choices(['text', 'left', 'right']).default('text'))
    .option('--top <n>', 'only the first lines (default: all)', parsePositiveInteger);
  addCorpusOptions(command).action(printConcordance);
}

async function printConcordance(text: string, paths: string[], options: ConcordanceCliOptions): Promise<void> {
  if (text === '') throw new UserError('EMPTY_QUERY', '<term> is empty. Pass a word or a phrase to search for.');
  const corpusIndex = await loadCorpus(paths, options);
  const summary = await getConcordanceSummary(corpusIndex, { text });
  const description = describeSearchSummary(text, summary);
  if (!options.json) printLine(summary.totalCount === 0 ? description : `${description}\n`);
  else {
    if (summary.droppedBy) printNotice(description);
    writeOutput(`{"total":${summary.totalCount},"lines":[`);
  }
  const getPage = (from: number, to: number) =>
    getConcordancePage(corpusIndex, { text }, { order: options.sort }, from, to);
  for await (const { from, rows } of readPages(
    getPage,
    Math.min(summary.totalCount, options.top ?? summary.totalCount),
  )) {
    for (const [index, line] of rows.entries()) {
      if (options.json) writeOutput((from + index > 0 ? ',' : '') + JSON.stringify(serializeConcordanceLine(line)));
      else {
        const fileName = corpusIndex.corpus.getSourceDocuments(line.range.sourceId)[0].source.name;
        const context = `${padContext(line.left, 'left')}[${formatMatchText(line.match)}]${padContext(line.right, 'right')}`;
        printLine(`${context}  ${escapeInvisibleCharacters(fileName, 400)}:${line.line}:${line.column}`);
      }
    }
  }
  if (options.json) printLine(']}');
}

const CONTEXT_WIDTH = 36;

/** Truncates or pads `context` to exactly `CONTEXT_WIDTH` terminal cells, keeping the end nearest to the match. */
function padContext(context: string, side: 'left' | 'right'): string {
  const characters = [...toSingleLine(context)];
  let visibleCharacters = side === 'left' ? characters.slice(-CONTEXT_WIDTH) : characters.slice(0, CONTEXT_WIDTH);
  let width = getDisplayWidth(visibleCharacters.join(''));
  while (width > CONTEXT_WIDTH) {
    // A character takes at most two cells.
    const excessCount = Math.ceil((width - CONTEXT_WIDTH) / 2);
    visibleCharacters =
      side === 'left' ? visibleCharacters.slice(excessCount) : visibleCharacters.slice(0, -excessCount);
    width = getDisplayWidth(visibleCharacters.join(''));
  }
  const padding = ' '.repeat(CONTEXT_WIDTH - width);
  return side === 'left' ? padding + visibleCharacters.join('') : visibleCharacters.join('') + padding;
}
