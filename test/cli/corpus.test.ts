import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { expectCliError } from '../support/errors.ts';

const encodeLatin1 = (text: string) => Buffer.from(text, 'latin1');

test('a version 1 lexiscope.json sets the corpus and the recipe, and flags override it', () => {
  const directory = createTempDirectory({
    'lexiscope.json': readFileSync('test/fixtures/lexiscope.v1.json'),
    'data/a.csv': 'review,stars\nthe kite,5',
    'data/b.csv': encodeLatin1('REVIEW;Stars\ncafé;1'),
    'data/old/c.csv': 'review\nold',
    'data/d.txt': 'no',
    'e.csv': 'review\nno',
  });
  const expected = { labels: ['5', '1'], vocabulary: ['café', 'kite'], data: [1, 1] };
  expect(runCli(directory, ['matrix', '--json']).parseJson()).toMatchObject({
    documents: ['data/a.csv:2', 'data/b.csv:2'],
    ...expected,
  });
  expect(runCli(dirname(directory), ['matrix', '--json', 'texts']).parseJson()).toMatchObject(expected);
  expect(runCli(directory, ['matrix', '--json', '--stop-words', 'none']).parseJson().vocabulary).toContain('the');
  expect(runCli(directory, ['matrix', '--json', '--no-config', 'e.csv']).parseJson().vocabulary).toEqual([
    'no',
    'review',
  ]);
});

test.each([
  ['{"version": 1, "corpus": {"unit": "page"}}', 'INVALID_CONFIG', '"corpus.unit"'],
  ['{"version": 1, "recipe": {"ngrams": [1]}}', 'INVALID_CONFIG', '"recipe.ngrams'],
  ['{"version": 1, "corpus": {"encoding": "morse"}}', 'INVALID_CONFIG', '"corpus.encoding"'],
  ['{"version": 2}', 'INVALID_CONFIG', '"version"'],
  ['{"version": 1,}', 'INVALID_JSON', 'lexiscope.json'],
])('the lexiscope.json %s fails with %s', (config, code, detail) => {
  expectCliError(runCli(createTempDirectory({ 'lexiscope.json': config, 'a.txt': 'a' }), ['matrix']), code, detail);
});

test('a file in another encoding is reported, and is an error only if no document remains', () => {
  const directory = createTempDirectory({
    'a.txt': 'tea',
    'b.txt': encodeLatin1('café'),
    '.gitignore': 'c.txt',
    'c.txt': 'secret',
  });
  const partialResult = runCli(directory, ['matrix', '--json', '.']);
  expect(partialResult.parseJson().vocabulary).toEqual(['tea']);
  expect(partialResult.stderr).toMatch(/left out c.txt: ignored by .gitignore\n.*left out b.txt: not valid utf-8/);
  expectCliError(runCli(directory, ['matrix', 'b.txt']), 'INVALID_ENCODING', '--encoding');
  expect(
    runCli(directory, ['matrix', '--json', '--encoding', 'latin1', 'b.txt', 'c.txt']).parseJson().vocabulary,
  ).toEqual(['café', 'secret']);
});
