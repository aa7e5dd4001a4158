import { describe, expect, test } from 'vitest';
import { readTable } from '../../src/io/readers/table.ts';
import { decodeText, findEncoding } from '../../src/io/readers/text.ts';
import { toSourceRange } from '../../src/queries/selection.ts';
import { matchError } from '../support/errors.ts';

function parseTable(text: string, columns = {}, name = 't.csv') {
  const { documents, table } = readTable({ id: name, name, text }, columns);
  return { documents, rows: [...documents].map(({ text, label }) => [text, label]), skipped: table.skippedRows };
}

const ROWS = [
  ['A fine, red kite', 'good'],
  ['The "wind"; gone', 'bad'],
  ['', 'good'],
];
const CLEAN = 'id,text,label\n1,"A fine, red kite",good\n2,"The ""wind""; gone",bad\n3,,good\n';

describe('table variants', () => {
  test.each([
    ['clean', CLEAN],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['mixed line ends', CLEAN.replace('\n', '\r\n')],
    ['empty rows', `\n,,\n${CLEAN.replace('\n2', '\n\n , ,\n2')},,\n`],
    ['a title', `Reviews, by day\n\n${CLEAN}`],
    ['a padded title', `Reviews,,\n${CLEAN}`],
    ['a header in other case', CLEAN.replace('id,text,label', 'ID, Text ,LABEL')],
    ['another name for the text', `Reviews\n${CLEAN.replace('text', 'review')}`],
    ['semicolons', 'sep=;\nid;text;label\n1;A fine, red kite;good\n2;"The ""wind""; gone";bad\n3;;good'],
    ['tabs, with the text last', 'label\ttext\r\ngood\tA fine, red kite\r\nbad\tThe "wind"; gone\r\ngood\t\r\n'],
    [
      'JSON Lines',
      '{"Text": "A fine, red kite", "label": "good"}\r\n\n{}\n{"text": "The \\"wind\\"; gone", "label": "bad"}\n{"text": null, "label": "good"}',
      't.jsonl',
    ],
  ])('%s', (_, text, name) => {
    expect(parseTable(text, {}, name).rows).toEqual(ROWS);
  });

  test('a single column keeps its commas, and TSV keeps unbalanced quotes', () => {
    expect(parseTable('text\nred, green\nblue, grey\n').rows.flat()).toEqual([
      'red, green',
      undefined,
      'blue, grey',
      undefined,
    ]);
    expect(parseTable('text\tlabel\n"Great" film\ta\n"open\tb\n', {}, 't.tsv').rows).toEqual([
      ['"Great" film', 'a'],
      ['"open', 'b'],
    ]);
  });

  test('a data row that contains "text" is not taken as the header', () => {
    expect(
      parseTable('kind,body\ntext,some long words here\nimage,more long words here\n').rows.map(([text]) => text),
    ).toEqual(['some long words here', 'more long words here']);
  });
});

test('a document and a malformed row are both identified by their first line', () => {
  const { documents, skipped } = parseTable(
    'text,label\n"two\nlines",a\nbare, comma,b\nfine,c\n"never closed,d\nlost,e\n',
  );
  expect(documents.map(({ name }) => name)).toEqual(['t.csv:2', 't.csv:5']);
  expect(skipped).toEqual([
    { line: 4, reason: '3 fields, but the header has 2' },
    { line: 6, reason: 'a quote is not closed properly, and takes in all up to line 7' },
  ]);
  expect(
    parseTable('{"text": "a"}\n{"text": \n{"text": ["b"]}', {}, 't.jsonl').skipped.map(({ line }) => line),
  ).toEqual([2, 3]);
});

test('a missing or ambiguous column is rejected with the column names', () => {
  expect(() => parseTable(CLEAN, { textColumn: 'body' })).toThrow(
    matchError('COLUMN_NOT_FOUND', '"body"; its columns are "id", "text", "label"'),
  );
  expect(() => parseTable('question,answer\nwhy is it,because it is\n')).toThrow(
    matchError('AMBIGUOUS_COLUMN', '"question", "answer"'),
  );
});

test.each([
  ['t.csv', 'note,text\n"kite ""x""","a ""red"" kite"\n'],
  ['t.jsonl', '{"note": "kite", "text": "caf\\u00e9\\n\\"red\\" kite"}'],
])('an offset in a row of %s maps to its source offset', (name, text) => {
  const [document] = parseTable(text, {}, name).documents;
  const start = document.text.indexOf('kite');
  expect(toSourceRange(document, { start, end: start + 4 })).toMatchObject({
    start: text.lastIndexOf('kite'),
    end: text.lastIndexOf('kite') + 4,
  });
});

test('bytes are decoded by their byte-order mark or the given encoding, never by detection', () => {
  expect(decodeText(Buffer.from('\ufeffcafé', 'utf16le'), 'utf-8')).toBe('café');
  expect(decodeText(Buffer.from('\ufeffcafé'), 'windows-1252')).toBe('café');
  expect(decodeText(Uint8Array.of(0x93, 0xe9), 'windows-1252')).toBe('“é');
  expect(() => decodeText(Uint8Array.of(0x63, 0xe9), 'utf-8')).toThrow(matchError('INVALID_ENCODING', 'utf-8'));
  const names = [
    'utf8',
    'utf8bom',
    'utf16le',
    'windows1251',
    'iso885915',
    'koi8r',
    'eucjp',
    'shiftjis',
    'latin-1',
    'cp437',
  ];
  expect(names.map(findEncoding)).toEqual([
    'utf-8',
    'utf-8',
    'utf-16le',
    'windows-1251',
    'iso-8859-15',
    'koi8-r',
    'euc-jp',
    'shift_jis',
    'windows-1252',
    undefined,
  ]);
});
