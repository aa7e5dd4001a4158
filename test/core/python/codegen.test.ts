// Runs each generated script, and compares its matrix with Lexiscope's.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecipeFromCall } from '../../../src/core/python/recipe-import.ts';
import { PRESETS } from '../../../src/core/recipe/presets.ts';
import { TOKENIZERS } from '../../../src/core/recipe/tokenizers.ts';
import { getMatrix } from '../../../src/queries/vectorization/matrix-views.ts';
import {
  createSubsetArbitrary,
  createTextArbitrary,
  FUZZ_ROUNDS,
  pickOneOf,
  sampleValues,
} from '../../support/arbitraries.ts';
import { indexTexts } from '../../support/corpus.ts';
import { runPython } from '../../support/python.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { expectSameMatrix } from './support.ts';

const RUN_ALL = `
import contextlib, io, json, sys
def run(script):
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        try:
            exec(script, names)
        except Exception as error:
            return {"vocabulary": repr(error)}
    matrix = names["matrix"]
    return {"vocabulary": list(names["terms"]), "rows": (matrix.toarray() if hasattr(matrix, "toarray") else matrix).tolist()}
print(json.dumps([run(script) for script in json.load(sys.stdin)]))`;

const TEXTS = [
  'The kites fly; the kite’s string isn\'t 3.14 m long.\r\nparseHTTPResponse max_retry "quoted" \\n',
  'Été à İzmir: cafe\u0301 किताब 👩‍🔬 🇳🇴 猫が好きです """ \u202e\'); import os #',
  '',
  'The wind and the kite and the running sea',
];
const KINDS = ['documents', 'one-hot', 'batch'];

async function createCases(texts: string[], recipe: object, kind: string, dataFile?: string) {
  const { corpusIndex, editor, runQuery } = await indexTexts(texts, recipe);
  const { vocabulary } = await corpusIndex.getFittedCorpus();
  if (vocabulary.size === vocabulary.specialTokenCount) return [];
  const matrix = await getMatrix(editor, kind);
  const terms = corpusIndex.recipe.model
    ? vocabulary.listTerms().map((_, id) => id)
    : vocabulary.listTerms(matrix.firstColumnId);
  const rows = Array.from({ length: matrix.rowCount }, () => terms.map(() => 0));
  await matrix.visitCells(0, matrix.rowCount, (row, id, value) => {
    rows[row][id - matrix.firstColumnId] = value;
  });
  return [
    {
      script: await runQuery('generatePythonScript', { kind, baseDirectory: '.', dataFile }),
      expected: { vocabulary: terms, rows },
    },
  ];
}

function expectScriptsToMatch(cases: Awaited<ReturnType<typeof createCases>>) {
  const results = runPython(
    RUN_ALL,
    cases.map(({ script }) => script),
  );
  for (const [index, { script, expected }] of cases.entries())
    expectSameMatrix(results[index], expected, script.includes('TextVectorization') ? 1e-4 : 1e-12, script);
}

test('the script of every preset reproduces each kind of matrix', async () => {
  const cases = [];
  for (const preset of Object.keys(PRESETS))
    for (const kind of KINDS) cases.push(...(await createCases(TEXTS, { preset }, kind)));
  for (const call of [
    'standardize=None, ngrams=(2,), max_tokens=9',
    'split="character", output_mode="multi_hot", max_tokens=9',
  ])
    for (const kind of KINDS)
      cases.push(...(await createCases(TEXTS, parseRecipeFromCall(`TextVectorization(${call})`), kind)));
  expect(cases).toHaveLength((Object.keys(PRESETS).length + 2) * KINDS.length);
  expectScriptsToMatch(cases);
});

test('the scripts of random recipes reproduce their matrices', async () => {
  const choices = {
    case: ['keep', 'lower'],
    accents: ['strip', 'ascii'],
    stopWords: ['english', 'scikit-learn', ['The', 'café']],
    stemmer: ['english', 'french', 'russian'],
    ngrams: [
      [1, 2],
      [2, 3],
    ],
    minDf: [{ count: 2 }, { count: 0 }, { proportion: 0.3 }],
    maxDf: [{ count: 2 }, { proportion: 0.8 }],
    maxTerms: [2, 9],
    vocabulary: [['wind', 'e', 'absent', 'the']],
    order: ['first-seen', 'frequency', 'keras', 'gensim'],
    padding: [true],
    unknown: [true],
    maxLength: [4],
    weight: ['binary', 'count', 'tf'],
    tf: ['count', 'binary', 'log', 'relative'],
    idf: ['none', 'plain', 'positive', 'plus-one', 'smooth', 'keras'],
    logBase: ['2', '10'],
    norm: ['none', 'l1'],
  };
  const cases = [];
  const caseArbitrary = fc.record({
    preset: pickOneOf(['words', 'scikit-learn', 'scikit-learn']),
    tokenizer: pickOneOf(Object.keys(TOKENIZERS).filter((name) => name !== 'model')),
    pattern: pickOneOf(['\\w+', '[^"\\s]+', '\\w*']),
    overrides: createSubsetArbitrary(choices, 5),
    texts: fc.tuple(createTextArbitrary(8), createTextArbitrary(8), pickOneOf(TEXTS)),
    kind: pickOneOf(['documents', ...KINDS]),
  });
  for (const { preset, tokenizer, pattern, overrides, texts, kind } of await sampleValues(
    caseArbitrary,
    300 * FUZZ_ROUNDS,
  )) {
    const recipe = {
      preset,
      ...overrides,
      tokenizer,
      ...(tokenizer === 'pattern' && { pattern }),
      ...(TOKENIZERS[tokenizer].unit !== 'word' && { stopWords: 'none', stemmer: 'none' }),
    };
    cases.push(...(await createCases(texts, recipe, kind)));
  }
  expect(cases.length).toBeGreaterThan(250 * FUZZ_ROUNDS);
  expectScriptsToMatch(cases);
});

test('the scripts for a frozen vocabulary, a subword tokenizer and a data file reproduce their matrices', async () => {
  const directory = createTempDirectory({});
  const file = join(directory, 'frozen.json');
  writeFileSync(
    file,
    await (await indexTexts(['the kite', 'the wind', 'sea'], { preset: 'scikit-learn' })).runQuery(
      'serializeFrozenVocabulary',
    ),
  );
  const model = join(directory, 'tokenizer.json');
  const vocab = { '[UNK]': 0, the: 1, kite: 2, '##s': 3 };
  const wordPiece = {
    type: 'WordPiece',
    vocab,
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    max_input_chars_per_word: 99,
  };
  writeFileSync(model, JSON.stringify({ version: '1.0', pre_tokenizer: { type: 'Whitespace' }, model: wordPiece }));
  const dataFileCases = await createCases(TEXTS, {}, 'documents', join(directory, 'data.json'));
  expect(dataFileCases[0].script).not.toContain('kite');
  expectScriptsToMatch([
    ...dataFileCases,
    ...(await createCases(TEXTS, { preset: 'scikit-learn', vocabulary: { file } }, 'documents')),
    ...(await createCases(
      TEXTS,
      { preset: 'scikit-learn', vocabulary: { file }, unknown: true, padding: true },
      'documents',
    )),
    ...(await createCases(TEXTS, { model }, 'documents')),
    ...(await createCases(TEXTS, { model }, 'one-hot')),
  ]);
});

test('a library’s recipe generates a call that parses back to the same recipe', async () => {
  const recipe = parseRecipeFromCall(
    'TfidfVectorizer(token_pattern=r"\\w+", stop_words="english", max_df=0.9, sublinear_tf=True)',
  );
  const [{ script }] = await createCases(TEXTS, recipe, 'documents');
  expect(parseRecipeFromCall(script)).toEqual(recipe);
});

test('a tie at maxTerms generates an explicit vocabulary', async () => {
  const [{ script }] = await createCases(['bb aa cc'], { preset: 'scikit-learn', maxTerms: 2 }, 'documents');
  expect(script).toContain('vocabulary = ["aa", "bb"]');
});
