import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { segmentSource } from '../../../src/core/corpus/segmentation.ts';
import { renderMessage } from '../../../src/core/diagnostics/diagnosis.ts';
import { parseRecipe } from '../../../src/core/recipe/schema.ts';
import { checkProperty, createArrayArbitrary, createTextArbitrary, pickOneOf } from '../../support/arbitraries.ts';
import { indexTexts, listTerms, tokenizeText } from '../../support/corpus.ts';
import { matchError } from '../../support/errors.ts';

const TEXTS = ['The kite rose on a north-west wind', 'the wind fell, and C++ too', 'a wind took a kite in 1999'];
const SKLEARN = { preset: 'scikit-learn' };
const WITH_STOP_WORDS = { stopWords: ['the', 'a', 'on'] };

const diagnoseQuery = async (query, recipe, texts = TEXTS) =>
  (await indexTexts(texts, recipe)).runQuery('diagnoseQuery', query);

describe('diagnoseQuery', () => {
  test.each([
    ['a', SKLEARN, 'tokenizer', '“a” has 1 character; the tokenizer’s minimum is 2.'],
    ['north-west', SKLEARN, 'tokenizer', 'splits “north-west” into “north” and “west”'],
    ['C++', {}, 'tokenizer', 'leaves only “C” of “C++”'],
    [',', {}, 'tokenizer', 'passes over “,”'],
    ['1999', { preset: 'gensim' }, 'tokenizer', 'passes over “1999”: it keeps only letters'],
    [
      'fell',
      { preset: 'whitespace' },
      'tokenizer',
      'never as a token: where it first occurs, the tokenizer makes “fell,”',
    ],
    ['west', { preset: 'keras' }, 'tokenizer', 'makes “northwest” of it'],
    ['THE', WITH_STOP_WORDS, 'stop-words', '“THE” is on your stop list of 3 words.'],
    ['the wind', { ...WITH_STOP_WORDS, ngrams: [1, 2] }, 'stop-words', 'Stop words go before n-grams'],
    ['fell and', {}, 'ngrams', '“fell and” has 2 tokens; the longest n-gram has 1.'],
    ['kite', { ngrams: [2, 3] }, 'ngrams', 'the shortest n-gram has 2'],
    ['ki', { preset: 'characters' }, 'ngrams', '“ki” has 2 characters'],
    ['rose', { minDf: { count: 2 } }, 'min-df', '“rose” is in 1 document; the minimum is 2.'],
    ['rose', { minDf: { count: 2 }, maxTerms: 2 }, 'min-df', 'the minimum is 2'],
    ['Wind', { maxDf: { proportion: 0.9 } }, 'max-df', 'is in 3 documents; the maximum is 2.7 (90% of 3).'],
    ['rose', { maxTerms: 2 }, 'max-features', 'occurs 1 time; the last term under the cap of 2 terms occurs 3 times'],
    ['the', { maxTerms: 3 }, 'max-features', 'it lost a tie, which is broken by code-point order'],
    ['kite', { preset: 'keras', maxTerms: 3 }, 'max-features', /reverse code-point order.*unknown slot/],
    ['rose', { vocabulary: ['kite'] }, 'vocabulary', 'is not in the fixed vocabulary'],
  ])('%j with %j is dropped by %s, and the fix keeps it', async (query, recipe, stage, message) => {
    const diagnosis = await diagnoseQuery(query, recipe);
    expect(diagnosis).toMatchObject({ status: 'dropped', stage });
    expect(renderMessage(diagnosis.message)).toMatch(message);
    expect((await diagnoseQuery(query, { ...recipe, ...diagnosis.fix.change })).status).toBe('kept');
  });

  test.each([
    ['KITE!', {}, 'kite'],
    ['kites', { stemmer: 'english' }, 'kite'],
    ['  kite   rose ', { ngrams: [1, 2] }, 'kite rose'],
    ['north-west', { preset: 'keras' }, 'northwest'],
    ['wind fell', { ngrams: [1, 2], maxDf: { count: 2 } }, 'wind fell'],
    [' Ki', { tokenizer: 'characters-in-words', ngrams: [3, 3] }, ' ki'],
  ])('%j with %j is kept as %j', async (query, recipe, term) => {
    expect(await diagnoseQuery(query, recipe)).toMatchObject({ status: 'kept', stage: null, term });
  });

  test.each([
    ['zebra', {}, '“zebra” does not occur in the corpus.'],
    ['kite wind', {}, 'does not occur'],
    ['k', SKLEARN, 'It would not be kept if it did. “k” has 1 character'],
    ['KITE', { case: 'keep' }, '“kite” does, and this recipe keeps case'],
    ['sail', { vocabulary: ['kite', 'sail'] }, 'The fixed vocabulary has it at index 1.'],
    ['ind', { preset: 'code' }, 'does not occur'],
    ['(.*', {}, 'does not occur'],
    ['constructor', {}, 'does not occur'],
  ])('%j with %j is absent', async (query, recipe, message) => {
    const diagnosis = await diagnoseQuery(query, recipe);
    expect(diagnosis).toMatchObject({ status: 'absent', stage: null });
    expect(renderMessage(diagnosis.message)).toContain(message);
  });

  test('a word boundary in an unspaced script is where the tokenizer can split', async () => {
    // U+3006 has Han in its script extensions but not as its script, so the tokenizer keeps it inside a Latin word.
    expect(await listTerms('ab〆cd ef漢gh')).toEqual(['ab〆cd', 'ef', '漢', 'gh']);
    expect((await diagnoseQuery('cd', {}, ['ab〆cd'])).status).toBe('absent');
  });

  test('a subword recipe can drop a word only at the tokenizer stage', async () => {
    expect(await diagnoseQuery('wind', { model: 'gpt2' })).toMatchObject({ status: 'kept', term: ' wind' });
    const split = await diagnoseQuery('north-west', { model: 'gpt2' });
    expect(split).toMatchObject({ stage: 'tokenizer', fix: undefined, firstMatch: { name: '0:1' } });
    expect(renderMessage(split.message)).toContain('“north”, “-” and “west”');
  });

  test('a threshold that is slightly above an integer in floating point is shown unrounded', async () => {
    const texts = Array.from({ length: 100 }, (_, index) => (index < 7 ? 'kite wind' : 'wind'));
    const { message } = await diagnoseQuery('kite', { minDf: { proportion: 0.07 } }, texts);
    expect(renderMessage(message)).toContain('in 7 documents; the minimum is 7.000000000000001 (7% of 100)');
  });

  test('an empty or overlong query is rejected', async () => {
    await expect(diagnoseQuery(' ', {})).rejects.toThrow(matchError('EMPTY_QUERY'));
    await expect(diagnoseQuery('kite '.repeat(300), {})).rejects.toThrow(matchError('QUERY_TOO_LONG', '1,499'));
  });

  test('a term is diagnosed as kept if and only if it is in the vocabulary, and otherwise its fix keeps it', async () => {
    let fixCount = 0;
    const caseArbitrary = fc.tuple(
      createArrayArbitrary(createTextArbitrary(12), 5, 5),
      fc.record({
        preset: pickOneOf(['words', 'scikit-learn', 'keras', 'gensim', 'whitespace', 'characters']),
        ngrams: pickOneOf([
          [1, 1],
          [1, 2],
        ]),
      }),
      fc.record({
        minDf: fc.nat(2).map((count) => ({ count })),
        maxDf: pickOneOf([{ proportion: 0.5 }, { proportion: 1 }]),
        maxTerms: pickOneOf([null, 2, 6]),
        tf: pickOneOf(['count', 'binary']),
      }),
    );
    await checkProperty(caseArbitrary, 40, async ([texts, tokens, pruning]) => {
      const recipe = { ...tokens, ...pruning };
      const { corpusIndex, runQuery } = await indexTexts(texts, recipe);
      for (const term of new Set(await listTerms(texts[0], tokens))) {
        await corpusIndex.setRecipe(parseRecipe(recipe));
        const isInVocabulary = async () => (await corpusIndex.getFittedCorpus()).vocabulary.listTerms().includes(term);
        const { status, fix } = await runQuery('diagnoseQuery', term);
        expect([term, status]).toEqual([term, (await isInVocabulary()) ? 'kept' : 'dropped']);
        if (status === 'kept') continue;
        await corpusIndex.setRecipe(parseRecipe({ ...recipe, ...fix.change }));
        expect(await isInVocabulary()).toBe(true);
        fixCount++;
      }
    });
    expect(fixCount).toBeGreaterThan(100);
  });
});

describe('dropped spans and diagnoseCursor', () => {
  const getDroppedText = async (texts, recipe, spans?) => {
    const { editor, runQuery } = await indexTexts(texts, recipe);
    editor.inspectionTarget.spans = spans;
    const droppedSpans = await runQuery('getVisibleDroppedSpans', { sourceId: '0', start: 0, end: 1000 });
    return droppedSpans.map(({ start, end }) => texts[0].slice(start, end)).join(' ');
  };

  test.each([
    [{}, '-'],
    [WITH_STOP_WORDS, 'The on a -'],
    [{ ...WITH_STOP_WORDS, ngrams: [1, 2] }, 'The on a -'],
    [{ minDf: { count: 2 } }, 'rose on north-west'],
    [{ preset: 'keras', maxTerms: 2 }, 'The kite rose on north-west'],
    [{ preset: 'characters' }, ''],
    [{ model: 'gpt2' }, ''],
  ])('%j dims %j', async (recipe, expected) => {
    expect(await getDroppedText(TEXTS, recipe)).toBe(expected);
  });

  test('only the selection is dimmed', async () => {
    expect(await getDroppedText(TEXTS, WITH_STOP_WORDS, [{ start: 4, end: 16 }])).toBe('on');
  });

  test.each([
    ['🌱 t|he kite', WITH_STOP_WORDS, 'the', 'on your stop list'],
    ['kite |on wind', { ...WITH_STOP_WORDS, ngrams: [1, 2] }, 'on', 'on your stop list'],
    ["we don'|t", SKLEARN, "don't", 'into “don” and “t”. The piece “t” has 1 character'],
    ['क|िताब', SKLEARN, 'किताब', 'without their vowel signs'],
    ['kite |-- wind', {}, '--', 'passes over “--”'],
    ['kite |чай', { ...SKLEARN, accents: 'ascii' }, 'чай', '“ASCII only” deletes “чай”'],
    ['inter|nationalisation', { preset: 'gensim' }, 'internationalisation', '20 characters; gensim’s maximum is 15'],
    ['ki|te', { ngrams: [2, 2] }, 'kite', 'the shortest n-gram has 2'],
    ['ki|te, wind', {}, undefined, undefined],
    ['kite|, wind', {}, undefined, undefined],
    ['kite | wind', {}, undefined, undefined],
  ])('the cursor in %j with %j', async (textWithCursor, recipe, surfaceForm, message) => {
    const [start, text] = [textWithCursor.indexOf('|'), textWithCursor.replace('|', '')];
    const diagnosis = await (await indexTexts([text], recipe)).runQuery('diagnoseCursor', {
      sourceId: '0',
      start,
      end: start,
    });
    expect(diagnosis && text.slice(diagnosis.range.start, diagnosis.range.end)).toBe(surfaceForm);
    if (message) expect(renderMessage(diagnosis.message)).toContain(message);
  });

  test('every dropped span has a diagnosis', async () => {
    let explainedCount = 0;
    const recipeArbitrary = fc.record({
      preset: pickOneOf(['words', 'scikit-learn', 'keras', 'gensim', 'code']),
      accents: pickOneOf(['keep', 'strip', 'ascii']),
      stopWords: pickOneOf(['none', 'english']),
      minDf: pickOneOf([{ count: 1 }, { count: 2 }]),
      ngrams: pickOneOf([
        [1, 1],
        [1, 2],
      ]),
    });
    await checkProperty(
      fc.tuple(createArrayArbitrary(createTextArbitrary(8), 2, 2), recipeArbitrary),
      150,
      async ([texts, recipe]) => {
        const { runQuery } = await indexTexts(texts, recipe);
        const tokens = await tokenizeText(texts[0], recipe);
        for (const { start } of await runQuery('getVisibleDroppedSpans', { sourceId: '0', start: 0, end: 1000 })) {
          const cursor = { sourceId: '0', start, end: start };
          // A cursor between a token and punctuation selects the token.
          if (tokens.length > 0 && /^[^\p{L}\p{N}]/u.test(texts[0].slice(start))) continue;
          const diagnosis =
            (await runQuery('diagnoseCursor', cursor)) ??
            (await runQuery('inspectSelection', { token: cursor }))?.dropDiagnosis;
          expect(diagnosis?.status, JSON.stringify([texts[0], start, recipe])).toBe('dropped');
          explainedCount++;
        }
      },
    );
    expect(explainedCount).toBeGreaterThan(100);
  });
});

describe('getDropSummary', () => {
  test('every word is either kept or dropped by one stage', async () => {
    const recipe = { ...SKLEARN, stopWords: ['the'], minDf: { count: 2 }, maxDf: { count: 2 } };
    const { stages, kept } = await (await indexTexts(TEXTS, recipe)).runQuery('getDropSummary');
    expect(
      stages.map(({ stage, tokenCount, termCount, topTerms }) => [stage, tokenCount, termCount, topTerms[0].term]),
    ).toEqual([
      ['tokenizer', 4, 2, 'a'],
      ['stop-words', 2, 1, 'the'],
      ['min-df', 10, 10, '1999'],
      ['max-df', 3, 1, 'wind'],
    ]);
    expect(kept).toEqual({ tokenCount: 2, termCount: 1 });
  });

  test('it counts skipped and truncated tokens, and reports a tie', async () => {
    const { runQuery } = await indexTexts(TEXTS, { preset: 'gensim', maxTerms: 2, maxLength: 1 });
    const { stages, truncatedTokenCount } = await runQuery('getDropSummary');
    expect(stages[0].topTerms.map(({ term }) => term)).toEqual(['a', '1999', 'c']);
    expect(stages[1].rule).toContain('tie at 2');
    expect(truncatedTokenCount).toBe(2);
  });

  test.each([
    ['किताब पढ़ो', SKLEARN, 'Devanagari', '2 of 2 Devanagari words (100%): nothing is left of “किताब”'],
    ['我们喜欢风筝', { preset: 'keras' }, 'Chinese or Japanese', 'runs together'],
    ['İzmir güzel', SKLEARN, 'accented Latin', '“İzmir” becomes “zmir”'],
    ['пить чай', { accents: 'ascii' }, 'Cyrillic', 'nothing is left of “пить”'],
  ])('%j is damaged by %j, and intact after the fix', async (text, recipe, script, message) => {
    const getScriptErrors = async (draft) =>
      (await (await indexTexts([text], draft)).runQuery('getDropSummary')).scripts;
    const [scriptError] = await getScriptErrors(recipe);
    expect(scriptError.script).toBe(script);
    expect(renderMessage(scriptError.message)).toContain(message);
    expect(await getScriptErrors({ ...recipe, ...scriptError.fix.change })).toEqual([]);
  });

  test('diagnoseQuery traces each example of a stage to that stage', async () => {
    for (const preset of ['scikit-learn', 'gensim']) {
      const { runQuery } = await indexTexts([...TEXTS, 'किताब b2b'], { preset, stopWords: ['the'], maxTerms: 2 });
      const { stages } = await runQuery('getDropSummary');
      expect(stages).toHaveLength(3);
      for (const { stage, topTerms } of stages)
        for (const { term } of topTerms)
          expect([term, (await runQuery('diagnoseQuery', term)).stage]).toEqual([term, stage]);
    }
  });

  test('losses that also occur in English are not attributed to a script', async () => {
    const { runQuery } = await indexTexts(['в доме и в саду', "l'été à Noël"], SKLEARN);
    expect((await runQuery('getDropSummary')).scripts).toEqual([]);
  });
});

test('the vocabulary filter matches a substring case-insensitively, and never across two terms', async () => {
  const { runQuery } = await indexTexts(['ab cd Abc xbC b'], { case: 'keep' });
  const { rows } = await runQuery('getVocabularyPage', { sort: 'term', descending: false, filter: 'bc' }, 0, 9);
  expect(rows.map(({ term }) => term)).toEqual(['Abc', 'xbC']);
});

describe('getRecipeChange', () => {
  const getTopTerms = ({ topTerms }) => topTerms.map(({ term }) => term);
  test.each([
    [{}, { minDf: { count: 2 } }, [], ['sail', 'boat'], 2],
    [{ stopWords: ['kite'] }, {}, ['kite'], [], 2],
    [{}, { padding: true }, [''], [], 4],
    [{ unknown: true, maxTerms: 2 }, { unknown: true, maxTerms: 3 }, ['sail'], [], 1],
    [{}, { norm: 'none' }, [], [], 0],
  ])('from %j to %j', async (before, after, gained, lost, moved) => {
    const { runQuery } = await indexTexts(['wind kite kite sail sail', 'wind kite boat wind'], after);
    const change = await runQuery('getRecipeChange', parseRecipe(before));
    expect([getTopTerms(change.gained), getTopTerms(change.lost), change.movedCount]).toEqual([gained, lost, moved]);
  });

  test('it reflects edited and removed documents', async () => {
    const { corpusIndex, runQuery } = await indexTexts(['the kite', 'a sail'], { stopWords: 'english' });
    const getLostTerms = async () => getTopTerms((await runQuery('getRecipeChange', parseRecipe({}))).lost);
    expect(await getLostTerms()).toEqual(['a', 'the']);
    await corpusIndex.corpus.setDocuments('0', segmentSource('file', { id: '0', name: '0', text: 'his kite' }));
    expect(await getLostTerms()).toEqual(['a', 'his']);
    corpusIndex.corpus.setSourceOrder(['0']);
    expect(await getLostTerms()).toEqual(['his']);
  });
});
