import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createAnswerMatcher } from '../../../src/core/lessons/answers.ts';
import { parseMeasure } from '../../../src/core/lessons/measures.ts';
import { describeProgress, parseProgress } from '../../../src/core/lessons/progress.ts';
import { parseRecipe } from '../../../src/core/recipe/schema.ts';
import { createNodePlatform } from '../../../src/io/platform.ts';
import { gradeAnswer } from '../../../src/queries/lessons/grading.ts';
import { createStepState } from '../../../src/queries/lessons/lesson-files.ts';
import { matchError } from '../../support/errors.ts';

const SAMPLE = 'Owls hunt and owls hoot\nmice hide\nmice run and hide';

async function gradeSample(recipe, measure, answer, sample = SAMPLE) {
  const config = { sample, recipe: parseRecipe(recipe), unit: 'line', indices: 'corpus' };
  return gradeAnswer(await createStepState(config, createNodePlatform()), parseMeasure(measure, 1), answer);
}

test('a wrong answer returns the solution steps', async () => {
  expect(await gradeSample({ preset: 'textbook' }, 'score(owls, 1)', '0.9')).toEqual({
    outcome: 'wrong',
    value: '0.1908',
    solutionSteps: [
      '“owls” is 2 of the 5 tokens in document 1.',
      '“owls” is in 1 of the 3 documents.',
      'TF = count / length = 2 / 5 = 0.4000',
      'IDF = log₁₀(N / df) = log₁₀(3 / 1) = 0.4771',
      'TF-IDF = 0.4000 × 0.4771 = 0.1908',
    ],
  });
});

test.each([
  [{ idf: 'plain' }, 'idf(owls)', '0.477', 'with log base 10'],
  [{ preset: 'textbook' }, 'score(owls, 1)', '0.439', 'with the natural logarithm'],
  [{ preset: 'textbook' }, 'score(owls, 1)', '0.954', 'with TF = count'],
  [{ preset: 'textbook' }, 'idf(owls)', '1.693', 'with the scikit-learn formulas'],
  [{ preset: 'scikit-learn' }, 'score(owls, 1)', '3.386', 'before the row is normalised'],
  [{ weight: 'binary' }, 'row(1)', '1 0 1 1 0 2 0', 'with counts'],
  [{}, 'index(hoot)', '3', 'counting from 1'],
  [{}, 'index(owls)', '0', 'order of first appearance'],
  [{ padding: true }, 'ids(2)', '4 1', 'without index 0 kept for padding'],
  [{}, 'terms', '8', 'with capitals kept'],
  [{}, 'shape(one-hot)', '7 x 11', 'swapped'],
])('under %j, %s answered with %s is recognised: %s', async (recipe, measure, answer, feedback) => {
  expect(await gradeSample(recipe, measure, answer)).toMatchObject({
    outcome: 'wrong',
    feedback: expect.stringContaining(feedback),
  });
});

test('the expected answer depends on the current text, and a missing term or document is an error', async () => {
  expect((await gradeSample({}, 'index(owls)', '5')).outcome).toBe('right');
  expect((await gradeSample({}, 'index(owls)', '6', `${SAMPLE} bats`)).outcome).toBe('right');
  await expect(gradeSample({}, 'index(owls)', '5', 'mice hide')).rejects.toThrow(
    matchError('TERM_NOT_FOUND', '“owls”'),
  );
  await expect(gradeSample({}, 'row(4)', '5')).rejects.toThrow(matchError('DOCUMENT_NOT_FOUND', 'document 4'));
});

test.each([
  ['score', [0.17609], ['0.176', '.18', '0,176', ' 0.1761 ', '3/17', '0.1755'], ['0.17', '0.2', '0', '0.178']],
  ['score', [0.004], ['0.004', '1/250'], ['0.00', '0']],
  ['count', [1200], ['1200', '1,200', '１２００'], ['1201', '1200.4']],
  ['shape', [2, 5, 7], ['2×5×7', '2 by 5 by 7', '(2, 5, 7)', '2*5*7'], ['2 5', '2 7 5']],
  ['list', [0, 0.3333, 1], ['[0, 0.33, 1]', '0;1/3;1'], ['0 0.33', '0 0.3 1']],
  ['terms', ['in', 'g'], ['ing', 'in + g', '"in", "g"', 'IN G'], ['i ng', 'in']],
])('a %s answer for %j is accepted in its usual notations', (format, value, accepted, rejected) => {
  expect(accepted.filter((answer) => !createAnswerMatcher(answer, format)(value))).toEqual([]);
  expect(rejected.filter((answer) => createAnswerMatcher(answer, format)(value))).toEqual([]);
});

test.each(['', ' ', 'four', '1/0', '1 2', '1e3', '1/2/3'])(
  '%j is graded as unreadable, not as wrong',
  async (answer) => {
    expect((await gradeSample({}, 'terms', answer)).outcome).toBe('unreadable');
  },
);

test('version 1 progress is parsed, and an unknown version is ignored', () => {
  const saved = JSON.parse(readFileSync('test/fixtures/progress-1.json', 'utf8'));
  expect(Object.values(parseProgress(saved).lessons).map(describeProgress)).toEqual([
    'Finished · 1 of 2 right',
    'At step 3 of 7 · 0 of 3 right',
  ]);
  expect(parseProgress({ ...saved, version: 2 }).lessons).toEqual({});
});
