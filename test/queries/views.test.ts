import { expect, test } from 'vitest';
import { indexTexts } from '../support/corpus.ts';

const FULL_WINDOW = { rows: [0, 99], columns: [0, 99] };
const createCursorSelection = (start: number) => ({ token: { sourceId: '0', start, end: start } });

test('a token’s id depends on the vocabulary scope', async () => {
  const { editor, runQuery } = await indexTexts(['red kite, red sail', 'a boat']);
  Object.assign(editor, {
    vocabularyScope: 'text',
    inspectionTarget: {
      sourceId: '0',
      spans: [
        { start: 4, end: 8 },
        { start: 14, end: 18 },
      ],
    },
  });
  expect(await runQuery('inspectSelection', createCursorSelection(15))).toMatchObject({
    term: 'sail',
    id: 1,
    vocabulary: { name: 'the selection’s vocabulary', size: 2 },
    token: { rowIndex: 1 },
  });
  expect(await runQuery('inspectSelection', createCursorSelection(11))).toBeUndefined();
  expect((await runQuery('getTokenPage', { from: 0, to: 9 })).tokens.map(({ precedingText }) => precedingText)).toEqual(
    ['', '\n'],
  );
  editor.vocabularyScope = 'corpus';
  expect(await runQuery('inspectSelection', createCursorSelection(15))).toMatchObject({
    id: 4,
    vocabulary: { name: 'the corpus’s vocabulary', size: 5 },
  });
});

test('navigating to the next occurrence wraps around', async () => {
  const { runQuery } = await indexTexts(['red kite, red sail']);
  const first = await runQuery('findAdjacentOccurrence', { term: 'red' }, 1);
  const second = await runQuery('findAdjacentOccurrence', { term: 'red', token: first }, 1);
  expect([
    first.start,
    second.start,
    await runQuery('findAdjacentOccurrence', { term: 'red', token: second }, 1),
  ]).toEqual([0, 10, first]);
});

test('the vocabulary sorts and filters', async () => {
  const { runQuery } = await indexTexts(['Sail tail tail kite Tall'], { case: 'keep', order: 'first-seen' });
  const listVocabulary = async (order) =>
    (await runQuery('getVocabularyPage', { sort: 'id', descending: false, filter: '', ...order }, 0, 9)).rows.map(
      ({ term }) => term,
    );
  expect(await listVocabulary({ sort: 'term' })).toEqual(['Sail', 'Tall', 'kite', 'tail']);
  expect(await listVocabulary({ sort: 'count', descending: true, filter: 'AIL' })).toEqual(['tail', 'Sail']);
  expect(await listVocabulary({ filter: 'ta', descending: true })).toEqual(['Tall', 'tail']);
});

test('a batch pads and truncates the lines of a text', async () => {
  const { editor, runQuery } = await indexTexts(['a b c d\nb'], { preset: 'whitespace', maxLength: 3 });
  editor.vocabularyScope = 'text';
  const request = { kind: 'batch', columns: 'all' };
  expect(await runQuery('getMatrixInfo', request)).toMatchObject({
    shape: [2, 3, 5],
    notes: ['each line is a document', '2 padding rows, in column 0', '1 token cut'],
  });
  expect((await runQuery('getMatrixWindow', request, FULL_WINDOW)).cells.map(([, column]) => column)).toEqual([
    1, 2, 3, 2, 0, 0,
  ]);
  expect(await runQuery('findMatrixCell', request, { term: 'b', token: { sourceId: '0', start: 8, end: 9 } })).toEqual({
    row: 3,
    column: 2,
  });
});

test('hiding unused columns preserves the ids of the others', async () => {
  const { runQuery } = await indexTexts(['d b d', 'a c']);
  const { columns, cells } = await runQuery('getMatrixWindow', { kind: 'one-hot', columns: 'used' }, FULL_WINDOW);
  expect(columns).toEqual([
    { id: 1, term: 'b' },
    { id: 3, term: 'd' },
  ]);
  expect(cells).toEqual([
    [0, 1, 1],
    [1, 0, 1],
    [2, 1, 1],
  ]);
});
