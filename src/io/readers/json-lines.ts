import { getLineAndColumn, iterateLines } from '../../core/corpus/lines.ts';
import { UserError } from '../../core/util/errors.ts';
import type { RowReader } from './table.ts';
import { normalizeColumnName, selectColumns } from './table-columns.ts';

const SAMPLE_RECORD_COUNT = 1000;
type JsonRecord = Record<string, unknown>;

function* parseRecords(text: string) {
  for (const { start, end } of iterateLines(text)) {
    const line = text.slice(start, end);
    if (line.trim() === '') continue;
    let fields: JsonRecord | undefined;
    try {
      const value = JSON.parse(line);
      if (typeof value === 'object' && value !== null && !Array.isArray(value)) fields = value;
    } catch {
      // `fields` stays undefined, and the caller reports the line number.
    }
    yield { start, line, fields };
  }
}

/** Converts a JSON value to text. Returns '' for null or a missing field, and undefined for an array or object. */
const toCellText = (value: unknown) =>
  value === null || value === undefined ? '' : typeof value === 'object' ? undefined : String(value);

const findColumnKey = (fields: JsonRecord, column: string) =>
  Object.hasOwn(fields, column)
    ? column
    : Object.keys(fields).find((key) => normalizeColumnName(key) === normalizeColumnName(column));

/** Reads JSON Lines: one object for each line. */
export const readJsonLines: RowReader = (source, columnOptions, addRow) => {
  const sample: JsonRecord[] = [];
  for (const { fields } of parseRecords(source.text)) if (fields && sample.push(fields) === SAMPLE_RECORD_COUNT) break;
  if (sample.length === 0) throw new UserError('INVALID_JSON_LINES', 'not JSON Lines: no line is a JSON object');
  const columns = [...new Map(sample.flatMap(Object.keys).map((key) => [normalizeColumnName(key), key])).values()];
  const { schema } = selectColumns(
    columns,
    sample.map((fields) => columns.map((key) => toCellText(fields[key]) ?? '')),
    columnOptions,
  );

  for (const { start, line, fields } of parseRecords(source.text)) {
    const key = fields && findColumnKey(fields, schema.textColumn);
    const text = fields && toCellText(key === undefined ? null : fields[key]);
    if (!fields || text === undefined) {
      schema.skippedRows.push({
        line: getLineAndColumn(source, start).line,
        reason: fields ? `"${key}" holds a list or an object, not text` : 'not a JSON object',
      });
    } else if (Object.values(fields).some((value) => toCellText(value) !== '')) {
      const labelKey = schema.labelColumn && findColumnKey(fields, schema.labelColumn);
      const label = labelKey ? (toCellText(fields[labelKey])?.trim() ?? JSON.stringify(fields[labelKey])) : undefined;
      const [valueStart, valueEnd] = findValueSpan(line, key);
      addRow({ rowStart: start, text, label, escapes: 'json', start: start + valueStart, end: start + valueEnd });
    }
  }
  return schema;
};

/** Returns the offsets in `line` of the string value of `key`, excluding its quotes, or `[0, 0]` if there is none. */
function findValueSpan(line: string, key: string | undefined): [number, number] {
  const quotedKey = JSON.stringify(key ?? '');
  const valueStartPattern = /\s*:\s*"/y;
  for (let offset = line.indexOf(quotedKey); offset >= 0; offset = line.indexOf(quotedKey, offset + 1)) {
    valueStartPattern.lastIndex = offset + quotedKey.length;
    if (!valueStartPattern.test(line)) continue;
    let end = valueStartPattern.lastIndex;
    while (end < line.length && line[end] !== '"') end += line[end] === '\\' ? 2 : 1;
    return [valueStartPattern.lastIndex, end];
  }
  return [0, 0];
}
