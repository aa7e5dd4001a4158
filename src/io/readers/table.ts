import type { Document, Source } from '../../core/corpus/corpus.ts';
import { getLineAndColumn } from '../../core/corpus/lines.ts';
import { readDelimited } from './delimited.ts';
import type { SegmentationResult } from './documents.ts';
import { readJsonLines } from './json-lines.ts';
import type { ColumnOptions, TableSchema } from './table-columns.ts';

/** `start` and `end` are the source offsets of the text cell. */
type ParsedTableRow = Pick<Document, 'text' | 'label' | 'start' | 'end' | 'escapes'> & { rowStart: number };
export type RowReader = (
  source: Source,
  columnOptions: ColumnOptions,
  addRow: (row: ParsedTableRow) => void,
) => TableSchema;

/**
 * Reads each row of a CSV, TSV or JSON Lines source as a document. `defaultLabel` applies if there is no label column.
 */
export function readTable(source: Source, columnOptions: ColumnOptions, defaultLabel?: string): SegmentationResult {
  const documents: Document[] = [];
  if (!/\S/.test(source.text)) return { documents };
  const isJsonLines =
    /\.(jsonl|ndjson)$/i.test(source.name) || (!/\.(csv|tsv|tab)$/i.test(source.name) && /^\s*\{/.test(source.text));
  const table = (isJsonLines ? readJsonLines : readDelimited)(
    source,
    columnOptions,
    ({ rowStart, text, label, start, end, escapes }) => {
      const { line } = getLineAndColumn(source, rowStart);
      documents.push({
        source,
        name: `${source.name}:${line}`,
        text,
        start,
        end,
        line,
        label: label === undefined ? defaultLabel : label || undefined,
        escapes,
      });
    },
  );
  return { documents, table };
}
