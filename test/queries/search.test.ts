import { describe, expect, test } from 'vitest';
import { segmentSource } from '../../src/core/corpus/segmentation.ts';
import { createTextArbitrary, sampleValues } from '../support/arbitraries.ts';
import { indexTexts } from '../support/corpus.ts';

const TEXTS = ['The red kite flew. A red\nsail, the blue kite.', 'no such bird', 'Kites! The kite of the town fell'];
const LABELS = ['sky', 'sky', 'town'];
const TEXT_ORDER = { order: 'text' };

async function getLines(runQuery, search, options = TEXT_ORDER) {
  return (await runQuery('getConcordancePage', search, options, 0, 10_000)).rows;
}

async function getMatchTexts(text: string, recipe = {}) {
  const { runQuery } = await indexTexts(TEXTS, recipe);
  return (await getLines(runQuery, { text })).map(({ match }) => match);
}

test('a concordance line has its context and its source range', async () => {
  const { runQuery } = await indexTexts(TEXTS);
  expect((await getLines(runQuery, { text: 'KITE' }))[1]).toEqual({
    document: '0',
    line: 2,
    column: 16,
    left: 'The red kite flew. A red\nsail, the blue ',
    match: 'kite',
    right: '.',
    range: { sourceId: '0', start: 40, end: 44 },
  });
});

test('the query is tokenized with the recipe', async () => {
  expect(await getMatchTexts('red sail')).toEqual(['red\nsail']);
  expect(await getMatchTexts('kites', { stemmer: 'english' })).toEqual(['kite', 'kite', 'Kites', 'kite']);
  expect(await getMatchTexts('kite town', { stopWords: 'english' })).toEqual(['kite of the town']);
  expect(await getMatchTexts('the red kite flew', { ngrams: [1, 2] })).toEqual(['The red kite flew']);
  expect(await getMatchTexts('red', { ngrams: [2, 2] })).toEqual(['red', 'red']);
  expect(await getMatchTexts('ite', { preset: 'characters' })).toHaveLength(4);
  expect(await getMatchTexts('kit', { tokenizer: 'characters-in-words', ngrams: [3, 4] })).toHaveLength(4);
  expect(await getMatchTexts(' blue kite', { model: 'gpt2' })).toEqual([' blue kite']);
});

test('the summary reports a dropped or pruned query', async () => {
  const { runQuery } = await indexTexts(TEXTS, { stopWords: 'english', minDf: { count: 2 } });
  expect(await runQuery('getConcordanceSummary', { text: 'the' })).toMatchObject({
    totalCount: 0,
    droppedBy: 'stop-words',
  });
  expect(await runQuery('getConcordanceSummary', { text: '?' })).toMatchObject({
    totalCount: 0,
    droppedBy: 'tokenizer',
  });
  expect(await runQuery('getConcordanceSummary', { text: 'red' })).toMatchObject({
    totalCount: 2,
    isInVocabulary: false,
  });
});

test('the summary reports a word whose subword tokens differ after a space', async () => {
  const { runQuery } = await indexTexts(TEXTS, { model: 'gpt2' });
  expect(await runQuery('getConcordanceSummary', { text: 'red' })).toMatchObject({
    totalCount: 0,
    differsAfterSpace: true,
  });
  expect(await runQuery('getConcordanceSummary', { text: ' red' })).toMatchObject({
    totalCount: 2,
    differsAfterSpace: false,
  });
});

test('lines sort by their context tokens, nearest first', async () => {
  const { runQuery } = await indexTexts(['b a x c', 'a a x b', 'x a', 'z x']);
  const getSortedDocuments = async (order: string) =>
    (await getLines(runQuery, { text: 'x' }, { order })).map((line) => line.document);
  expect(await getSortedDocuments('left')).toEqual(['2', '1', '0', '3']);
  expect(await getSortedDocuments('right')).toEqual(['3', '2', '1', '0']);
});

test.each([[[1, 1]], [[1, 2]]])('collocates are unigrams ranked by logDice, with n-grams %j', async (ngrams) => {
  const { runQuery } = await indexTexts(['strong tea', 'strong strong tea please', 'please 1 2 3 tea', 'please'], {
    ngrams,
  });
  const { rows } = await runQuery('getCollocatePage', { text: 'tea' }, 0, 10);
  expect(rows[0]).toEqual({ term: 'strong', cooccurrenceCount: 2, count: 3, logDice: 14 + Math.log2(4 / 6) });
  expect(rows.at(-1)).toMatchObject({ term: 'please', cooccurrenceCount: 1, count: 3 });
  expect(await getLines(runQuery, { text: 'tea' }, { order: 'text', collocate: 'strong' })).toHaveLength(2);
});

test('dispersion lists groups, then documents, each with a link to its matches', async () => {
  const { runQuery } = await indexTexts(TEXTS, {}, LABELS);
  const search = { text: 'kite' };
  const { rows } = await runQuery('getDispersionPage', search, [{ kind: 'names', name: '2' }], 0, 10);
  expect(rows.map(({ name, count, tokenCount }) => [name, count, tokenCount])).toEqual([
    ['names with “2”', 1, 7],
    ['sky', 2, 13],
    ['town', 1, 7],
    ['0', 2, 10],
    ['2', 1, 7],
  ]);
  expect(await getLines(runQuery, { ...search, filter: rows[2].filter })).toHaveLength(1);
  expect(await runQuery('findFirstOccurrence', search, rows[4].range)).toEqual({ sourceId: '2', start: 11, end: 15 });
});

test('a long task yields, and restarts after an edit', async () => {
  const { corpusIndex } = await indexTexts(TEXTS);
  const documentCounts: number[] = [];
  setTimeout(() => corpusIndex.corpus.setSourceOrder(['0']));
  await corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    documentCounts.push(fitted.documents.length);
    while (fitted.documents.length > 1) await yieldIfDue();
  });
  expect(documentCounts).toEqual([3, 1]);
});

test('the concordance reflects an edit', async () => {
  const { corpusIndex, runQuery } = await indexTexts(TEXTS);
  expect(await getLines(runQuery, { text: 'the kite' })).toHaveLength(1);
  await corpusIndex.corpus.setDocuments('1', segmentSource('file', { id: '1', name: '1', text: 'the kite, the kite' }));
  expect(await getLines(runQuery, { text: 'the kite' })).toHaveLength(3);
});

describe.each([
  {},
  { ngrams: [1, 3] },
  { ngrams: [2, 2], stopWords: 'english', stemmer: 'english' },
  { preset: 'characters', ngrams: [1, 2] },
  { tokenizer: 'characters-in-words', ngrams: [2, 4] },
  { preset: 'scikit-learn', minDf: { count: 2 } },
  { preset: 'keras', maxTerms: 8, ngrams: [1, 2] },
  { preset: 'whitespace', maxLength: 3 },
  { tokenizer: 'pattern', pattern: '\\w+ ?\\w*' },
  { model: 'gpt2' },
])('with the recipe %j', (recipe) => {
  test('every view gives a term the same count', async () => {
    const texts = await sampleValues(createTextArbitrary(14), 6);
    const { corpusIndex, runQuery } = await indexTexts(texts, recipe, ['a', 'b', 'a', 'b', 'b', 'a']);
    const { vocabulary } = await corpusIndex.getFittedCorpus();
    const keyness = await runQuery('getKeynessPage', { target: { kind: 'label', name: 'a' } }, 'both', 0, 100_000);
    expect(keyness.rows).toHaveLength(vocabulary.totalCount.filter((count) => count > 0).length);
    expect(keyness.target.tokenCount + keyness.reference.tokenCount).toBe((await runQuery('getOverview')).tokenCount);

    for (const row of keyness.rows.filter(
      (_, index) => index % Math.ceil(keyness.totalCount / 60) === 0 || index < 10,
    )) {
      const search = { text: row.term, isTerm: true };
      const id = vocabulary.getIdByTerm(row.term);
      const summary = await runQuery('getConcordanceSummary', search);
      const dispersion = (await runQuery('getDispersionPage', search, [], 0, 2)).rows;
      const counts = [
        row.target + row.reference,
        summary.totalCount,
        (await getLines(runQuery, search)).length,
        (await getLines(runQuery, search, { order: 'left' })).length,
        dispersion[0].count + dispersion[1].count,
        (await runQuery('getDispersionBars', search)).reduce((sum, { count }) => sum + count, 0),
      ];
      expect(counts, row.term).toEqual(counts.map(() => vocabulary.totalCount[id]));
      expect(summary.documentCount).toBe(vocabulary.documentFrequency[id]);
      expect(row.targetDocumentCount + row.referenceDocumentCount).toBe(summary.documentCount);
      expect(await getLines(runQuery, { ...search, filter: keyness.reference.filter })).toHaveLength(row.reference);
    }
  });

  test('concatenated pages equal the full concordance', async () => {
    const { runQuery } = await indexTexts(['kite red kite red kite', '', 'red', 'kite red kite red'], recipe);
    const search = { text: (await runQuery('getOverview')).ranks[0].term, isTerm: true };
    const allLines = await getLines(runQuery, search);
    const pages = [];
    for (let from = 0; from < allLines.length; from += 2)
      pages.push(...(await runQuery('getConcordancePage', search, TEXT_ORDER, from, from + 2)).rows);
    expect(allLines.length).toBeGreaterThan(1);
    expect(pages).toEqual(allLines);
  });
});
