/** Matches a cell value that a spreadsheet would evaluate as a formula (CSV injection). */
const FORMULA_PREFIX = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Quotes every string `value`, and prefixes an apostrophe if it matches `FORMULA_PREFIX`. Numbers are not quoted. */
export function formatCsvCell(value: string | number): string {
  if (typeof value === 'number') return String(value);
  return `"${FORMULA_PREFIX.test(value) ? "'" : ''}${value.replaceAll('"', '""')}"`;
}

export const formatCsvRow = (values: readonly (string | number)[]): string =>
  `${values.map(formatCsvCell).join(',')}\r\n`;

/** Excel decodes a CSV file as UTF-8 only if the file starts with a byte order mark. */
export const BYTE_ORDER_MARK = '\ufeff';
