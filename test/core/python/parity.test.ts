// Compares generated calls on generated texts with the installed Python libraries.

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecipeFromCall } from '../../../src/core/python/recipe-import.ts';
import {
  createArrayArbitrary,
  createSubsetArbitrary,
  createTextArbitrary,
  FUZZ_ROUNDS,
  sampleValues,
} from '../../support/arbitraries.ts';
import { computeDenseMatrix, indexTexts } from '../../support/corpus.ts';
import { runPython } from '../../support/python.ts';
import { expectSameMatrix } from './support.ts';

const CORPUS = createArrayArbitrary(createTextArbitrary(20), 2, 6).map(([first, ...others]) => [
  `kite wind ${first}`,
  ...others,
]);

const createArgumentsArbitrary = (options: Record<string, string[]>) =>
  createSubsetArbitrary(options, 3).map((selected) =>
    Object.entries(selected)
      .map(([name, value]) => `${name}=${value}`)
      .join(', '),
  );

const FLAG = ['True', 'False'];
const COUNT_OPTIONS = {
  lowercase: FLAG,
  strip_accents: ['None', '"unicode"', '"ascii"'],
  analyzer: ['"word"', '"char"', '"char_wb"'],
  token_pattern: [
    'r"(?u)\\b\\w+\\b"',
    'r"\\S+"',
    '"[a-z]{3,}"',
    `r"\\w+(?:['’.]\\w+)*|[^\\w\\s]"`,
    'r"(\\w)\\w*"',
    'r"\\w*"',
  ],
  stop_words: ['None', '"english"', '["the", "café", "The"]'],
  ngram_range: ['(1, 2)', '(2, 2)', '(1, 3)', '(3, 5)'],
  min_df: ['1', '2', '0.0', '.3', '0.5'],
  max_df: ['1', '3', '1.0', '0.7'],
  max_features: ['None', '1', '3', '1_000'],
  binary: FLAG,
};
const TFIDF_OPTIONS = {
  ...COUNT_OPTIONS,
  norm: ['None', '"l1"', '"l2"'],
  use_idf: FLAG,
  smooth_idf: FLAG,
  sublinear_tf: FLAG,
};
const VOCABULARIES = ['["wind", "kite", "e", "absent"]', '{"wind": 1, "the": 0}', '{"the", "a", "Zebra"}'];

test('matrices equal scikit-learn’s within 1e-12', async () => {
  const createCallArbitrary = (name: string, options: Record<string, string[]>) =>
    fc
      .tuple(createSubsetArbitrary({ vocabulary: VOCABULARIES }, 8), createArgumentsArbitrary(options))
      .map(([{ vocabulary }, args]) => `${name}(${vocabulary ? `vocabulary=${vocabulary}, ` : ''}${args})`);
  const callArbitrary = fc.oneof(
    createCallArbitrary('CountVectorizer', COUNT_OPTIONS),
    createCallArbitrary('TfidfVectorizer', TFIDF_OPTIONS),
  );
  const cases = await sampleValues(fc.record({ call: callArbitrary, texts: CORPUS }), 400 * FUZZ_ROUNDS);
  const expected = runPython(
    `
import json, sys, warnings
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
warnings.simplefilter("ignore")
def fit(call, texts):
    vectorizer = eval(call)
    try:
        rows = vectorizer.fit_transform(texts).toarray().tolist()
    except ValueError:
        return None
    return {"vocabulary": list(vectorizer.get_feature_names_out()), "rows": rows}
print(json.dumps([fit(**case) for case in json.load(sys.stdin)]))`,
    cases,
  );
  let comparedCount = 0;
  for (const [index, { call, texts }] of cases.entries()) {
    const recipe = parseRecipeFromCall(call);
    const actual = await computeDenseMatrix(texts, recipe);
    const { pruning } = (await (await indexTexts(texts, recipe)).corpusIndex.getFittedCorpus()).vocabulary;
    // Which of the tied terms scikit-learn keeps depends on the processor.
    if (pruning.cutoff?.isTied) expect(actual.vocabulary, call).toHaveLength(expected[index].vocabulary.length);
    else if (!expected[index]) expect(actual.vocabulary, call).toEqual([]);
    else {
      expectSameMatrix(actual, expected[index], 1e-12, `${call} on ${JSON.stringify(texts)}`);
      comparedCount++;
    }
  }
  expect(comparedCount).toBeGreaterThan(cases.length * 0.7);
});

test('matrices equal Keras’s within float32 precision', async () => {
  const options = {
    max_tokens: ['None', '4', '10'],
    standardize: ['None', '"lower"', '"strip_punctuation"'],
    split: ['"whitespace"', '"character"'],
    ngrams: ['2', '(2,)', '(1, 2, 3)'],
  };
  const modes = ['"tf_idf"', '"tf_idf"', '"count"', '"multi_hot"', '"int"', '"int", output_sequence_length=5'];
  const samples = await sampleValues(fc.tuple(createArgumentsArbitrary(options), CORPUS), 48 * FUZZ_ROUNDS);
  const cases = samples.map(([args, texts], index) => ({
    call: `TextVectorization(output_mode=${modes[index % modes.length]}, ${args})`,
    texts: [...texts, 'a [UNK] token\v\f\u0085here'],
  }));
  const expected = runPython(
    `
import json, sys
from keras.layers import TextVectorization
def fit(call, texts):
    layer = eval(call)
    layer.adapt(texts)
    return {"vocabulary": layer.get_vocabulary(), "rows": layer(texts).numpy().tolist()}
print(json.dumps([fit(**case) for case in json.load(sys.stdin)]))`,
    cases,
  );
  for (const [index, { call, texts }] of cases.entries()) {
    const recipe = parseRecipeFromCall(call);
    const description = `${call} on ${JSON.stringify(texts)}`;
    if (!call.includes('"int"')) {
      expectSameMatrix(await computeDenseMatrix(texts, recipe), expected[index], 1e-4, description);
      continue;
    }
    const { corpusIndex, editor } = await indexTexts(texts, recipe);
    expect((await corpusIndex.getFittedCorpus()).vocabulary.listTerms(), description).toEqual(
      expected[index].vocabulary,
    );
    for (const [row, ids] of expected[index].rows.entries())
      expect([...(await editor.getEncodedText(String(row))).sequence.ids], description).toEqual(ids.filter(Boolean));
  }
});

test('matrices equal gensim’s within 1e-12', async () => {
  const cases = await sampleValues(fc.record({ texts: CORPUS, deacc: fc.boolean() }), 200 * FUZZ_ROUNDS);
  const expected = runPython(
    `
import json, sys
from gensim import corpora, matutils, models, utils
def fit(texts, deacc):
    tokens = [utils.simple_preprocess(text, deacc) for text in texts]
    words = corpora.Dictionary(tokens)
    bags = [words.doc2bow(each) for each in tokens]
    rows = matutils.corpus2csc(models.TfidfModel(bags)[bags], len(words), num_docs=len(bags)).T.toarray().tolist()
    return {"vocabulary": [words[id] for id in range(len(words))], "rows": rows}
print(json.dumps([fit(**case) for case in json.load(sys.stdin)]))`,
    cases,
  );
  for (const [index, { texts, deacc }] of cases.entries()) {
    const actual = await computeDenseMatrix(texts, { preset: 'gensim', accents: deacc ? 'strip' : 'keep' });
    expectSameMatrix(actual, expected[index], 1e-12, JSON.stringify(texts));
  }
});
