import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../src/core/recipe/presets.ts';
import { parseRecipe } from '../../src/core/recipe/schema.ts';
import { Analyzer } from '../../src/core/tokenization/analyzer.ts';
import {
  checkProperty,
  createStringArbitrary,
  createTextArbitrary,
  pickOneOf,
  sampleValues,
} from '../support/arbitraries.ts';
import { listTerms, tokenizeText } from '../support/corpus.ts';

describe('worked examples', () => {
  test.each([
    [{}, "It’s 2.5 kg. O'Neil's 'tea'", ["it's", '2.5', 'kg', "o'neil's", 'tea']],
    [{}, "v1.x 1'2 a.b", ['v1', 'x', '1', '2', 'a', 'b']],
    [{}, 'चाय गरम है। می\u200cروم', ['चाय', 'गरम', 'है', 'می\u200cروم']],
    [{}, '我喜欢iPhone手机', ['我', '喜欢', 'iphone', '手机']],
    [{}, '❤️ 👩\u200d🔬 \u0301a', ['a']],
    [{ accents: 'strip' }, 'Crème cre\u0300me किताब 한국', ['creme', 'creme', 'किताब', '한국']],
    [{ stopWords: 'english', case: 'keep' }, 'The Kite and I', ['Kite']],
    [{ stopWords: ['Don’t', 'CAFÉ'] }, "don't cafe\u0301 go", ['go']],
    [{ stopWords: 'german', stemmer: 'german' }, 'Die Häuser und das Haus', ['haus', 'haus']],
    [{ stemmer: 'english', ngrams: [1, 2] }, 'Kites flying', ['kite', 'fli', 'kite fli']],
    [{ ngrams: [3, 3] }, 'a b, c d', ['a b c', 'b c d']],
    [{ preset: 'characters' }, 'A𐐀\r\n', ['A', '𐐀', '\r', '\n']],
    [{ preset: 'characters', ngrams: [2, 2] }, 'a b🌱', ['a ', ' b', 'b🌱']],
    [{ tokenizer: 'characters-in-words', ngrams: [3, 4] }, 'A 🌱b', [' a ', ' 🌱b', '🌱b ', ' 🌱b ']],
    [{ preset: 'whitespace' }, 'It’s\u00a0on,\tok.', ['It’s', 'on,', 'ok.']],
    [
      { preset: 'words-and-punctuation' },
      "Hi!! it's $3.50 👩🏽\u200d🔬🇫🇷🇩🇪",
      ['Hi', '!', '!', "it's", '$', '3.50', '👩🏽\u200d🔬', '🇫🇷', '🇩🇪'],
    ],
    [
      { preset: 'code' },
      '__init__ XMLHttpRequest utf8Text MAX_N',
      ['init', 'xml', 'http', 'request', 'utf8', 'text', 'max', 'n'],
    ],
    [{ preset: 'scikit-learn' }, "I don't 𐐀 𐐀𐐁", ['don', '𐐨𐐩']],
  ])('%j on %j', async (recipe, text, terms) => {
    expect(await listTerms(text, recipe)).toEqual(terms);
  });

  test('the offset mapping restores spans after whole-text normalization', async () => {
    expect(await tokenizeText('İİ ﬁne well—known ½ go', { preset: 'scikit-learn', accents: 'ascii' })).toEqual([
      { term: 'ii', surfaceForm: 'İİ' },
      { term: 'fine', surfaceForm: 'ﬁne' },
      { term: 'wellknown', surfaceForm: 'well—known' },
      { term: '12', surfaceForm: '½' },
      { term: 'go', surfaceForm: 'go' },
    ]);
    expect((await tokenizeText('"wet-ish," day', { preset: 'keras' })).map(({ surfaceForm }) => surfaceForm)).toEqual([
      'wet-ish',
      'day',
    ]);
  });
});

describe('properties', () => {
  test('the pre-tokenizer finds the same words as a reference regular expression', async () => {
    const word = /[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_]|(?<=\p{L}\p{M}*)['’](?=\p{L})|(?<=\p{Nd})\.(?=\p{Nd}))*/gu;
    await checkProperty(createTextArbitrary(), 200, async (text) => {
      expect((await tokenizeText(text)).map(({ surfaceForm }) => surfaceForm)).toEqual(text.match(word) ?? []);
    });
  });

  test.each(['words', 'words-and-punctuation', 'whitespace'])(
    '%s tokenizes a long multi-script text as it tokenizes each line',
    async (preset) => {
      const letter = fc
        .tuple(pickOneOf([0x61, 0x100, 0x400]), fc.nat(199))
        .map(([base, offset]) => String.fromCharCode(base + offset));
      const lineArbitrary = fc
        .tuple(createTextArbitrary(8), createStringArbitrary(letter, 0, 14), fc.nat(3))
        .map(([text, letters, emojiCount]) => `${text} ${letters} ${'👩\u200d🔬'.repeat(emojiCount)}\n`);
      const lines = await sampleValues(lineArbitrary, 400);
      const expected = [];
      for (const line of lines) expected.push(...(await listTerms(line, { preset })));
      expect(await listTerms(lines.join(''), { preset })).toEqual(expected);
    },
  );

  test.each(Object.keys(PRESETS))('%s: countTerms agrees with tokenize', async (preset) => {
    const analyzer = await Analyzer.create(parseRecipe({ preset, ngrams: [1, 3] }));
    await checkProperty(pickOneOf([5, 50, 5000]).chain(createTextArbitrary), 6, async (text) => {
      const countsByKey = new Map();
      const tokens = await analyzer.tokenize(text);
      for (const key of tokens.keys.subarray(0, tokens.length)) countsByKey.set(key, (countsByKey.get(key) ?? 0) + 1);
      const { keys, counts } = await analyzer.countTerms(text);
      expect(Array.from(keys, (key, index) => [key, counts[index]])).toEqual([...countsByKey]);
    });
  });
});

describe('pathological input', () => {
  test.each(['words', 'words-and-punctuation', 'code', 'whitespace', 'scikit-learn', 'keras'])(
    '%s tokenizes a sequence of 5 million letters',
    async (preset) => {
      expect((await listTerms(`${'é'.repeat(5e6)} ok`, { preset })).map(({ length }) => length)).toEqual([5e6, 2]);
    },
  );

  test('a million combining marks are one word', async () => {
    expect(await listTerms(`a${'\u0301\u0323'.repeat(5e5)}`)).toHaveLength(1);
  });

  test('a long Chinese text is segmented like its phrases', async () => {
    expect(new Set(await listTerms('我喜欢音乐'.repeat(2000)))).toEqual(new Set(['我', '喜欢', '音乐']));
  });

  test('lone surrogates are characters, but not letters', async () => {
    expect(await listTerms('a\ud800b\udc00 𐐨')).toEqual(['a', 'b', '𐐨']);
    expect(await listTerms('\udc00\ud800', { preset: 'characters' })).toEqual(['\udc00', '\ud800']);
  });
});
