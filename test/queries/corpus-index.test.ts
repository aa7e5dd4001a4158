import { expect, test } from 'vitest';
import { PRESETS } from '../../src/core/recipe/presets.ts';
import { STAGE_BY_FIELD } from '../../src/core/recipe/stages.ts';
import { createWeakMemo } from '../../src/queries/memo.ts';
import { indexTexts } from '../support/corpus.ts';

const TEXTS = ['The Kites kites kites café', 'the sail', 'a sail'];

test.each([
  [{ case: 'keep' }, 'tokenization'],
  [{ vocabulary: ['sail'] }, 'tokenization'],
  [{ minDf: { count: 2 } }, 'vocabulary'],
  [{ padding: true }, 'vocabulary'],
  [{ idf: 'plain' }, 'weighting'],
  [{ tf: 'binary' }, 'weighting'],
  [{ maxLength: 2 }, 'sequences'],
  [{ labelEncoding: 'rank' }, 'labels'],
])('changing %j invalidates only from the stage %s', async (patch, stage) => {
  const { corpusIndex } = await indexTexts(TEXTS);
  const { analyzer, vocabulary } = await corpusIndex.getFittedCorpus();
  await corpusIndex.setRecipe({ ...PRESETS.words, ...patch });
  const fitted = await corpusIndex.getFittedCorpus();
  expect(STAGE_BY_FIELD[Object.keys(patch)[0]]).toBe(stage);
  expect(fitted.analyzer !== analyzer).toBe(stage === 'tokenization');
  expect(fitted.vocabulary !== vocabulary).toBe(stage === 'tokenization' || stage === 'vocabulary');
});

test('with maxTerms, a binary tf invalidates the vocabulary', async () => {
  const { corpusIndex } = await indexTexts(TEXTS, { maxTerms: 1 });
  const listTerms = async () => (await corpusIndex.getFittedCorpus()).vocabulary.listTerms();
  expect(await listTerms()).toEqual(['kites']);
  await corpusIndex.setRecipe({ ...corpusIndex.recipe, tf: 'binary' });
  expect(await listTerms()).toEqual(['sail']);
});

test.each([
  ['an edit', (corpusIndex) => corpusIndex.corpus.setSourceOrder(['0']), false],
  ['a new weighting', (corpusIndex) => corpusIndex.setRecipe({ ...PRESETS.words, norm: 'l1' }), false],
  ['a new tokenizer', (corpusIndex) => corpusIndex.setRecipe(PRESETS.characters), true],
])('%s aborts the snapshot signal', async (_, applyChange, abortsAnalyzer) => {
  const { corpusIndex } = await indexTexts(TEXTS);
  const { analyzer } = corpusIndex.corpus;
  const signals = [corpusIndex.createSnapshotSignal(), corpusIndex.getAnalyzerSignal(analyzer)];
  await applyChange(corpusIndex);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, abortsAnalyzer]);
  expect(corpusIndex.getAnalyzerSignal(analyzer).aborted).toBe(abortsAnalyzer);
  expect(corpusIndex.createSnapshotSignal().aborted).toBe(false);
});

test('a memo does not cache a rejected promise', async () => {
  const memoize = createWeakMemo();
  const owner = {};
  await expect(memoize(owner, [], () => Promise.reject(new Error('aborted')))).rejects.toThrow('aborted');
  expect(await memoize(owner, [], async () => 1)).toBe(1);
  expect(await memoize(owner, [], async () => 2)).toBe(1);
});
