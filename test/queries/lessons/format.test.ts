import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { collectMeasures, LessonParseError, parseLessonHeader } from '../../../src/core/lessons/lesson.ts';
import { parseLesson } from '../../../src/core/lessons/parse.ts';
import { createNodePlatform } from '../../../src/io/platform.ts';
import { formatMeasure } from '../../../src/queries/lessons/grading.ts';
import { createStepState } from '../../../src/queries/lessons/lesson-files.ts';
import { checkProperty, createMutationArbitrary, createTextArbitrary, pickOneOf } from '../../support/arbitraries.ts';
import { indexTexts } from '../../support/corpus.ts';
import { matchError } from '../../support/errors.ts';

const EXAMPLE = readFileSync('test/fixtures/version-1.lesson.md', 'utf8');
const { runQuery } = await indexTexts(['']);

test('a lesson of version 1 opens, and its second step inherits from the first', async () => {
  const { lesson } = await runQuery('loadLesson', EXAMPLE);
  const [look, predict] = lesson.steps;
  expect(parseLessonHeader(EXAMPLE)).toEqual({ title: 'Rare words', summary: 'Why rare words score higher.' });
  expect(look).toMatchObject({ view: 'heatmap', select: { term: 'chip', document: 1 }, recipe: { logBase: '2' } });
  expect(predict).toMatchObject({
    sample: 'the gull took the chip\nthe gull flew',
    view: 'heatmap',
    recipe: look.recipe,
  });
  expect(predict.select).toBeUndefined();
  const editor = await createStepState(look, createNodePlatform());
  const measures = collectMeasures([...look.content, predict.exercise.measure, ...predict.exercise.explanation]);
  expect(await Promise.all(measures.map((measure) => formatMeasure(editor, measure)))).toEqual([
    '8',
    '0.2000',
    '1',
    '0',
  ]);
});

test('the example in docs/teaching.md parses', async () => {
  const [, example] = /````markdown\n(.*?)````/s.exec(readFileSync('docs/teaching.md', 'utf8'));
  expect((await runQuery('loadLesson', example)).lesson.steps).toHaveLength(2);
});

test.each([
  ['a byte-order mark', `\ufeff${EXAMPLE}`],
  ['CRLF', EXAMPLE.replaceAll('\n', '\r\n')],
  ['CR', EXAMPLE.replaceAll('\n', '\r')],
  ['no last line end', EXAMPLE.trimEnd()],
  ['capitals and spaces in a block’s name', EXAMPLE.replace('```panel', '``` Panel ')],
  ['tildes', EXAMPLE.replaceAll('```', '~~~')],
])('a lesson with %s parses identically', (_, variant) => {
  expect(parseLesson(variant)).toEqual(parseLesson(EXAMPLE));
});

test.each([
  ['lexiscope-lesson: 1', 'lexiscope-lesson: 2', 2, 'format 2'],
  ['lexiscope-lesson: 1', 'title: x', 1, 'starts with three lines'],
  ['# Rare words', 'Rare words', 5, 'its title'],
  ['## Look', 'Look', 9, 'precede the first step'],
  ['## Predict', '## Look', 24, 'An earlier step'],
  ['```panel', '```panle', 16, 'A block is one of'],
  ['flew\n```', 'flew', 11, 'to close it'],
  ['idf(flew)\n```', 'idf(flew)', 28, 'to close it'],
  ['view: heatmap', 'view: map', 18, 'view: '],
  ['view: heatmap', 'veiw: heatmap', 18, 'veiw'],
  ['view: heatmap', 'view: a: b', 18, 'not valid YAML'],
  ['{ preset: textbook, logBase: 2 }', '\n  preset: textbook\n  logBase: 3', 19, 'recipe.logBase'],
  ['logBase: 2', 'ngrams: [2, 1]', 17, 'the minimum, 2'],
  ['[chip, 1]', '[fish, 1]', 9, '“fish” is not in the vocabulary'],
  ['score(chip, 1)', 'score(chip, 3)', 22, 'no document 3'],
  ['score(chip, 1)', 'score(chip)', 22, 'score(term, document)'],
  ['in line 1.', 'in\nline {{tokens.', 23, 'no }}'],
  ['idf(flew)', 'constructor(flew)', 29, 'no measure'],
  ['idf(flew)', 'idf(flown)', 29, '“flown”'],
  // Access to files, commands or the network:
  ['preset: textbook', 'model: bert-base-uncased', 17, 'downloads nothing'],
  ['preset: textbook', 'model: ./tokenizer.json', 17, 'reads no file'],
  ['preset: textbook', 'vocabulary: { file: ../terms.txt }', 17, 'reads no other file'],
  ['What is', '[What](command:lexiscope.showPanel) is', 26, 'runs no command'],
  ['What is', '[What](../notes.md) is', 26, 'opens no file'],
  ['What is', '![a gull](gull.png) What is', 26, 'images'],
])('%j changed to %j is an error on line %i', async (before, after, line, message) => {
  const { error } = await runQuery('loadLesson', EXAMPLE.replace(before, after));
  expect(error).toEqual({ line, message: expect.stringContaining(message) });
});

test('HTML is parsed as text, and an overlong lesson is rejected', () => {
  const [, { content }] = parseLesson(EXAMPLE.replace('What is the IDF of `flew`?', '<b>bold</b>')).steps;
  expect(content).toEqual([{ tag: 'p', children: ['<b>bold</b>'] }]);
  expect(() => parseLesson(EXAMPLE + 'a'.repeat(200_000))).toThrow(matchError('INVALID_LESSON', '200,000'));
});

const MARKDOWN_FRAGMENTS = [
  '```',
  '```panel\n',
  '```exercise\n',
  '## ',
  '# ',
  '---\n',
  '{{',
  '}}',
  '(',
  ')',
  '"',
  ',',
  '\n',
  '\r',
  '\0',
  '> ',
  '- ',
  '    ',
  '\t',
  ': ',
  '[',
  ']',
  '{',
  '*a',
  '&a ',
  '!!set ',
  '| a |\n|-|\n',
  '<i>',
  '<a:b>',
  '](x)',
  '\\',
  '\ud800',
  '__proto__',
  'null',
  '-1',
];
const TAGS = /^(p|h[1-6]|[uo]l|li|em|strong|s|code|pre|a|br|hr|blockquote|table|thead|tbody|t[rhd])$/;
const collectElements = (nodes) =>
  nodes.flatMap((node) => (node.tag === undefined ? [] : [node, ...collectElements(node.children)]));

test('a mutated lesson gives only allowed elements, or an error on an existing line', async () => {
  const sources = readdirSync('media/lessons').map((name) => readFileSync(`media/lessons/${name}`, 'utf8'));
  const outcomes = { parsedCount: 0, rejectedCount: 0 };
  const mutation = createMutationArbitrary(
    [...sources, ...Array(27).fill(EXAMPLE)],
    MARKDOWN_FRAGMENTS,
    [0, 0, 1, 5, 40],
  );
  await checkProperty(mutation, 1500, (source) => {
    let lesson: ReturnType<typeof parseLesson>;
    try {
      lesson = parseLesson(source);
    } catch (error) {
      expect(error).toBeInstanceOf(LessonParseError);
      expect(source.split(/\r\n?|\n/)[error.line - 1]).toBeDefined();
      outcomes.rejectedCount++;
      return;
    }
    const elements = collectElements(
      lesson.steps.flatMap(({ content, exercise }) => [...content, ...(exercise?.explanation ?? [])]),
    );
    expect(elements.filter(({ tag, href = 'https:' }) => !TAGS.test(tag) || !/^https?:/.test(href))).toEqual([]);
    outcomes.parsedCount++;
  });
  expect(Math.min(outcomes.parsedCount, outcomes.rejectedCount)).toBeGreaterThan(200);
});

test('a generated lesson has the panel’s recipe and values, for any text', async () => {
  const caseArbitrary = fc.tuple(
    createTextArbitrary(12),
    createTextArbitrary(12),
    pickOneOf(['*', '"', ')', '}}', '\\']),
    pickOneOf(['words', 'whitespace', 'scikit-learn', 'keras', 'words-and-punctuation']),
    fc.nat(),
  );
  await checkProperty(caseArbitrary, 40, async ([firstText, secondText, delimiter, preset, termIndex]) => {
    const texts = [`kite sea sky ${firstText}`, `${secondText}\n\`\`\`\n## x {{ ${delimiter}`];
    const panel = await indexTexts(texts, { preset, logBase: '10' });
    const terms = (await panel.corpusIndex.getFittedCorpus()).vocabulary.listTerms(2);
    const selection = { term: terms[termIndex % terms.length] };
    const { lesson, error } = await runQuery(
      'loadLesson',
      await panel.runQuery('createLessonFromPanel', 'heatmap', selection),
    );
    expect(error).toBeUndefined();
    expect(lesson.steps[0]).toMatchObject({ recipe: panel.corpusIndex.recipe, view: 'heatmap', select: selection });
    const editor = await createStepState(lesson.steps[0], createNodePlatform());
    for (const measure of [lesson.steps[1].exercise.measure, { name: 'row', args: [2] }])
      expect(await formatMeasure(editor, measure)).toBe(await formatMeasure(panel.editor, measure));
  });
});

test('generating a lesson requires a text within the length limit', async () => {
  await expect(runQuery('createLessonFromPanel', 'tokens')).rejects.toThrow(matchError('NO_TEXT'));
  const long = await indexTexts(['kite '.repeat(20_000)]);
  await expect(long.runQuery('createLessonFromPanel', 'tokens')).rejects.toThrow(
    matchError('LESSON_TEXT_TOO_LONG', '50,000'),
  );
});
