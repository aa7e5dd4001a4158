import { expect, test } from 'vitest';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { expectCliError } from '../support/errors.ts';

const directory = createTempDirectory({
  'a.txt': 'Kites need wind',
  'b.txt': 'Sails need wind',
  'c.txt': 'Is it calm?',
  'd.txt': 'Both really need wind',
});
const runCommand = (...args: string[]) => runCli(directory, [...args, '.']);

test('why names the stage and the values, and its suggested flags keep the term', () => {
  expect(runCommand('why', 'Kites', '--from', 'TfidfVectorizer(min_df=2)', '--json').parseJson()).toMatchObject({
    status: 'dropped',
    stage: 'min-df',
    message: '“Kites” becomes “kites”, which is in 1 document; the minimum is 2.',
  });
  const pruningFlags = ['--min-df', '2', '--max-terms', '2'];
  const suggestedFlags = runCommand('why', 'kites', ...pruningFlags)
    .stdout.trim()
    .split(': ')
    .at(-1);
  expect(suggestedFlags).toBe('--min-df 1 --max-terms 9');
  expect(runCommand('why', 'kites', ...pruningFlags, ...suggestedFlags.split(' ')).stdout).toMatch(
    /^Kept\. “kites” has index 4/,
  );
});

test('why works on an empty vocabulary', () => {
  expect(runCommand('why', 'wind', '--min-df', '9', '--json').parseJson().stage).toBe('min-df');
});

test('drops lists the stages', () => {
  const { stdout } = runCommand('drops', '--stop-words', 'english', '--max-df', '2');
  expect(stdout).toMatch(/Stop words +3 +3 .*both, is, it\nToo common +6 +2 .*need, wind\nKept +4 +4\n/);
});

test('explain prints the formula of a cell and the steps between two conventions', () => {
  const { value, conventions, walk } = runCommand(
    'explain',
    'kites',
    '--walk',
    'textbook,scikit-learn',
    '--json',
  ).parseJson();
  expect(conventions.recipe).toBe(value);
  expect(walk.map((step) => step.value.toFixed(4))).toEqual(['0.2007', '0.4621', '1.3863', '1.9163', '0.7423']);
  expect(runCommand('explain', 'wind', '--document', 'd.txt').stdout).toContain(
    'in d.txt: count = 1, length = 4, N = 4, df = 3',
  );
});

test('changes compares with the base recipe, or with --before', () => {
  expect(runCommand('changes', '--min-df', '2').stdout).toContain('0 terms gained · 7 lost · 2 indices moved');
  expect(runCommand('changes', '--before', 'CountVectorizer(max_features=2)', '--json').parseJson().gained.size).toBe(
    7,
  );
});

test.each([
  [['explain', 'zebra'], 'TERM_NOT_FOUND', '“zebra”'],
  [['explain', 'wind', '--document', 'e.txt'], 'DOCUMENT_NOT_FOUND', 'e.txt'],
  [['explain', 'wind', '--walk', 'textbook'], undefined, "'--walk <from,to>' argument 'textbook'"],
  [['changes', '--before', 'sklearn'], 'FILE_NOT_FOUND', 'sklearn'],
  [['why', ''], 'EMPTY_QUERY', 'query'],
])('%j fails with %s', (args, code, detail) => expectCliError(runCommand(...args), code, detail));
