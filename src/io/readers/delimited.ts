import Papa from 'papaparse';
import type { Source } from '../../core/corpus/corpus.ts';
import { getLineAndColumn } from '../../core/corpus/lines.ts';
import { formatPlural } from '../../core/util/format.ts';
import type { RowReader } from './table.ts';
import { normalizeColumnName, selectColumns } from './table-columns.ts';

const SAMPLE_ROW_COUNT = 100;
const HEADER_SEARCH_ROW_COUNT = 30;
/** The delimiter of a single-column table, in which commas are literal characters. */
const NO_DELIMITER = '\u0000';

export interface DelimitedLayout {
  delimiter: string;
  /** Zero-based index of the header row. */
  headerIndex: number;
  /** A sample of the first rows, including those above the header. */
  rows: string[][];
}

const countNonEmptyCells = (row: string[]) => row.filter((cell) => cell.trim() !== '').length;
const isEmptyRow = (row: string[]): boolean => row.every((cell) => cell.trim() === '');

/**
 * Detects the delimiter and the header row together. A row that contains `textColumn` is the header. Otherwise, the
 * delimiter is the one that gives the most rows an equal column count, and the header is the first row in which at
 * least half of those columns are non-empty.
 */
function detectLayout(text: string, fileName: string, textColumn = 'text'): DelimitedLayout {
  const sample = text.slice(0, 1_000_000);
  const parseSample = (delimiter: string) =>
    Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROW_COUNT }).data;
  const delimiters = /\.(tsv|tab)$/i.test(fileName) ? ['\t', ',', ';', '|'] : [',', ';', '\t', '|'];
  const candidates = delimiters.map((delimiter) => ({ delimiter, ...computeColumnCountMode(parseSample(delimiter)) }));

  const textColumnLayouts = candidates.flatMap(({ delimiter, rows }) =>
    rows
      .slice(0, HEADER_SEARCH_ROW_COUNT)
      .flatMap((row, headerIndex) =>
        row.some((cell) => normalizeColumnName(cell) === normalizeColumnName(textColumn))
          ? [{ delimiter, headerIndex, rows }]
          : [],
      ),
  );
  const countHeaderCells = ({ rows, headerIndex }: DelimitedLayout) => countNonEmptyCells(rows[headerIndex]);
  const widestLayout = textColumnLayouts.reduce<DelimitedLayout | undefined>(
    (selected, candidate) =>
      selected && countHeaderCells(selected) >= countHeaderCells(candidate) ? selected : candidate,
    undefined,
  );
  const bestCandidate = candidates.reduce((bestSoFar, candidate) =>
    candidate.matchingRowCount > bestSoFar.matchingRowCount ? candidate : bestSoFar,
  );
  const firstWideRowIndex = bestCandidate.rows.findIndex(
    (row) =>
      row.length >= bestCandidate.columnCount && countNonEmptyCells(row) >= Math.max(2, bestCandidate.columnCount / 2),
  );

  // An earlier row that is at least as wide takes precedence over a data cell that happens to equal `textColumn`.
  const hasEarlierHeader =
    widestLayout &&
    firstWideRowIndex >= 0 &&
    firstWideRowIndex < widestLayout.headerIndex &&
    countNonEmptyCells(bestCandidate.rows[firstWideRowIndex]) >= countHeaderCells(widestLayout);
  if (widestLayout && !hasEarlierHeader && widestLayout.rows[widestLayout.headerIndex].length > 1) return widestLayout;
  if ((!widestLayout || hasEarlierHeader) && firstWideRowIndex >= 0 && bestCandidate.isMajority)
    return { delimiter: bestCandidate.delimiter, headerIndex: firstWideRowIndex, rows: bestCandidate.rows };
  const rows = parseSample(NO_DELIMITER);
  return {
    delimiter: NO_DELIMITER,
    headerIndex:
      widestLayout?.headerIndex ??
      Math.max(
        0,
        rows.findIndex((row) => !isEmptyRow(row)),
      ),
    rows,
  };
}

/** Finds the most frequent column count above 1, and the number of rows that have it. */
function computeColumnCountMode(rows: string[][]) {
  const nonEmptyRows = rows.filter((row) => !isEmptyRow(row));
  const rowCountByColumnCount = new Map<number, number>();
  for (const { length } of nonEmptyRows)
    if (length > 1) rowCountByColumnCount.set(length, (rowCountByColumnCount.get(length) ?? 0) + 1);
  const [columnCount, matchingRowCount] = [...rowCountByColumnCount].reduce(
    (mode, candidate) => (candidate[1] > mode[1] ? candidate : mode),
    [1, 0],
  );
  return { rows, columnCount, matchingRowCount, isMajority: matchingRowCount * 2 >= nonEmptyRows.length };
}

/** Reads CSV and TSV, including the variants that spreadsheets write. */
export const readDelimited: RowReader = (source, columnOptions, addRow) => {
  // The parser accepts one newline sequence. Replacing each lone CR preserves offsets; a CRLF keeps its CR.
  const text = source.text.replace(/\r(?!\n)/g, '\n');
  const { delimiter, headerIndex, rows } = detectLayout(text, source.name, columnOptions.textColumn);
  const columns = (rows[headerIndex] ?? []).map((name) => name.trim());
  const selection = selectColumns(columns, rows.slice(headerIndex + 1), columnOptions);
  const { skippedRows } = selection.schema;
  const minCellCount = Math.max(selection.textIndex, selection.labelIndex) + 1;

  let rowCount = 0;
  let rowStart = 0;
  const options = { delimiter, newline: '\n', fastMode: delimiter === '\t' && hasLiteralQuotes(text) } as const;
  Papa.parse<string[]>(text, {
    ...options,
    step({ data: cells, errors, meta: { cursor } }) {
      const start = rowStart;
      rowStart = cursor;
      if (rowCount++ === headerIndex || (errors.length === 0 && isEmptyRow(cells))) return;
      const skipRow = (reason: string) => skippedRows.push({ line: getLineAndColumn(source, start).line, reason });
      if (rowCount <= headerIndex) skipRow('above the header');
      else if (errors.length > 0) skipRow(formatUnclosedQuote(source, start, cursor));
      else if (
        cells.length < minCellCount ||
        (cells.length > columns.length && !isEmptyRow(cells.slice(columns.length)))
      ) {
        skipRow(`${formatPlural(cells.length, 'field')}, but the header has ${columns.length}`);
      } else {
        const value =
          selection.textIndex === cells.length - 1
            ? cells[selection.textIndex].replace(/\r$/, '')
            : cells[selection.textIndex];
        addRow({
          rowStart: start,
          text: value,
          label: cells[selection.labelIndex]?.trim(),
          escapes: 'csv',
          ...findCellSpan(value, cells, selection.textIndex, text.slice(start, cursor), start),
        });
      }
    },
  });
  return selection.schema;
};

/** Detects TSV that was written without quoting, in which `"` is a literal character. */
function hasLiteralQuotes(text: string): boolean {
  if (!/(^|\t|\n)"/.test(text)) return false;
  let hasQuoteError = false;
  Papa.parse(text, {
    delimiter: '\t',
    newline: '\n',
    step({ errors }, parser) {
      hasQuoteError ||= errors.length > 0;
      if (hasQuoteError) parser.abort();
    },
  });
  return hasQuoteError;
}

function formatUnclosedQuote(source: Source, start: number, end: number): string {
  const lastLine = getLineAndColumn(source, end - 1).line;
  return `a quote is not closed properly${lastLine > getLineAndColumn(source, start).line ? `, and takes in all up to line ${lastLine}` : ''}`;
}

/** Returns the source offsets of the cell at `columnIndex`, excluding its enclosing quotes. */
function findCellSpan(value: string, cells: string[], columnIndex: number, rowText: string, rowStart: number) {
  const measureCell = (cell: string, offset: number) =>
    rowText[offset] === '"' && rowText.startsWith(cell.replaceAll('"', '""'), offset + 1)
      ? { quoteLength: 1, length: cell.replaceAll('"', '""').length }
      : { quoteLength: 0, length: cell.length };
  let offset = 0;
  for (let index = 0; index < columnIndex; index++) {
    const { quoteLength, length } = measureCell(cells[index], offset);
    offset += length + 2 * quoteLength + 1;
  }
  const { quoteLength, length } = measureCell(value, offset);
  return { start: rowStart + offset + quoteLength, end: rowStart + offset + quoteLength + length };
}
