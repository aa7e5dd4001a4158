import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findPatternError } from '../../src/core/regex/compiler.ts';
import {
  createStringArbitrary,
  createTextArbitrary,
  FUZZ_ROUNDS,
  pickOneOf,
  sampleValues,
} from '../support/arbitraries.ts';
import { computeDenseMatrix, listTerms, tokenizeText } from '../support/corpus.ts';
import { matchError } from '../support/errors.ts';
import { runPython } from '../support/python.ts';

const createPatternRecipe = (pattern: string) => ({ tokenizer: 'pattern', pattern, case: 'keep' });

const FIND_ALL = `
import json, re, sys, warnings
warnings.simplefilter("ignore")
def find(pattern, texts):
    try:
        compiled = re.compile(pattern)
    except (re.error, ValueError):
        return None
    return [compiled.findall(text) for text in texts] if compiled.groups < 2 else None
print(json.dumps([find(*case) for case in json.load(sys.stdin)]))`;

const splitWords = (text: string) => text.split(' ');
const ATOMS = splitWords(
  String.raw`a e t i S é 𐐀 - ' . \. \w \w \w \W \d \D \s \S \n \x61 \u00e9 \141 \# [a-z] [^a-k] [\w'-] [^\W\d_] [^\s,] []a] [α-ω] [\S\n]`,
);
const POSITIONS = splitWords(String.raw`\b \b \B ^ $ \A \Z`);
const QUANTIFIERS = splitWords('* + + ? *? +? ?? {2} {,2} {1,3} {2,} {1,2}? *+ ++');
const OPENINGS = splitWords('(?: (?: (?: (?= (?! (?> (?i: (?s: (?-i:');
const FLAGS = ['', '', '', '(?u)', '(?i)', '(?a)', '(?m)', '(?s)', '(?ai)', '(?x)'];

const createWeightedChoice = (...options) => fc.oneof(...options.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const joinStrings = (...parts) => fc.tuple(...parts).map((strings) => strings.join(''));
const createOptional = (arbitrary, absentWeight: number) =>
  createWeightedChoice([absentWeight, fc.constant('')], [1, arbitrary]);

/** Alternations of short sequences, with groups nested to a depth of at most 2. */
function createAlternationArbitrary(depth: number) {
  const quantifier = createOptional(pickOneOf(QUANTIFIERS), 1);
  const items = [
    [1, pickOneOf(POSITIONS)],
    [1, joinStrings(pickOneOf(['(?<=', '(?<!']), pickOneOf(ATOMS), fc.constant(')'))],
    [8, joinStrings(pickOneOf(ATOMS), quantifier)],
  ];
  if (depth < 2) {
    const group = joinStrings(pickOneOf(OPENINGS), createAlternationArbitrary(depth + 1), fc.constant(')'));
    // Only an outermost group is quantified, because nested quantifiers can backtrack exponentially.
    items.push([2, depth === 0 ? joinStrings(group, quantifier) : group]);
  }
  const sequence = createStringArbitrary(createWeightedChoice(...items), 1, 2);
  return joinStrings(
    sequence,
    createOptional(
      sequence.map((text) => `|${text}`),
      3,
    ),
  );
}

const CAPTURING_GROUP = joinStrings(
  pickOneOf(['(', '(?P<x>']),
  createAlternationArbitrary(1),
  pickOneOf([')', ')', ')?', ')+', ')\\1']),
);
// A case-insensitive backreference is not supported, so the flag `i` is replaced where a pattern has one.
const PATTERN = fc
  .tuple(pickOneOf(FLAGS), createAlternationArbitrary(0), createOptional(CAPTURING_GROUP, 2))
  .map(([flags, body, group]) => flags.replace('i', group.endsWith('1') ? 's' : 'i') + body + group);

async function expectSameAsPython(cases: [string, string[]][]) {
  const expected = runPython(FIND_ALL, cases);
  for (const [index, [pattern, texts]] of cases.entries()) {
    const actual = findPatternError(pattern)
      ? null
      : await Promise.all(texts.map((text) => listTerms(text, createPatternRecipe(pattern))));
    expect(actual, `${pattern} on ${JSON.stringify(texts)}`).toEqual(expected[index]);
  }
  return expected.filter(Boolean).length;
}

describe('parity with Python’s re', () => {
  test('random patterns find the same tokens', async () => {
    const cases = await sampleValues(fc.tuple(PATTERN, fc.tuple(createTextArbitrary(3))), 1000 * FUZZ_ROUNDS);
    expect(await expectSameAsPython(cases)).toBeGreaterThan(cases.length * 0.9);
  });

  test('random metacharacter sequences are accepted or rejected as in Python', async () => {
    const metacharacters = [
      ...splitWords(String.raw`( ) ( ) [ ] { } ? ? * + | \ \ ^ $ - , : = ! < > # a b w d x P 0 1 2 (?x) (?#`),
      ' ',
    ];
    const patterns = await sampleValues(createStringArbitrary(pickOneOf(metacharacters), 1, 7), 2000 * FUZZ_ROUNDS);
    const cases = patterns.map((pattern) => [pattern, ['ab 12,{a} [b]-w#\n']]);
    expect(await expectSameAsPython(cases)).toBeGreaterThan(cases.length * 0.2);
  });
});

test('a capturing group sets the span of the token', async () => {
  expect(await tokenizeText('🌱 #İzmir #Sea', { tokenizer: 'pattern', pattern: '#(\\S+)' })).toEqual([
    { term: 'i̇zmir', surfaceForm: 'İzmir' },
    { term: 'sea', surfaceForm: 'Sea' },
  ]);
});

test.each([
  ['(a)(b)', 'second capturing group'],
  ['\\p{L}+', 'unknown escape “\\p” at position 0'],
  ['(?<name>a)', 'unknown group syntax “(?<”'],
  ['(a)?(?(1)b)', 'conditional'],
  ['(?:(?:ab){1000}){1000}', '100,000 instructions'],
  ['(?:){999999999}', '100,000 instructions'],
  ['(?:'.repeat(500), 'deep'],
])('invalid pattern %# is rejected', (pattern, detail) => expect(findPatternError(pattern)).toContain(detail));

test('catastrophic backtracking exceeds the budget, in one document or across many', async () => {
  const recipe = createPatternRecipe('(?:a+)+b');
  await expect(listTerms('a'.repeat(60), recipe)).rejects.toThrow(matchError('PATTERN_BACKTRACK_LIMIT', '(?:a+)+b'));
  await expect(computeDenseMatrix(Array(5000).fill('a'.repeat(18)), recipe)).rejects.toThrow(
    matchError('PATTERN_BACKTRACK_LIMIT'),
  );
});

test('a very long token does not exceed the backtracking budget', async () => {
  const [term] = await listTerms('é-'.repeat(1_000_000), createPatternRecipe('(?:\\w|-)+'));
  expect(term.length).toBe(2_000_000);
});
