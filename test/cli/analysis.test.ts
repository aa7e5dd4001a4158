import { expect, test } from 'vitest';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { expectCliError } from '../support/errors.ts';

const directory = createTempDirectory({
  'sky/a.txt': '\ufeffRed kite,\r\nred sail',
  'sky/b.txt': 'red kite, red sail',
  'sea/c.txt': 'blue sail blue sea',
  'sea/d.txt': 'bread',
  'query.txt': 'blue',
  'empty.txt': '',
  'rows.csv': 'label,text\nx,"say ""hi"" to\nthe kite"\n',
});
const runCommand = (...args: string[]) => runCli(directory, args);
const runJsonCommand = (...args: string[]) => runCommand(...args, '--json').parseJson();

test('concordance prints each match with its context and position', () => {
  expect(runJsonCommand('concordance', 'Red sail', 'sky', 'sea')).toEqual({
    total: 2,
    lines: [
      { document: 'sky/a.txt', line: 2, column: 1, left: 'Red kite,\r\n', match: 'red sail', right: '' },
      { document: 'sky/b.txt', line: 1, column: 11, left: 'red kite, ', match: 'red sail', right: '' },
    ],
  });
  expect(runJsonCommand('concordance', 'to', 'rows.csv', '--unit', 'row').lines).toMatchObject([
    { line: 2, column: 15 },
  ]);
  expect(runJsonCommand('concordance', 'absent', 'sky')).toEqual({ total: 0, lines: [] });
  expect(runCommand('concordance', 'sail', 'sky', 'sea', '--sort', 'left', '--top', '1').stdout).toMatch(
    /^3 occurrences of “sail” in 3 of 4 documents\.\n\n +blue \[sail\] blue sea +sea\/c\.txt:1:6\n$/,
  );
  expect(runCommand('concordance', 'the', 'sky', '--stop-words', 'english').stdout).toContain('stop word');
});

test('similar excludes the query file under any spelling of its path', () => {
  const { documents } = runJsonCommand('similar', 'sky/a.txt', 'sky', 'sea');
  expect(documents.map(({ name }) => name)).toEqual(['sky/b.txt', 'sea/c.txt', 'sea/d.txt']);
  expect(documents[0].score).toBeCloseTo(1, 12);
  expect(runJsonCommand('similar', './sea/../sky/a.txt', 'sky', 'sea')).toEqual({ documents });
  expect(runJsonCommand('similar', 'query.txt', 'sky', 'sea', '--top', '1').documents).toMatchObject([
    { name: 'sea/c.txt' },
  ]);
  expect(runJsonCommand('similar', 'sky/a.txt', 'sky', '--unit', 'line').documents).toMatchObject([
    { name: 'sky/b.txt:1' },
  ]);
});

test('copies lists each near-duplicate with its original', () => {
  expect(runJsonCommand('copies', 'sky', 'sea')).toEqual({
    total: 1,
    copies: [{ name: 'sky/b.txt', original: 'sky/a.txt', score: expect.closeTo(1, 12) }],
  });
});

test('compare prints G² and the log ratio of each term', () => {
  const g2 = 2 * (4 * Math.log(13 / 8) + 4 * Math.log(13 / 18) + 5 * Math.log(13 / 9));
  expect(runJsonCommand('compare', 'sky', 'sea', '--top', '1')).toEqual({
    terms: [{ term: 'red', target: 4, reference: 0, g2: expect.closeTo(g2, 10), logRatio: Math.log2(5) }],
  });
  expect(runCommand('compare', 'sky', 'sea').stdout).toMatch(/\nblue +0 +2 +4\.4 +−2\.68 +0 \/ 1\n/);
});

test('matrix --dimensions preserves row norms at full rank', () => {
  const { documents, vectors } = runJsonCommand('matrix', 'sky', 'sea', '--dimensions', '3');
  expect(documents).toEqual(['sky/a.txt', 'sky/b.txt', 'sea/c.txt', 'sea/d.txt']);
  expect(vectors.map((vector) => Math.hypot(...vector))).toEqual(documents.map(() => expect.closeTo(1, 10)));
});

test.each([
  [['matrix', 'sky', '--dimensions', '3'], 'INVALID_DIMENSION_COUNT', '--dimensions'],
  [['concordance', '', 'sky'], 'EMPTY_QUERY', '<term>'],
  [['compare', 'sky', 'empty.txt'], 'NO_TOKENS', '<reference> empty.txt'],
  [['similar', 'sky', 'sea'], 'NOT_A_FILE', '<file> sky'],
  [['similar', 'missing.txt', 'sea'], 'FILE_NOT_FOUND', 'missing.txt'],
  [['copies', 'sky', '--cosine', '2'], undefined, "'--cosine <least>' argument '2'"],
])('%j fails with %s', (args, code, detail) => expectCliError(runCommand(...args), code, detail));
