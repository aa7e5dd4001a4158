import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { expectCliError } from '../support/errors.ts';

const directory = createTempDirectory({
  'texts/b.txt': 'Red kite, red',
  'texts/A/z.txt': 'red sail',
  'texts/empty.txt': '',
  'stop.txt': 'RED\r\n',
  'bad.json': '{"ngrams": 2}',
});
const runCommand = (...args: string[]) => runCli(directory, args);

test('--version prints the package version', () => {
  expect(runCommand('--version').stdout.trim()).toBe(manifest.version);
});

test('encode prints ids and spans, truncated but not padded', () => {
  expect(
    runCommand('encode', '--json', '--max-length', '2', '--padding', 'texts/b.txt', 'texts/empty.txt').parseJson(),
  ).toEqual({
    vocabulary: ['', 'kite', 'red'],
    shape: [2, 2, 3],
    documents: [
      {
        name: 'texts/b.txt',
        tokens: [
          { term: 'red', id: 2, start: 0, end: 3 },
          { term: 'kite', id: 1, start: 4, end: 8 },
        ],
      },
      { name: 'texts/empty.txt', tokens: [] },
    ],
  });
});

test('matrix prints CSR for a directory in code-point order, without a padding column', () => {
  expect(runCommand('matrix', '--json', '--weight', 'count', '--padding', 'texts').parseJson()).toMatchObject({
    documents: ['texts/A/z.txt', 'texts/b.txt', 'texts/empty.txt'],
    vocabulary: ['kite', 'red', 'sail'],
    indptr: [0, 2, 4, 4],
    indices: [1, 2, 0, 1],
    data: [1, 1, 1, 2],
  });
});

test('keywords reads standard input, by line', () => {
  const args = ['keywords', '--json', '--top', '1', '--unit', 'line', '--stop-words-file', 'stop.txt', '-'];
  expect(runCli(directory, args, { input: 'red kite\n\nred red sail' }).parseJson().documents).toEqual([
    { name: '-:1', terms: [{ term: 'kite', score: 1 }] },
    { name: '-:3', terms: [{ term: 'sail', score: 1 }] },
  ]);
});

test('without --json, encode and matrix print aligned tables', () => {
  expect(runCommand('encode', 'texts/b.txt').stdout).toMatch(
    /3 tokens; decoding loses: case, punctuation\n +id +term +span\n +1 +red +0-3/,
  );
  expect(runCommand('matrix', '--weight', 'count', 'texts').stdout).toMatch(/1 +red +1 +2 +·/);
});

test.each([
  [['encode', 'missing.txt'], 'FILE_NOT_FOUND', 'missing.txt'],
  [['encode', '--preset', 'nope', 'texts'], undefined, "'--preset <name>' argument 'nope'"],
  [['encode', '--ngrams', '3-1', 'texts'], 'INVALID_RECIPE', '"ngrams": the minimum, 3'],
  [['encode', '--recipe', 'bad.json', 'texts'], 'INVALID_RECIPE', 'bad.json: "ngrams"'],
  [['matrix', '--min-df', '3', 'texts'], 'EMPTY_VOCABULARY', 'minimum of 3'],
  [['matrix', 'texts/empty.txt'], 'EMPTY_VOCABULARY', 'no text'],
])('%j fails with %s', (args, code, detail) => expectCliError(runCommand(...args), code, detail));

test('table columns are aligned by terminal width', () => {
  const { stdout } = runCli(directory, ['encode', '--preset', 'whitespace', '-'], { input: '、。 e\u0301 👩‍🔬 abcde' });
  expect(
    stdout
      .split('\n')
      .slice(2, 6)
      .map((line) => line.slice(6, line.lastIndexOf('  '))),
  ).toEqual(['、。 ', 'e\u0301    ', '👩‍🔬   ', 'abcde']);
});
