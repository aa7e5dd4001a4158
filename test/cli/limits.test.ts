import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { expectCliError } from '../support/errors.ts';

/** Runs the CLI under one of the shell's resource limits. */
const runWithLimit = (cwd, limit, args) =>
  spawnSync('sh', ['-c', `ulimit ${limit}; exec "$@"`, 'sh', process.execPath, resolve('dist/cli.js'), ...args], {
    cwd,
    encoding: 'utf8',
  });
const createDistinctWords = (count) => Array.from({ length: count }, (_, index) => `w${index}`).join(' ');

test.each([
  ['one line of 20 MB', () => 'kite sea, '.repeat(2e6), [4, 3], [2e6, 2e6]],
  ['a token of 5 million letters', () => `${'É'.repeat(5e6)} a`, [1, 5e6], [1, 1]],
  ['a million combining marks', () => `1${'\u0301\u0323'.repeat(5e5)}`, [1e6 + 1], [1]],
  ['3 million line ends', () => `a${'\r\n'.repeat(3e6)}a`, [1], [2]],
])('%s gives the right counts', (_, createText, lengths, counts) => {
  const directory = createTempDirectory({ 'a.txt': createText() });
  for (const unit of ['file', 'sentence']) {
    const { vocabulary, indices, data } = runCli(directory, [
      ...['matrix', 'a.txt', '--weight', 'count', '--json', '--unit', unit],
    ]).parseJson();
    expect(vocabulary.map((term) => term.length)).toEqual(lengths);
    expect(
      counts.map((_, id) => data.reduce((sum, count, index) => sum + (indices[index] === id ? count : 0), 0)),
    ).toEqual(counts);
  }
});

test('lone surrogates are distinct terms in an export, and a subword tokenizer reports them as a loss', () => {
  const directory = createTempDirectory({ 'a.jsonl': String.raw`{"text": "\ud800 \udc00 \ud800"}` });
  const runCommand = (...args) => runCli(directory, [...args, 'a.jsonl', '--unit', 'row']);
  expect(runCommand('matrix', '--preset', 'whitespace', '--weight', 'count', '--json').parseJson()).toMatchObject({
    vocabulary: ['\ud800', '\udc00'],
    data: [2, 1],
  });
  const tokenizer = resolve('test/fixtures/trained-tokenizer.json');
  expect(runCommand('encode', '--tokenizer', tokenizer).stdout).toContain('decoding loses: spelling');
});

test.each(['npz', 'mtx', 'csv', 'json'])('a failed write leaves an existing .%s file unchanged', (format) => {
  const directory = createTempDirectory({ 'a.txt': createDistinctWords(50_000), [`m.${format}`]: 'earlier' });
  expectCliError(
    runWithLimit(directory, '-f 100', ['matrix', 'a.txt', '--out', `m.${format}`]),
    'WRITE_FAILED',
    `m.${format}: file too large`,
  );
  expect(readdirSync(directory).sort()).toEqual(['a.txt', `m.${format}`]);
  expect(readFileSync(join(directory, `m.${format}`), 'utf8')).toBe('earlier');
});

test.each([
  ['a file', ['keywords', 'huge.txt'], 'FILE_TOO_LARGE', '600 MB'],
  ['a corpus', ['keywords', 'many'], 'CORPUS_TOO_LARGE', '2 GB'],
  ['a vocabulary', ['keywords', 'a.txt', '--vocabulary', 'huge.txt'], 'FILE_TOO_LARGE', '512 MB'],
  ['a tokenizer', ['keywords', 'a.txt', '--tokenizer', './huge.txt'], 'FILE_TOO_LARGE', '200 MB'],
  ['an n-gram', ['keywords', 'a.txt', '--ngrams', '1-11'], 'INVALID_RECIPE', '<=10 (value: 11)'],
  ['a dense export', ['matrix', 'a.txt', '--one-hot', '--out', 'm.csv'], 'EXPORT_TOO_LARGE', '100,000,000 cells'],
  [
    'a batch',
    ['matrix', 'a.txt', '--one-hot', '--max-length', '400000000', '--out', 'm.npz'],
    'EXPORT_TOO_LARGE',
    '400,000,000 rows',
  ],
])('%s above its limit is rejected before it is read or allocated', (_, args, code, detail) => {
  const largeFileNames = [1, 2, 3, 4, 5].map((number) => `many/${number}.txt`);
  const directory = createTempDirectory({
    'a.txt': createDistinctWords(20_000),
    'huge.txt': '',
    ...Object.fromEntries(largeFileNames.map((name) => [name, ''])),
  });
  truncateSync(join(directory, 'huge.txt'), 600e6);
  for (const name of largeFileNames) truncateSync(join(directory, name), 500e6);
  // Node 26 reserves almost 600 MB at startup, so reading a 500 MB file would exceed this limit.
  expectCliError(runWithLimit(directory, '-d 900000', args), code, detail);
});
