import { expect, test } from 'vitest';
import { segmentSource } from '../../../src/core/corpus/segmentation.ts';
import { CONVENTION_LABELS } from '../../../src/core/diagnostics/conventions.ts';
import { describeConventionStep } from '../../../src/queries/inspection-format.ts';
import { indexTexts } from '../../support/corpus.ts';
import { matchError } from '../../support/errors.ts';
import { runPython } from '../../support/python.ts';

const TEXTS = ['Kites need wind', 'Sails need wind', 'Is it calm?', 'Both really need wind'];
const PUNCTUATED_TEXTS = [
  "A kite's Kites, in a well-known wind of 1999: kites!",
  'I like kites',
  'wind and rain',
  'a calm',
];
const getScoresByConvention = ({ values }) =>
  Object.fromEntries(values.map(({ convention, score }) => [convention, score?.value]));

test('each step from the textbook to scikit-learn changes one field group', async () => {
  const { runQuery } = await indexTexts(TEXTS);
  const { steps } = await runQuery('compareConventions', { term: 'kites' }, 'textbook', 'scikit-learn');
  expect(steps.map(({ label, score }) => `${label} ${score.value.toFixed(4)}`)).toEqual([
    'Textbook 0.2007',
    'Natural log 0.4621',
    'Raw count 1.3863',
    'Smoothing and +1 1.9163',
    'L2 norm 0.7423',
  ]);
});

test('the score under each convention equals its library’s, whatever the recipe', async () => {
  const script = `
import json, sys, keras
from gensim import corpora, models, utils
from sklearn.feature_extraction.text import TfidfVectorizer
texts = json.load(sys.stdin)
vectorizer = TfidfVectorizer().fit(texts)
tokens = [utils.simple_preprocess(text) for text in texts]
dictionary = corpora.Dictionary(tokens)
bags = [dictionary.doc2bow(each) for each in tokens]
layer = keras.layers.TextVectorization(output_mode="tf_idf")
layer.adapt(texts)
print(json.dumps({
    "scikit-learn": vectorizer.transform(texts)[0, vectorizer.vocabulary_["kites"]],
    "gensim": dict(models.TfidfModel(bags)[bags[0]])[dictionary.token2id["kites"]],
    "keras": float(layer(texts)[0][layer.get_vocabulary().index("kites")]),
}))`;
  const expected = runPython(script, PUNCTUATED_TEXTS);
  const { runQuery } = await indexTexts(PUNCTUATED_TEXTS, { stopWords: 'english', stemmer: 'english' });
  const token = { sourceId: '0', start: 10, end: 10 };
  expect(getScoresByConvention(await runQuery('compareConventions', { token }, 'recipe', 'recipe'))).toMatchObject({
    textbook: expect.closeTo((2 / 11) * Math.log10(4 / 2), 12),
    'scikit-learn': expect.closeTo(expected['scikit-learn'], 12),
    gensim: expect.closeTo(expected.gensim, 12),
    // Keras computes in float32.
    keras: expect.closeTo(expected.keras, 5),
  });
});

test.each([
  [{}, 'kites'],
  [{ stopWords: 'english', stemmer: 'english', minDf: { count: 2 }, unknown: true }, 'wind'],
  [{ ngrams: [1, 2], maxTerms: 30, tf: 'binary' }, "a kite's"],
  [{ vocabulary: ['wind', 'kites'] }, 'wind'],
  [{ preset: 'characters' }, 'k'],
  [{ model: 'gpt2' }, ' wind'],
])('with %j, the steps start and end at the displayed scores, and each describes its change', async (recipe, term) => {
  const { runQuery } = await indexTexts(PUNCTUATED_TEXTS, recipe);
  const { tfidf } = (await runQuery('inspectSelection', { term })).inCorpus;
  for (const from of Object.keys(CONVENTION_LABELS)) {
    for (const to of Object.keys(CONVENTION_LABELS)) {
      const comparison = await runQuery('compareConventions', { term }, from, to);
      const [values, { steps }] = [getScoresByConvention(comparison), comparison];
      expect(values.recipe).toBe(tfidf.value);
      expect(steps[0].score.value).toBe(values[from]);
      expect(steps.at(-1).score.value).toBeCloseTo(values[to], 12);
      for (const [index, step] of steps.entries()) {
        const description = describeConventionStep(step, steps[index - 1]?.score);
        // The first step shows the score, a formula change shows its factor, and any other step its changed inputs.
        if (index === 0) expect(description).toMatchObject({ value: step.score.value });
        else if (step.factor === 'norm' && step.score.norm.kind === 'none') expect(description.name).toBe('TF-IDF');
        else if (step.factor) expect(description.name).toBe(step.factor);
        else expect(description).toMatch(/^((count|df|length|norm) [\d.,]+ → [\d.,]+(, )?)+$/);
      }
    }
  }
});

test.each([
  ['0.2', 'Log to base 10 · Count over length · Plain IDF · No norm', 0.2007],
  ['0,4621', 'Natural log · Count over length · Plain IDF · No norm', 0.4621],
  ['.666', 'Log to base 2 · Count over length · Plain IDF · No norm', 0.6667],
  ['7.423e-1', 'Natural log · Raw count · Smoothing and +1 · L2 norm', 0.7423],
  ['2', 'Log to base 2 · Raw count · Plain IDF · No norm', 2],
])('the user’s value %s is matched to its formulas', async (value, label, exact) => {
  const { runQuery } = await indexTexts(TEXTS);
  const { steps } = await runQuery('compareConventions', { term: 'kites' }, { value }, 'scikit-learn');
  expect([steps[0].label, steps[0].score.value]).toEqual([label, expect.closeTo(exact, 4)]);
  expect(steps.at(-1).score.value).toBeCloseTo(0.7423, 4);
});

test('an unmatched value has no steps, and a non-numeric one is rejected', async () => {
  const { runQuery } = await indexTexts(TEXTS);
  const getStepsFromValue = async (value) =>
    (await runQuery('compareConventions', { term: 'kites' }, { value }, 'keras')).steps;
  expect(await getStepsFromValue('0.12345')).toEqual([]);
  for (const value of ['', '.', 'half', '-1'])
    await expect(getStepsFromValue(value)).rejects.toThrow(matchError('INVALID_NUMBER', `“${value}”`));
});

test('a word that a library drops has no score there, and the last step is its tokenizer', async () => {
  const { runQuery } = await indexTexts(PUNCTUATED_TEXTS);
  const comparison = await runQuery('compareConventions', { term: 'a' }, 'textbook', 'scikit-learn');
  expect(getScoresByConvention(comparison)).toMatchObject({ 'scikit-learn': undefined, keras: expect.any(Number) });
  expect(comparison.steps.at(-1)).toEqual({ label: 'Tokenizer “scikit-learn words”', score: undefined });
});

test('thresholds that a fixed vocabulary overrides do not apply in intermediate steps', async () => {
  const { runQuery } = await indexTexts(TEXTS, { vocabulary: ['kites', 'wind'], minDf: { count: 2 } });
  const { steps } = await runQuery('compareConventions', { term: 'kites' }, 'recipe', 'scikit-learn');
  expect(steps.map(({ label }) => label)).toEqual([
    'This recipe',
    'Raw count',
    'Smoothing and +1',
    'Learnt vocabulary',
  ]);
});

test('the comparison reflects an edit to another document', async () => {
  const { corpusIndex, runQuery } = await indexTexts(TEXTS);
  const getGensimDf = async () =>
    (await runQuery('compareConventions', { term: 'kites' }, 'gensim', 'gensim')).steps[0].score.values.df;
  expect(await getGensimDf()).toBe(1);
  await corpusIndex.corpus.setDocuments('2', segmentSource('file', { id: '2', name: '2', text: 'more kites' }));
  expect(await getGensimDf()).toBe(2);
});

test('a score’s breakdown lists its occurrences, its documents and the terms of its norm', async () => {
  const { runQuery } = await indexTexts(PUNCTUATED_TEXTS);
  const { occurrences, documents, terms } = await runQuery('getScoreBreakdown', { term: 'kites' }, 100);
  expect(occurrences.map(({ range, match }) => [match, PUNCTUATED_TEXTS[0].slice(range.start, range.end)])).toEqual([
    ['Kites', 'Kites'],
    ['kites', 'kites'],
  ]);
  expect(documents.map(({ name, count }) => `${name}: ${count}`)).toEqual(['0: 2', '1: 1']);
  const { norm } = (await runQuery('inspectSelection', { term: 'kites' })).inCorpus.score;
  expect(Math.hypot(...terms.map(({ product }) => product))).toBeCloseTo(norm.value, 12);
});

test('the breakdown of the unknown token lists every token that it counts', async () => {
  const { runQuery } = await indexTexts(TEXTS, { unknown: true, minDf: { count: 3 } });
  const document = { sourceId: '3', start: 0, end: 0 };
  const { occurrences, documents } = await runQuery('getScoreBreakdown', { term: 'both', document }, 9);
  expect(occurrences.map(({ match }) => match)).toEqual(['Both', 'really']);
  expect(documents.map(({ count }) => count)).toEqual([1, 1, 3, 2]);
});
