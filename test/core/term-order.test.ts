import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CodePointOrder } from '../../src/core/tokenization/code-point-order.ts';
import { StringTable } from '../../src/core/tokenization/string-table.ts';
import { sortByScoreDescending, toSortedByRank } from '../../src/core/util/radix-sort.ts';
import {
  checkProperty,
  createArrayArbitrary,
  createStringArbitrary,
  pickOneOf,
  sampleValues,
} from '../support/arbitraries.ts';

test('terms sort in UTF-8 byte order, also after incremental additions', async () => {
  const terms = await sampleValues(
    createStringArbitrary(pickOneOf(['a', 'b', ' ', 'é', 'я', '我', 'ｚ', '𐐀', '🌱']), 1, 6),
    5046,
  );
  const table = new StringTable();
  const order = new CodePointOrder(table);
  const distinctTerms = new Set<string>();
  for (const batchSize of [3000, 1, 40, 0, 2000, 5]) {
    for (const term of terms.splice(0, batchSize)) {
      table.intern(term);
      distinctTerms.add(term);
    }
    const expected = [...distinctTerms].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
    expect(Array.from(order.getSortedKeys(), (key) => table.getText(key))).toEqual(expected);
  }
});

test('internJoined returns the key of the concatenated text', () => {
  const table = new StringTable();
  const [ab, c, a, bc] = ['a b', 'c', 'a', 'b c'].map((term) => table.intern(term));
  const key = table.internJoined(ab, ' ', c);
  expect([table.internJoined(a, ' ', bc), table.findKey('a b c'), table.findKey('a b d')]).toEqual([key, key, -1]);
});

test('an n-gram is found by its text, and is not interned twice', () => {
  const table = new StringTable();
  const [a, b] = ['a', 'b'].map((term) => table.intern(term));
  const ab = table.internJoined(a, ' ', b);
  expect(table.findKey('a b')).toBe(ab);
  const ba = table.internJoined(b, ' ', a);
  expect([table.intern('b a'), table.size]).toEqual([ba, 4]);
});

test.each([1, 5, 300, 2 ** 21, 2 ** 31 - 1])('the radix sort is stable for values below %i', async (limit) => {
  // Short arrays use insertion sort, and long ones the radix passes.
  const arrays = pickOneOf([20, 1000]).chain((maxLength) => createArrayArbitrary(fc.nat(limit - 1), 0, maxLength));
  await checkProperty(arrays, 20, (values) => {
    const items = Int32Array.from(values.keys());
    expect([...toSortedByRank(items, (item) => values[item], true)]).toEqual(
      [...items].sort((a, b) => values[b] - values[a]),
    );
  });
});

test('sorting by descending score equals a comparison sort', async () => {
  const score = fc
    .tuple(fc.nat(49), fc.integer({ min: -20, max: 19 }))
    .map(([mantissa, exponent]) => mantissa * 10 ** exponent);
  await checkProperty(createArrayArbitrary(score, 0, 3000), 5, (values) => {
    const scores = Float64Array.from(values);
    const items = Int32Array.from(values.keys());
    expect(sortByScoreDescending(items, scores)).toEqual(items.toSorted((a, b) => scores[b] - scores[a] || a - b));
  });
});
