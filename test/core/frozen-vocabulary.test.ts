import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PRESETS } from '../../src/core/recipe/presets.ts';
import { createVocabularyPatch, parseVocabulary } from '../../src/core/vectorization/vocabulary-format.ts';
import { loadVocabulary } from '../../src/io/readers/vocabulary.ts';
import { checkProperty, createMutationArbitrary, createTextArbitrary, sampleValues } from '../support/arbitraries.ts';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { computeDenseMatrix, indexTexts } from '../support/corpus.ts';
import { matchError, tryParse } from '../support/errors.ts';
import { runPython } from '../support/python.ts';
import { expectSameMatrix } from './python/support.ts';

const EXAMPLE = resolve('test/fixtures/vocabulary-1.json');

function loadVocabularyPatch(name: string, content: string) {
  const file = join(createTempDirectory({}), name);
  writeFileSync(file, content);
  return createVocabularyPatch(file, loadVocabulary(file));
}
const freezeTexts = async (texts: string[], recipe = {}) =>
  loadVocabularyPatch('frozen.json', await (await indexTexts(texts, recipe)).runQuery('serializeFrozenVocabulary'));
const encodeToIds = async (text: string, recipe: object) => [
  ...(await (await indexTexts([text], recipe)).editor.getEncodedText()).sequence.ids,
];

test('new text is weighted as by scikit-learn’s transform', async () => {
  const samples = await sampleValues(createTextArbitrary(), 5);
  const trainingTexts = [...samples.slice(0, 3), 'kite'];
  const newTexts = [...samples.slice(3), 'zebra'];
  const expected = runPython(
    `
import json, sys
from sklearn.feature_extraction.text import TfidfVectorizer
old, new = json.load(sys.stdin)
fitted = TfidfVectorizer(ngram_range=(1, 2)).fit(old)
print(json.dumps({"vocabulary": list(fitted.get_feature_names_out()), "rows": fitted.transform(new).toarray().tolist()}))`,
    [trainingTexts, newTexts],
  );
  expectSameMatrix(
    await computeDenseMatrix(newTexts, await freezeTexts(trainingTexts, { preset: 'scikit-learn', ngrams: [1, 2] })),
    expected,
    1e-12,
    '',
  );
});

test.each(Object.keys(PRESETS))(
  '%s: a frozen vocabulary gives the same rows, also after documents are added',
  async (preset) => {
    const texts = [...(await sampleValues(createTextArbitrary(), 2)), 'kite wind'];
    const before = await computeDenseMatrix(texts, { preset, maxTerms: 9 });
    const recipe = await freezeTexts(texts, { preset, maxTerms: 9 });
    const after = await computeDenseMatrix([...texts, 'kite kite zebra'], recipe);
    expect({ ...after, rows: after.rows.slice(0, -1) }).toEqual(before);
    expect(await computeDenseMatrix(texts, await freezeTexts(['other words'], recipe))).toEqual(before);
  },
);

test.each([
  ['vocab.txt', 'sea\nkite\n', [1, 0]],
  ['vocab.txt', '\ufeffsea \r\nkite\r\n\r\n', [1, 0]],
  ['vocab.txt', '[PAD]\nsea\n[UNK]\nkite', [3, 2, 1]],
  ['keras.txt', '\n[UNK]\nsea\nkite\n', [3, 1, 2]],
  ['ids.json', '{"kite": 0, "__proto__": 1, "sea": 2}', [0, 2]],
  ['from-one.JSON', '{"<OOV>": 1, "sea": 2, "kite": 3}', [3, 1, 2]],
  ['list', '["sea", "kite"]', [1, 0]],
])('%s keeps its ids: %j', async (name, content, ids) => {
  expect(await encodeToIds('kite zebra sea', loadVocabularyPatch(name, content))).toEqual(ids);
});

test('enabling the unknown token changes no id of a frozen vocabulary', async () => {
  expect(await encodeToIds('kite zebra sea', { ...(await freezeTexts(['kite sea'])), unknown: true })).toEqual([
    0, 2, 1,
  ]);
});

test.each([
  ['v.txt', '', 'INVALID_VOCABULARY', 'no terms'],
  ['v.txt', 'a\n\nb', 'INVALID_VOCABULARY', 'line 2'],
  ['v.txt', 'a\t3\nb\t2', 'INVALID_VOCABULARY', 'tab in line 1'],
  ['v.txt', 'a\nb\na', 'INVALID_VOCABULARY', '“a” twice'],
  ['v.json', '{"a": 0, "b": 0}', 'INVALID_VOCABULARY', 'id 0'],
  ['v.json', '{"a": 0, "b": 1e15}', 'INVALID_VOCABULARY', 'id 1'],
  ['v.json', '{"a": "0"}', 'INVALID_VOCABULARY', '“a”'],
  ['v.json', '{"model": {}}', 'INVALID_VOCABULARY', 'tokenizer file'],
  ['v.json', '{"a": 0,', 'INVALID_JSON', 'v.json'],
  ['v.json', '{"format": "lexiscope-vocabulary", "version": 2}', 'UNSUPPORTED_VERSION', 'version 2'],
  ['v.json', readFileSync(EXAMPLE, 'utf8').replace('"idf": [1.', '"idf": [7.'), 'INVALID_VOCABULARY', '"idf" 7.4'],
])('invalid vocabulary file %# is rejected', (name, content, code, detail) => {
  expect(() => parseVocabulary(content, name)).toThrow(matchError(code, detail));
});

test('a mutated vocabulary file gives finite scores or a UserError', async () => {
  const files = [readFileSync(EXAMPLE, 'utf8'), '{"kite": 1, "sea": 2, "<unk>": 3}', '\n[UNK]\nkite\nsea\n'];
  let loadedCount = 0;
  await checkProperty(fc.tuple(createMutationArbitrary(files), fc.boolean()), 600, async ([content, unknown]) => {
    if (!tryParse(() => parseVocabulary(content, 'file'))) return;
    const { rows } = await computeDenseMatrix(['kite zebra', 'sea'], {
      ...loadVocabularyPatch('file', content),
      unknown,
    });
    expect(rows.flat().filter((value) => !Number.isFinite(value))).toEqual([]);
    loadedCount++;
  });
  expect(loadedCount).toBeGreaterThan(100);
});

test('labels are sorted, numeric ones by value, unless labelOrder is set', async () => {
  const getLabelTable = async (recipe: object) =>
    (await indexTexts(['a', 'b', 'c', 'd'], recipe, ['10', '9', '10'])).runQuery('getLabels');
  const [nine, ten] = [
    { label: '9', documentCount: 1 },
    { label: '10', documentCount: 2 },
  ];
  expect(await getLabelTable({})).toEqual({ rankedLabels: [nine, ten], unrankedLabels: [], unlabelledCount: 1 });
  expect(await getLabelTable({ labelOrder: ['10', '1'] })).toMatchObject({
    rankedLabels: [ten, { label: '1', documentCount: 0 }],
    unrankedLabels: [nine],
  });
});

const directory = createTempDirectory({
  'old.csv': 'text,grade\nred kite,low\nred sea,high\n',
  'new.csv': 'text,grade\nstorm storm kite gale,high\nred,medium\n',
});
const runCommand = (line: string) => runCli(directory, line.split(' '));

test('the CLI freezes, and then reports unknown terms and fixed labels', () => {
  runCommand('freeze old.csv --label-column grade --preset scikit-learn --label-order low,high --out frozen.json');
  const inputFlags = 'new.csv --label-column grade --vocabulary frozen.json';
  expect(runCommand(`unknown ${inputFlags} --json`).parseJson()).toMatchObject({
    rate: 0.6,
    terms: [
      { term: 'storm', count: 2 },
      { term: 'gale', count: 1 },
    ],
    documents: [{ rate: 0.75 }, { rate: 0 }],
  });
  const getLabelCodes = (flags: string) =>
    runCommand(`labels ${inputFlags} ${flags}`)
      .parseJson()
      .documents.map(({ code }) => code);
  expect(getLabelCodes('--json')).toEqual([
    [0, 1],
    [0, 0],
  ]);
  expect(getLabelCodes('--json --label-encoding rank')).toEqual([1, null]);
  expect(runCommand(`labels ${inputFlags}`).stderr).toContain('lacks the label “medium”');
  expect(runCommand(`matrix ${inputFlags} --case keep`).stderr).toContain('was frozen with another "case"');
});

test('version 1 of the vocabulary and recipe formats opens', () => {
  const { vocabulary, data } = runCli(directory, [
    'matrix',
    'new.csv',
    '--vocabulary',
    EXAMPLE,
    '--norm',
    'none',
    '--json',
  ]).parseJson();
  expect({ vocabulary, data }).toEqual({ vocabulary: ['kite', 'red', 'sea'], data: [Math.log(3 / 2) + 1, 1] });
  const saved = runCli(directory, ['recipe', '--recipe', resolve('test/fixtures/recipe-1.json')]).parseJson();
  expect(saved).toMatchObject({
    version: 1,
    recipe: { tokenizer: 'pattern', pattern: '\\w+', vocabulary: { file: EXAMPLE } },
  });
});
