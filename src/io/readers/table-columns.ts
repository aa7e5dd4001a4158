import type { ErrorCode } from '../../core/util/error-codes.ts';
import { UserError } from '../../core/util/errors.ts';
import type { SegmentationOptions } from '../corpus-options.ts';

export type ColumnOptions = Pick<SegmentationOptions, 'textColumn' | 'labelColumn'>;

/** A table's columns, the selected text and label columns, and its malformed rows. */
export interface TableSchema {
  columns: string[];
  textColumn: string;
  labelColumn?: string;
  /** Non-empty rows that produced no document. */
  skippedRows: { line: number; reason: string }[];
}

/** The text or label column is missing or ambiguous. The user can select one of `columns` instead. */
export class ColumnSelectionError extends UserError {
  readonly columns: string[];

  constructor(code: ErrorCode, message: string, columns: string[]) {
    super(
      code,
      `${message}; its columns are ${columns
        .slice(0, 20)
        .map((name) => JSON.stringify(name))
        .join(', ')}`,
    );
    this.columns = columns;
  }
}

/** Normalizes case and separators, so that "Review Text", "review_text" and " review text " compare equal. */
export const normalizeColumnName = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();

function findColumnIndex(columns: string[], requestedName: string): number {
  const exactMatches = columns.flatMap((name, index) => (name === requestedName ? [index] : []));
  const matches =
    exactMatches.length > 0
      ? exactMatches
      : columns.flatMap((name, index) =>
          normalizeColumnName(name) === normalizeColumnName(requestedName) ? [index] : [],
        );
  if (matches.length > 1)
    throw new ColumnSelectionError('AMBIGUOUS_COLUMN', `more than one column is named "${requestedName}"`, columns);
  return matches[0] ?? -1;
}

/** Returns the index of the column that has more than twice as many letters as any other. Throws if there is none. */
function inferTextColumn(columns: string[], sample: string[][], labelIndex: number): number {
  const letterCounts = columns.map((_, index) =>
    sample.reduce((sum, row) => sum + (row[index]?.slice(0, 1000).match(/\p{L}/gu)?.length ?? 0), 0),
  );
  if (labelIndex >= 0) letterCounts[labelIndex] = 0;
  const maxIndex = letterCounts.reduce(
    (bestIndex, count, index) => (count > letterCounts[bestIndex] ? index : bestIndex),
    0,
  );
  if (
    columns[maxIndex] === '' ||
    maxIndex === labelIndex ||
    letterCounts.some((count, index) => index !== maxIndex && count * 2 >= letterCounts[maxIndex])
  ) {
    throw new ColumnSelectionError('AMBIGUOUS_COLUMN', 'the text column cannot be inferred, so select one', columns);
  }
  return maxIndex;
}

/** Resolves the indices of the text and label columns. `labelIndex` is -1 if there is no label column. */
export function selectColumns(columns: string[], sample: string[][], { textColumn, labelColumn }: ColumnOptions) {
  const [namedTextIndex, labelIndex] = [textColumn ?? 'text', labelColumn ?? 'label'].map((name) =>
    name === '' ? -1 : findColumnIndex(columns, name),
  );
  const missingName = (namedTextIndex < 0 && textColumn) || (labelIndex < 0 && labelColumn);
  if (missingName)
    throw new ColumnSelectionError('COLUMN_NOT_FOUND', `the table has no column "${missingName}"`, columns);
  const textIndex = namedTextIndex < 0 ? inferTextColumn(columns, sample, labelIndex) : namedTextIndex;
  const schema: TableSchema = {
    columns,
    textColumn: columns[textIndex],
    labelColumn: columns[labelIndex],
    skippedRows: [],
  };
  return { textIndex, labelIndex, schema };
}
