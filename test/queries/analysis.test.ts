import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filterDocuments, listDocumentGroups } from '../../src/core/corpus/document-filter.ts';
import { createStringArbitrary, sampleValues } from '../support/arbitraries.ts';
import { computeDenseMatrix, indexTexts } from '../support/corpus.ts';
import { runPython } from '../support/python.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

// A log-uniform rank gives approximately Zipfian word frequencies.
const WORD = fc.nat(9999).map((value) => `w${Math.floor(200 ** (value / 10_000))}`);
const TEXTS = await sampleValues(createStringArbitrary(WORD, 5, 84, ' '), 60);
const LABELS = TEXTS.map((_, index) => (index % 3 === 0 ? 'a' : 'b'));
const GROUPS = { target: { kind: 'label', name: 'a' } };
const matchCloseValues = (values: number[], digits = 8) => values.map((value) => expect.closeTo(value, digits));

test('G², cosines and singular values agree with scipy', async () => {
  const { runQuery } = await indexTexts(TEXTS, { norm: 'l1' }, LABELS);
  const { rows, target, reference } = await runQuery('getKeynessPage', GROUPS, 'both', 0, 1000);
  const tables = rows.map((row) => [
    [row.target, row.reference],
    [target.tokenCount - row.target, reference.tokenCount - row.reference],
  ]);
  const expected = runPython(
    `
import json, sys, numpy
from scipy import linalg, spatial, stats
tables, matrix = json.load(sys.stdin)
print(json.dumps({
    'g2': [stats.chi2_contingency(table, correction=False, lambda_='log-likelihood').statistic for table in tables],
    'cosines': [1 - spatial.distance.cosine(matrix[0], row) for row in matrix],
    'values': linalg.svdvals(matrix)[:2].tolist(),
}))`,
    [tables, (await computeDenseMatrix(TEXTS, { norm: 'l1' })).rows],
  );
  expect(rows.map(({ g2 }) => g2)).toEqual(matchCloseValues(expected.g2.toSorted((a, b) => b - a)));
  expect(rows.map(({ g2 }) => g2)).toEqual(matchCloseValues(expected.g2));
  const similar = await runQuery('getSimilarDocumentPage', {}, 0, 100);
  const others = expected.cosines.slice(1).filter((cosine) => cosine > 1e-12);
  expect(similar.rows.map(({ score }) => score)).toEqual(matchCloseValues(others.toSorted((a, b) => b - a)));
  expect(similar.rows.map(({ score }) => score)).toEqual(
    matchCloseValues(similar.rows.map(({ name }) => expected.cosines[name])),
  );
  expect((await runQuery('getDocumentProjection')).axes.map(({ value }) => value)).toEqual(
    matchCloseValues(expected.values),
  );
});

test('keyness lists both directions, and the log ratio replaces a count of 0 by 0.5', async () => {
  const { runQuery } = await indexTexts(['red red red sky', 'red sky sky sea sea sea sea sea'], {}, ['a', 'b']);
  const getLogRatios = async (direction: string) =>
    (await runQuery('getKeynessPage', GROUPS, direction, 0, 9)).rows.map(({ term, logRatio }) => [term, logRatio]);
  expect(await getLogRatios('target')).toEqual([['red', Math.log2(6)]]);
  expect(await getLogRatios('reference')).toEqual([['sea', Math.log2(0.5 / 4 / (5 / 8))]]);
  expect((await getLogRatios('both')).at(-1)).toEqual(['sky', 0]);
});

test('a document in both groups counts only for the target', async () => {
  const { runQuery } = await indexTexts(['one', 'two two', 'three'], {}, ['a', 'a', 'b']);
  const groups = { target: { kind: 'file', name: '0' }, reference: { kind: 'label', name: 'a' } };
  expect((await runQuery('getKeynessPage', groups, 'both', 0, 0)).reference).toMatchObject({
    documentCount: 1,
    tokenCount: 2,
  });
  expect((await runQuery('getKeynessPage', { ...groups, reference: groups.target }, 'both', 0, 9)).rows).toEqual([]);
});

test('groups select by label, directory, file and name pattern', () => {
  const documents = ['all/old/1861.txt', 'all/old/1870.txt', 'all/older/1861.TXT'].map((name) => ({
    source: { name },
  }));
  const countGroupDocuments = (kind: string, name: string) =>
    filterDocuments(documents, { include: { kind, name } }).length;
  expect([
    countGroupDocuments('folder', 'all/old'),
    countGroupDocuments('names', '186'),
    countGroupDocuments('names', 'OLDER*61*.txt'),
    countGroupDocuments('names', '.*('),
  ]).toEqual([2, 2, 1, 0]);
  expect(listDocumentGroups(documents).filter(({ kind }) => kind === 'folder')).toEqual([
    { kind: 'folder', name: 'all/old', documentCount: 2 },
    { kind: 'folder', name: 'all/older', documentCount: 1 },
  ]);
});

test('similarity ranks against the file, the selection or a query, and term contributions sum to the cosine', async () => {
  const { editor, runQuery } = await indexTexts(['red kite, blue sea', 'red kite', 'blue sea wave', 'bread']);
  const getSimilarNames = async (query = {}) =>
    (await runQuery('getSimilarDocumentPage', query, 0, 9)).rows.map(({ name }) => name);
  expect(await getSimilarNames()).toEqual(['1', '2']);
  const [{ score, terms }] = (await runQuery('getSimilarDocumentPage', {}, 0, 1)).rows;
  expect(terms.map(({ term }) => term)).toEqual(['kite', 'red']);
  expect([score, terms[0].score + terms[1].score]).toEqual(matchCloseValues([Math.SQRT1_2, Math.SQRT1_2]));
  expect(await getSimilarNames({ text: 'Bread, unheard-of' })).toEqual(['3']);
  editor.inspectionTarget = { sourceId: '0', spans: [{ start: 10, end: 18 }] };
  expect(await getSimilarNames()).toEqual(['2']);
});

test.each([0.5, 0.8, 1])('near-duplicates at a cosine of %d equal those of a brute-force search', async (minCosine) => {
  const extraWords = await sampleValues(WORD, 30);
  const texts = [
    ...TEXTS,
    '',
    '',
    ...TEXTS.slice(0, 30).map((text, index) => text + ` ${extraWords[index]}`.repeat(index % 9)),
  ];
  const { rows } = await computeDenseMatrix(texts);
  const computeCosine = (a: number, b: number) =>
    rows[a].reduce((sum, value, index) => sum + value * rows[b][index], 0);
  const originals: number[] = [];
  const expected = new Map();
  for (const row of rows.keys()) {
    const best = Math.max(0, ...originals.map((original) => computeCosine(row, original)));
    if (best >= minCosine - 1e-9) expected.set(String(row), expect.closeTo(best, 8));
    else originals.push(row);
  }
  const duplicates = (await (await indexTexts(texts)).runQuery('getNearDuplicatePage', minCosine, 0, 1000)).rows;
  expect(expected.size).toBeGreaterThan(3);
  expect(new Map(duplicates.map(({ duplicate, cosine }) => [duplicate.name, cosine]))).toEqual(expected);
});

test('the projection separates topics, lists the terms of its axes, and is deterministic', async () => {
  const texts = ['kite wind sky', 'kite kite wind', 'kite sky', 'bread oven', 'bread bread flour'];
  const computeProjection = async () =>
    (await indexTexts(texts, {}, ['a', 'a', 'a', 'b', 'b'])).runQuery('getDocumentProjection');
  const projection = await computeProjection();
  expect(projection.axes.map(({ positiveTerms }) => positiveTerms[0].term)).toEqual(['kite', 'bread']);
  expect(projection.points.map(({ group, x, y }) => group + (x > y ? '→' : '↑'))).toEqual([
    'a→',
    'a→',
    'a→',
    'b↑',
    'b↑',
  ]);
  expect(await computeProjection()).toEqual(projection);
});

test('the overview has totals, ranks, vocabulary growth and a length histogram', async () => {
  const overview = await (await indexTexts(['a b a c', '', 'a d'])).runQuery('getOverview');
  expect(overview).toMatchObject({ documentCount: 3, tokenCount: 6, termCount: 4, hapaxCount: 3, medianLength: 2 });
  expect(overview.ranks.map(({ term, count }) => term + count)).toEqual(['a3', 'b1', 'c1', 'd1']);
  expect(overview.growth.map(({ termCount }) => termCount)).toEqual([1, 2, 2, 3, 3, 4]);
  expect(overview.lengths.map(({ from, to, documentCount }) => [from, to, documentCount])).toEqual([
    [0, 0, 1],
    [1, 1, 0],
    [2, 3, 1],
    [4, 7, 1],
  ]);
});

test('keyword levels depend on relative TF-IDF, whatever the recipe’s weight', async () => {
  const texts = ['the the the kite kite sail sea', 'the sea', 'the town'];
  const { runQuery } = await indexTexts(texts, { weight: 'count' });
  const spansByLevel = await runQuery('getVisibleKeywords', { sourceId: '0', start: 0, end: 100 });
  expect(spansByLevel.map((spans) => spans.map(({ start, end }) => texts[0].slice(start, end)))).toEqual([
    [],
    ['sail'],
    ['kite', 'kite'],
  ]);
});

test('every table is saved completely, with formulas escaped', async () => {
  const { runQuery } = await indexTexts(['=1+1 kite "red" '.repeat(5100), 'red sail', 'red sail'], {}, ['a', 'b', 'b']);
  const path = join(createTempDirectory({}), 'table.csv');
  const saveAndReadTable = async (table, ...args) => {
    await runQuery('saveTable', { table, args }, path);
    return readFileSync(path, 'utf8').trimEnd().split('\r\n');
  };
  const search = { text: 'kite' };
  const lines = await saveAndReadTable('concordance', search, { order: 'text' });
  expect(lines).toHaveLength(5101);
  expect(lines[0]).toBe('\ufeff"document","line","column","left","match","right"');
  expect(lines[1]).toMatch(/^"0",1,6,"'=1\+1 ","kite"," ""red"" =1/);
  expect((await saveAndReadTable('spread', search, []))[1]).toBe('"label","a",5100,20400');
  expect((await saveAndReadTable('neighbours', search))[1]).toMatch(/^"red",5100,5102,13\.99/);
  expect((await saveAndReadTable('similar', { text: 'sail' }))[1]).toMatch(/^"1",0\.9\d+,"sail"$/);
  expect((await saveAndReadTable('near-copies', 0.9))[1]).toMatch(/^"2","1",(1|0\.9999)/);
  expect((await saveAndReadTable('comparison', GROUPS, 'reference'))[1]).toMatch(/^"sail",0,2,.*,0,2$/);
  expect(await saveAndReadTable('map')).toHaveLength(4);
  expect((await saveAndReadTable('frequencies'))[1]).toBe('1,"1",10200,1');
});

test.each([
  ['spread', [{ text: 'red' }, []], 'kind,name,count,tokens'],
  ['neighbours', [{ text: 'red' }], 'term,together,count,logDice'],
  ['similar', [{ text: 'red' }], 'document,cosine,terms'],
  ['near-copies', [0.9], 'copy,original,cosine'],
  [
    'comparison',
    [GROUPS, 'both'],
    'term,count in a,count in all but a,g2,logRatio,documents in a,documents in all but a',
  ],
  ['map', [], 'document,label,x,y'],
  ['frequencies', [], 'rank,term,count,df'],
])('the CSV of the table %s has its headings', async (table, args, headings) => {
  const { runQuery } = await indexTexts(['red kite', 'red sail'], {}, ['a', 'b']);
  const path = join(createTempDirectory({}), 'table.csv');
  await runQuery('saveTable', { table, args }, path);
  expect(
    readFileSync(path, 'utf8')
      .split('\r\n')[0]
      .replace(/[\ufeff"]/g, ''),
  ).toBe(headings);
});
