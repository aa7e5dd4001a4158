import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createStringArbitrary, sampleValues } from '../support/arbitraries.ts';
import { indexTexts } from '../support/corpus.ts';
import { matchError } from '../support/errors.ts';
import { runPython } from '../support/python.ts';

test('a context window ends at a document boundary, and skips dropped words', async () => {
  const { runQuery } = await indexTexts(['red kite and blue kite', 'kite string', 'alone'], { stopWords: ['and'] });
  expect(await runQuery('getSkipGrams', 'kite', 1)).toEqual({
    occurrenceCount: 3,
    pairCount: 4,
    distinctCount: 3,
    contexts: [
      { term: 'blue', count: 2 },
      { term: 'red', count: 1 },
      { term: 'string', count: 1 },
    ],
  });
  expect((await runQuery('getSkipGrams', 'kite', 5)).pairCount).toBe(7);
  expect(await runQuery('getWordVector', 'alone', 2)).toMatchObject({ nearest: [], vector: [0, 0] });
});

test('an absent term and an n-gram recipe are rejected', async () => {
  await expect((await indexTexts(['a b'])).runQuery('getSkipGrams', 'c', 2)).rejects.toThrow(
    matchError('TERM_NOT_FOUND', '“c”'),
  );
  await expect((await indexTexts(['a b'], { ngrams: [1, 2] })).runQuery('getWordVector', 'a', 2)).rejects.toThrow(
    matchError('UNIGRAMS_REQUIRED', '[1, 2]'),
  );
});

const COSINES = `
import json, sys, numpy as np
texts, reach, size = json.load(sys.stdin)
words = sorted({word for text in texts for word in text.split()})
pairs = np.zeros((len(words), len(words)))
for text in texts:
    ids = [words.index(word) for word in text.split()]
    for at, centre in enumerate(ids):
        for context in ids[max(0, at - reach):at] + ids[at + 1:at + 1 + reach]:
            pairs[centre, context] += 1
u, s, _ = np.linalg.svd(np.log(np.maximum(1, pairs * pairs.sum() / np.outer(pairs.sum(1), pairs.sum(0)))))
vectors = u[:, :size] * s[:size]
vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
print(json.dumps({a: dict(zip(words, row)) for a, row in zip(words, (vectors @ vectors.T).tolist())}))`;

test.each([1, 3])('with a window of %i, the nearest words are those of NumPy’s dense SVD', async (windowSize) => {
  const texts = await sampleValues(
    createStringArbitrary(
      fc.nat(29).map((index) => `w${index}`),
      2,
      13,
      ' ',
    ),
    60,
  );
  const { runQuery } = await indexTexts(texts);
  const expected = runPython(COSINES, [texts, windowSize, 10]);
  for (const [term, cosines] of Object.entries(expected)) {
    const ranked = Object.entries(cosines)
      .sort(([, a], [, b]) => b - a)
      .slice(1, 4);
    expect((await runQuery('getWordVector', term, windowSize)).nearest.slice(0, 3)).toEqual(
      ranked.map(([term, cosine]) => ({ term, similarity: expect.closeTo(cosine, 4) })),
    );
  }
});
