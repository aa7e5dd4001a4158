import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { segmentSource } from '../../src/core/corpus/segmentation.ts';
import { parseRecipe } from '../../src/core/recipe/schema.ts';
import { IDF_FORMULAS, TF_FORMULAS } from '../../src/core/vectorization/formulas.ts';
import { computeScoreSteps } from '../../src/core/vectorization/score-steps.ts';
import { pickOneOf, sampleValues } from '../support/arbitraries.ts';
import { computeDenseMatrix, indexTexts } from '../support/corpus.ts';
import { matchError } from '../support/errors.ts';

const TEXTS = ['wind kite kite sail', 'wind sail', 'wind boat boat boat'];

describe('vocabulary', () => {
  test.each([
    [{}, ['boat', 'kite', 'sail', 'wind']],
    [{ order: 'first-seen' }, ['wind', 'kite', 'sail', 'boat']],
    [{ order: 'frequency' }, ['boat', 'wind', 'kite', 'sail']],
    [{ padding: true, unknown: true, minDf: { count: 2 } }, ['', '[UNK]', 'sail', 'wind']],
    [{ maxDf: { proportion: 0.5 } }, ['boat', 'kite']],
    [{ maxTerms: 3 }, ['boat', 'kite', 'wind']],
    [{ maxTerms: 2, tf: 'binary' }, ['sail', 'wind']],
  ])('%j', async (recipe, terms) => {
    const { corpusIndex } = await indexTexts(TEXTS, recipe);
    expect((await corpusIndex.getFittedCorpus()).vocabulary.listTerms()).toEqual(terms);
  });

  test.each([
    [['  \n'], {}, /no text/],
    [['?! …'], {}, /only punctuation/],
    [['the and'], { stopWords: 'english' }, /every word is a stop word/],
    [['a b'], { preset: 'scikit-learn', stopWords: ['zebra'] }, /two or more letters/],
    [['one two'], { ngrams: [3, 3] }, /shortest n-gram takes 3/],
    [['чай'], { accents: 'ascii' }, /accents/],
    [['one two', 'three'], { minDf: { count: 2 } }, /3 are in fewer documents than the minimum of 2/],
    [['one two'], { maxDf: { proportion: 0.9 } }, /more documents than the maximum of 0.9/],
  ])('an empty vocabulary from %j with %j is diagnosed, and its fix produces terms', async (texts, recipe, message) => {
    const { emptyDiagnosis } = await (await indexTexts(texts, recipe)).runQuery('getCorpusSummary');
    expect(emptyDiagnosis.message).toMatch(message);
    if (emptyDiagnosis.fix)
      expect((await computeDenseMatrix(texts, { ...recipe, ...emptyDiagnosis.fix.change })).vocabulary).not.toEqual([]);
  });
});

describe('weights', () => {
  const [kite, sail, wind] = [(1 + Math.log(2)) * Math.log(4), Math.log(2), Math.log(4 / 3)];
  const norm = Math.hypot(kite, sail, wind);
  test.each([
    [{ weight: 'binary' }, [0, 1, 1, 1]],
    [{ weight: 'count' }, [0, 2, 1, 1]],
    [{ weight: 'count', minDf: { count: 3 }, unknown: true, padding: true }, [3, 1]],
    [{ preset: 'textbook', weight: 'tf' }, [0, 0.5, 0.25, 0.25]],
    [{ preset: 'textbook' }, [0, 0.5 * Math.log10(3), 0.25 * Math.log10(1.5), 0]],
    [{ tf: 'count', idf: 'none', norm: 'l1' }, [0, 0.5, 0.25, 0.25]],
    [{}, [0, kite / norm, sail / norm, wind / norm]],
  ])('%j', async (recipe, row) => {
    expect((await computeDenseMatrix(TEXTS, recipe)).rows[0]).toEqual(row.map((value) => expect.closeTo(value, 14)));
  });

  test('each displayed expression evaluates to its displayed value', async () => {
    const options = fc.record({ logBase: pickOneOf(['e', '2', '10']), norm: pickOneOf(['l1', 'l2', 'none']) });
    const samples = await sampleValues(options, Object.keys(TF_FORMULAS).length * Object.keys(IDF_FORMULAS).length);
    const evaluateExpression = (text: string) =>
      new Function(
        'ln',
        'log2',
        'log10',
        'min',
        `return ${text.replace('log₂', 'log2').replace('log₁₀', 'log10').replace('×', '*')}`,
      )(Math.log, Math.log2, Math.log10, Math.min);
    for (const tf of Object.keys(TF_FORMULAS)) {
      for (const idf of Object.keys(IDF_FORMULAS)) {
        const recipe = { tf, idf, ...samples.pop() };
        const { score } = (await (await indexTexts(TEXTS, recipe)).runQuery('inspectSelection', { term: 'kite' }))
          .inCorpus;
        expect(score.value).toBeCloseTo((await computeDenseMatrix(TEXTS, recipe)).rows[0][1], 14);
        for (const { name, expressions, value } of computeScoreSteps(score)) {
          if (name !== 'norm' && expressions.length > 0 && expressions.at(-1) !== 'count')
            expect(evaluateExpression(expressions.at(-1))).toBeCloseTo(value, 2);
        }
      }
    }
  });
});

describe('decoding', () => {
  test.each([
    ['a kite', {}, 'a kite', []],
    ['A  b\r\n🌱', { preset: 'characters' }, 'A  b\r\n🌱', []],
    ['A kite,  up\nhigh', {}, 'a kite up high', ['case', 'punctuation', 'spacing']],
    ['the kites', { stopWords: 'english', stemmer: 'english' }, 'kite', ['words', 'spelling']],
    ['a a b c', { maxTerms: 1, unknown: true, maxLength: 3 }, 'a a [UNK]', ['unknown', 'cut']],
    ['a b c', { ngrams: [2, 2] }, 'a b b c', ['overlap']],
  ])('%j with %j', async (text, recipe, decoded, losses) => {
    const result = await (await indexTexts([text], recipe)).runQuery('getDecodedText');
    expect([result.text, result.isExact, result.losses.map(({ kind }) => kind)]).toEqual([
      decoded,
      losses.length === 0,
      losses,
    ]);
  });
});

test.each([
  ['paragraph', ['f:2 One. Two is\r\nlong.', 'f:6 Three']],
  ['line', ['f:2 One. Two is', 'f:3 long.', 'f:6 Three']],
  ['sentence', ['f:2 One.', 'f:2 Two is\r\nlong.', 'f:6 Three']],
])('a document can be a %s', (unit, expected) => {
  const source = { id: 'f', name: 'f', text: '\nOne. Two is\r\nlong.\r \n\nThree\n' };
  expect([...segmentSource(unit, source)].map(({ name, text }) => `${name} ${text}`)).toEqual(expected);
});

test.each([
  [{ ngrams: [2, 1] }, '"ngrams": the minimum, 2'],
  [{ minDf: 2 }, '"minDf"'],
  [{ preset: 'characters', stemmer: 'english' }, '"stemmer"'],
  [{ stopwords: 'english' }, 'stopwords'],
])('the recipe %j is rejected with the name of its field', (recipe, detail) => {
  expect(() => parseRecipe(recipe)).toThrow(matchError('INVALID_RECIPE', detail));
});
