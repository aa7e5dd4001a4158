import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCall } from '../../../src/core/python/call-parser.ts';
import { findVectorizerCall } from '../../../src/core/python/find-call.ts';
import { importRecipeFromCall, parseRecipeFromCall } from '../../../src/core/python/recipe-import.ts';
import { findDifferingFields, PRESETS } from '../../../src/core/recipe/presets.ts';
import { parseRecipe, parseSavedRecipe, serializeRecipe } from '../../../src/core/recipe/schema.ts';
import {
  createMutationArbitrary,
  createStringArbitrary,
  FUZZ_ROUNDS,
  pickOneOf,
  sampleValues,
} from '../../support/arbitraries.ts';
import { matchError, tryParse } from '../../support/errors.ts';
import { runPython } from '../../support/python.ts';

test('a call without arguments equals its preset, under any qualified name', () => {
  expect(parseRecipeFromCall('  X = sk.text.TfidfVectorizer().fit_transform(texts)')).toEqual(PRESETS['scikit-learn']);
  expect(parseRecipeFromCall('keras.layers.TextVectorization()')).toEqual(PRESETS.keras);
  expect(findDifferingFields(parseRecipeFromCall('TextVectorization(100, None)'), PRESETS.keras)).toEqual([
    'tokenizer',
    'case',
    'maxTerms',
  ]);
});

test.each([
  ['TfidfVectorizer(tokenizer=lambda text: text.split())', 'tokenizer uses a function'],
  ['TfidfVectorizer(min_df=config.least)', 'min_df uses a variable, config.least'],
  ['TfidfVectorizer(stop_words=["a", other])', 'stop_words uses a variable, other'],
  ['TfidfVectorizer(stop_words=[*mine])', 'stop_words uses an expression'],
  ['TfidfVectorizer(token_pattern=f"{word}+")', 'token_pattern uses an f-string'],
  ['TfidfVectorizer(token_pattern="(a)(b)")', 'token_pattern has a second capturing group'],
  ['TfidfVectorizer(**options)', '**options'],
  ['TfidfVectorizer(texts)', 'argument 1 is positional'],
  ['TfidfVectorizer(dtype=np.float32)', 'dtype is float32'],
  ['TfidfVectorizer(min_df=-1, norm="max")', '(received -1); norm must be'],
  ['TfidfVectorizer(min_df=1, min_df=2)', 'min_df is given twice'],
  ['CountVectorizer(use_idf=False)', 'use_idf is not an argument of CountVectorizer'],
  ['CountVectorizer(vocabulary={"a": 0, "b": 2})', 'vocabulary has no term with the id 1'],
  ['CountVectorizer(vocabulary=["a", "a"])', 'vocabulary has the term “a” twice'],
  ['TextVectorization(standardize=clean)', 'standardize uses a variable'],
  ['TextVectorization(ngrams=(1, 3))', 'ngrams must be consecutive'],
  ['TfidfVectorizer(min_df=2', 'TfidfVectorizer(…)', 'PYTHON_SYNTAX_ERROR'],
  ['HashingVectorizer()', 'CountVectorizer', 'CALL_NOT_FOUND'],
])('%s is rejected', (call, detail, code = 'UNSUPPORTED_ARGUMENT') => {
  expect(() => parseRecipeFromCall(call)).toThrow(matchError(code, detail));
});

test('an argument that the library ignores produces a note', () => {
  expect(importRecipeFromCall('CountVectorizer(analyzer="char", stop_words="english")').notes).toEqual([
    'stop_words has no effect unless analyzer is "word".',
  ]);
});

test('random literals are parsed as Python parses them', async () => {
  const fragments = String.raw`a é 🌱 \\ \n \b \w \' \" \x41 \101 \u00e9 \U0001F331 { # ,`.split(' ');
  const string = fc
    .tuple(
      pickOneOf(['', 'r', 'u', 'R']),
      pickOneOf(['"', "'", '"""', "'''"]),
      createStringArbitrary(pickOneOf(fragments), 0, 4),
    )
    .map(([prefix, quote, content]) => prefix + quote + content + quote);
  const numbers = ['0', '12', '1_000', '0x1F', '0o17', '0b11', '1.', '1.e-3', '.5', '1e-2', '1E3', '-3', '+2.5', '(7)'];
  const concatenation = createStringArbitrary(string, 2, 2, '  # more\n ');
  const literals = await sampleValues(fc.oneof(string, concatenation, pickOneOf(numbers)), 500 * FUZZ_ROUNDS);
  const expected = runPython(
    'import ast, json, sys\nvalues = [ast.literal_eval(f"({each})") for each in json.load(sys.stdin)]\nprint(json.dumps([{"type": type(value).__name__, "value": value} for value in values]))',
    literals,
  );
  for (const [index, literal] of literals.entries())
    expect(parseCall(`CountVectorizer(x=${literal})`).arguments[0].value, literal).toEqual(expected[index]);
});

test('a mutated call gives a valid recipe or a UserError', async () => {
  const calls = [
    'TfidfVectorizer(token_pattern=r"\\w+", ngram_range=(1, 2), max_df=-.5, vocabulary={"a": 0, "b": 1}, stop_words=["x" "y"])',
    'TextVectorization(20, "lower", ngrams=(2, 3), output_mode="count", vocabulary=["", "a"])',
  ];
  const results = (await sampleValues(createMutationArbitrary(calls), 3000 * FUZZ_ROUNDS)).map((call) =>
    tryParse(() => importRecipeFromCall(call)),
  );
  for (const { recipe } of results.filter(Boolean)) expect(parseRecipe(recipe)).toEqual(recipe);
  expect(results.filter(Boolean).length).toBeGreaterThan(100);
});

test('a mutated recipe file gives a recipe that round-trips, or a UserError', async () => {
  const saved = serializeRecipe(parseRecipeFromCall('TfidfVectorizer(token_pattern="[a-z]+", vocabulary=["a", "b"])'));
  const parseRecipeText = (text: string) => parseSavedRecipe(JSON.parse(text), 'It');
  const recipes = (await sampleValues(createMutationArbitrary([saved]), 3000 * FUZZ_ROUNDS))
    .filter((text) => tryParse(() => JSON.parse(text), SyntaxError))
    .flatMap((text) => tryParse(() => parseRecipeText(text)) ?? []);
  for (const recipe of recipes) expect(parseRecipeText(serializeRecipe(recipe))).toEqual(recipe);
  expect(recipes.length).toBeGreaterThan(50);
});

test('the call at the cursor is found, ignoring strings and comments', () => {
  const call = 'TfidfVectorizer(\n  token_pattern=r"\\)",  # (\n  ngram_range=(1, 2))';
  const source = `"""CountVectorizer()"""\n# CountVectorizer()\nclass TextVectorization(Layer): pass\nsteps = [${call}, CountVectorizer(binary=True)]\nend`;
  const findCallAtText = (text: string) => findVectorizerCall(source, source.indexOf(text));
  expect(['steps', 'token_', 'ngram_'].map(findCallAtText)).toEqual([call, call, call]);
  expect(findCallAtText('binary')).toBe('CountVectorizer(binary=True)');
  expect(['"""', '# Count', 'Layer', 'end'].map(findCallAtText)).toEqual([undefined, undefined, undefined, undefined]);
});
