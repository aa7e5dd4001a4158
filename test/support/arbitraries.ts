// fast-check arbitraries that several test files share. The seed is fixed, so a failure is reproducible.
import * as fc from 'fast-check';

/** Multiplies the number of cases of every property test, for a longer search than a test run has time for. */
export const FUZZ_ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);

const SEED = Number(process.env.FUZZ_SEED ?? 1);

/** Asserts `predicate` on `caseCount` generated values. A failure reports the shrunk counterexample. */
export const checkProperty = (arbitrary, caseCount: number, predicate) =>
  fc.assert(
    fc.property(arbitrary, (value) => predicate(value)),
    { seed: SEED, numRuns: caseCount * FUZZ_ROUNDS },
  );

/** Generates `count` values at once, for tests that send all their cases to one Python process. */
export const sampleValues = (arbitrary, count: number) =>
  fc.sample(arbitrary, { seed: SEED, numRuns: count, unbiased: true });

export const pickOneOf = <Value>(values: readonly Value[]) => fc.constantFrom(...values);

/** Arrays whose length is uniformly distributed from `minLength` to `maxLength`. */
export const createArrayArbitrary = (item, minLength: number, maxLength: number) =>
  fc.array(item, { minLength, maxLength, size: 'max' });

/** Concatenations of `minCount` to `maxCount` generated strings. */
export const createStringArbitrary = (part, minCount: number, maxCount: number, separator = '') =>
  createArrayArbitrary(part, minCount, maxCount).map((parts) => parts.join(separator));

/** Records in which each key is present with probability `1 / inverseProbability`, with one of its `choices`. */
export function createSubsetArbitrary(choices: Record<string, unknown[]>, inverseProbability: number) {
  const entries = Object.entries(choices).map(([key, values]) =>
    fc.oneof(
      { arbitrary: fc.constant([]), weight: inverseProbability - 1 },
      { arbitrary: pickOneOf(values).map((value) => [[key, value]]), weight: 1 },
    ),
  );
  return fc.tuple(...entries).map((selected) => Object.fromEntries(selected.flat()));
}

// biome-ignore format: one word per line would hide the groups
const WORDS = [
  'the', 'The', 'kite', 'wind', 'a', 'I', 'not',
  "don't", 'it’s', '3.14', 'x_1', 'parseURL', 'well—known',
  'café', 'cafe\u0301', 'İzmir', 'ΟΔΟΣ', 'Straße', 'किताब', 'чай', '𐐀𐐁', 'ｚｚ', 'ﬁne', '½', '🌱',
  'constructor', '__proto__',
];
const SEPARATORS = [' ', ' ', ' ', ' ', '', ', ', '. ', '\n', '\r\n', '\n\n', '  ', '\t', '-', '\u00a0', '\u001f'];

/** Texts with the case mappings, scripts and whitespace on which tokenizers differ. */
export const createTextArbitrary = (maxWordCount = 30) =>
  createStringArbitrary(
    fc.tuple(pickOneOf(WORDS), pickOneOf(SEPARATORS)).map((parts) => parts.join('')),
    0,
    maxWordCount,
  );

const SYNTAX_FRAGMENTS = ['', '', ' ', '\n', 'null', ...'()[]{},:="\'\\*-.019a#'];

/** One of `sources` after one to three edits, each of which replaces a few characters by one of `fragments`. */
export function createMutationArbitrary(sources: string[], fragments = SYNTAX_FRAGMENTS, deleteCounts = [0, 1, 2]) {
  const edit = fc.tuple(fc.noBias(fc.nat()), pickOneOf(deleteCounts), pickOneOf(fragments));
  return fc.tuple(pickOneOf(sources), createArrayArbitrary(edit, 1, 3)).map(([source, edits]) =>
    edits.reduce((text, [position, deleteCount, fragment]) => {
      const offset = position % text.length;
      return text.slice(0, offset) + fragment + text.slice(offset + deleteCount);
    }, source),
  );
}
