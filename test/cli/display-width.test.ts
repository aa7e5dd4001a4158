import * as fc from 'fast-check';
import getStringWidth from 'string-width';
import { expect, test } from 'vitest';
import { getDisplayWidth } from '../../src/cli/display-width.ts';
import { checkProperty, createTextArbitrary } from '../support/arbitraries.ts';

test('each character below U+3100 has the width that string-width gives it', () => {
  const characters = Array.from({ length: 0x3100 }, (_, codePoint) => String.fromCodePoint(codePoint));
  expect(characters.filter((character) => getDisplayWidth(character) !== getStringWidth(character))).toEqual([]);
});

test('the fast paths agree with string-width', async () => {
  const text = fc.oneof(createTextArbitrary(8), fc.string({ unit: 'grapheme' }));
  await checkProperty(text, 2000, (value) => {
    expect(getDisplayWidth(value)).toBe(getStringWidth(value));
  });
});
