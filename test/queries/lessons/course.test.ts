import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collectMeasures } from '../../../src/core/lessons/lesson.ts';
import { parseLesson } from '../../../src/core/lessons/parse.ts';
import { createMethodClient } from '../../../src/core/util/method-table.ts';
import { createNodePlatform } from '../../../src/io/platform.ts';
import { bindQueries } from '../../../src/queries/index.ts';
import { createStepState } from '../../../src/queries/lessons/lesson-files.ts';

// Computed from the lessons' texts, in the formats that a student may type.
const ANSWERS = {
  '1-characters': ['3', '1 0 2 1 4 0 3 1 2'],
  '2-one-hot': ['[0, 0, 1, 0, 0]', '8x5', '32'],
  '3-words': ['4', '(2, 5, 7)', '4,3,5'],
  '4-bags': ['0 1 1 1 0', '1 1 1 2'],
  '5-n-grams': ['5', '1 0 1 1 1', '9'],
  '6-tf-idf': ['2/5', '4', '0.602', '0.1', '1,51'],
  '7-new-text': ['2', '2 1 1 0', '0 1 2 1 3', '1 0 0'],
  '8-subwords': ['at', '19'],
  '9-word-vectors': ['1.41', '6', 'Coffee'],
};

const readLesson = (name: string) => parseLesson(readFileSync(`media/lessons/${name}.lesson.md`, 'utf8'));
const createStepClient = async (step) =>
  createMethodClient(bindQueries(await createStepState(step, createNodePlatform())));

/** Returns the number of items that a step's view displays. */
async function countViewItems(runQuery, { view, select, merges }) {
  const countNonZeroCells = async (kind) => (await runQuery('getMatrixInfo', { kind, columns: 'all' })).nonZeroCount;
  const countersByView = {
    tokens: async () => (await runQuery('getTokenPage', { from: 0, to: 400 })).tokens.length,
    'round-trip': async () => (await runQuery('getDecodedText')).ids.length,
    merges: async () =>
      (await runQuery('getBytePairStep', { scope: 'text', maxMergeCount: 200 }, merges)).mergeCount - merges,
    vocabulary: async () => (await runQuery('getVocabularyPage', { sort: 'id', filter: '' }, 0, 64)).rows.length,
    'one-hot': () => countNonZeroCells('one-hot'),
    batch: () => countNonZeroCells('batch'),
    heatmap: () => countNonZeroCells('documents'),
    neighbours: async () => (await runQuery('getWordVector', select?.term ?? 'tea', 2)).nearest.length,
  };
  return countersByView[view]();
}

test('every lesson of the course is tested', () => {
  expect(readdirSync('media/lessons').sort()).toEqual(Object.keys(ANSWERS).map((name) => `${name}.lesson.md`));
});

test.each(Object.entries(ANSWERS))(
  '%s: every step’s view is non-empty, and every exercise accepts its answer',
  async (name, answers) => {
    const remainingAnswers = [...answers];
    for (const step of readLesson(name).steps) {
      const { title, content, exercise, select } = step;
      const runQuery = await createStepClient(step);
      expect(await countViewItems(runQuery, step), title).toBeGreaterThan(0);
      if (select)
        expect(
          (await runQuery('inspectSelection', await runQuery('resolveCellReference', select))).token.term,
          title,
        ).toBe(select.term);
      for (const measure of collectMeasures([...content, ...(exercise?.explanation ?? [])]))
        expect(await runQuery('formatMeasure', measure), title).not.toMatch(/NaN|undefined|Infinity|^$/);
      if (!exercise) continue;
      expect(await runQuery('gradeAnswer', exercise.measure, remainingAnswers.shift() ?? ''), title).toMatchObject({
        outcome: 'right',
      });
      const wrong = await runQuery('gradeAnswer', exercise.measure, '77');
      expect(wrong.outcome, title).toBe('wrong');
      expect(wrong.solutionSteps.join(' '), title).toMatch(/\d/);
    }
    expect(remainingAnswers).toEqual([]);
  },
);

test('in the last lesson, related words are mutual nearest neighbours, also for an added word', async () => {
  const step = readLesson('9-word-vectors').steps.at(-1);
  const findNearestWords = async (sample, term) =>
    (await (await createStepClient({ ...step, sample }))('getWordVector', term, 2)).nearest;
  for (const [a, b] of [
    ['cat', 'dog'],
    ['tea', 'coffee'],
    ['bus', 'train'],
  ]) {
    expect((await findNearestWords(step.sample, a))[0].term).toBe(b);
    expect((await findNearestWords(step.sample, b))[0].term).toBe(a);
  }
  expect((await findNearestWords(`${step.sample}\nthe red tram stops here`, 'tram'))[0].term).toBe('bus');
});
