import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { expectCliError } from '../support/errors.ts';
import { createHubEnvironment, startHub, TINY_BERT, TINY_JSON } from '../support/subword.ts';

const directory = createTempDirectory({
  'a.txt': 'The kites need wind.',
  'b.txt': 'wind wind rain',
  'tiny/tokenizer.json': TINY_JSON,
  'aborts.json': JSON.stringify({ ...TINY_BERT, normalizer: { type: 'Precompiled', precompiled_charsmap: null } }),
});
const runCommand = (line: string, options?) => runCli(directory, line.split(' '), options);

test('encode prints the subword ids, with an empty span for added tokens and no vocabulary', () => {
  const { vocabulary, shape, documents } = runCommand(
    'encode a.txt --tokenizer tiny --max-length 4 --json',
  ).parseJson();
  expect([vocabulary, shape]).toEqual([undefined, [1, 4, 18]]);
  expect(documents[0].tokens.map(Object.values)).toEqual([
    ['[CLS]', 2, 0, 0],
    ['the', 5, 0, 3],
    ['kite', 6, 4, 8],
    ['[SEP]', 3, 0, 0],
  ]);
});

test('the matrix has a column for each subword id', () => {
  const { vocabulary, indices, data } = runCommand('matrix b.txt --tokenizer tiny --weight count --json').parseJson();
  expect([vocabulary.length, indices, data]).toEqual([18, [1, 2, 3, 8], [1, 1, 1, 2]]);
});

test('a trained tokenizer encodes and decodes', () => {
  expect(runCommand('train a.txt b.txt --merges 3 --out own.json').stdout).toBe(
    '3 merges: 34 bytes become 24 tokens.\n',
  );
  const [{ tokens }] = runCommand('encode b.txt --tokenizer own.json --json').parseJson().documents;
  expect(tokens[0].term).toBe('wind');
  const input = JSON.stringify(tokens.map(({ id }) => id));
  expect(runCommand('decode - --tokenizer own.json', { input }).stdout).toBe('wind wind rain\n');
});

test('compare-tokenizers totals each file', () => {
  const line = 'compare-tokenizers a.txt b.txt --with tiny --with gpt2';
  expect(runCommand(`${line} --json`).parseJson().files[1]).toEqual({
    name: 'b.txt',
    characters: 14,
    totals: [
      { tokens: 5, unknown: 1 },
      { tokens: 3, unknown: 0 },
    ],
  });
  expect(runCommand(line).stdout).toMatch(/b.txt +tiny +5 +2.80 +20%/);
});

test.each([
  ['encode a.txt --tokenizer aborts.json', 'INVALID_TOKENIZER', 'aborts.json'],
  ['encode a.txt --tokenizer none.json', 'TOKENIZER_NOT_FOUND', 'none.json'],
  ['encode a.txt --tokenizer gpt2 --ngrams 2', 'INVALID_RECIPE', '"ngrams"'],
  ['decode 50257 --tokenizer gpt2', 'ID_OUT_OF_RANGE', '50,256'],
  ['compare-tokenizers a.txt --with gpt2', 'INVALID_TOKENIZER_COUNT', '2 to 4'],
  ['train a.txt --case lower', 'UNSUPPORTED_OPTION', '--case'],
  ['train a.txt --merges 50001', 'INVALID_MERGE_COUNT', '50,000'],
])('%s fails with %s', (line, code, detail) => expectCliError(runCommand(line), code, detail));

test('a checkpoint is downloaded once, and only by the download command', async () => {
  const hub = await startHub();
  const env = { ...process.env, ...createHubEnvironment(hub.address, createTempDirectory({})) };
  // Asynchronous, because `spawnSync` would block the mock Hub in this process.
  const runWithHub = (line: string) =>
    promisify(execFile)(process.execPath, [resolve('dist/cli.js'), ...line.split(' ')], { cwd: directory, env });
  try {
    await expect(runWithHub('encode a.txt --tokenizer mock/tiny')).rejects.toThrow('lexiscope download mock/tiny');
    expect(hub.requests).toEqual([]);
    const { stdout } = await runWithHub('download mock/tiny');
    expect((await runWithHub('download mock/tiny')).stdout).toBe(stdout);
    expect((await runWithHub('tokenizers --json')).stdout).toContain(
      JSON.stringify({ name: 'mock/tiny', file: stdout.trim() }),
    );
    expect((await runWithHub('decode 6 7 --tokenizer mock/tiny')).stdout).toBe('kites\n');
    expect(hub.requests).toHaveLength(1);
  } finally {
    await hub.stop();
  }
});
