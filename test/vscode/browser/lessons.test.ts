import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import {
  createEditorTest,
  encodeFile,
  expectCount,
  expectText,
  findAccessibilityViolations,
  getCellStatus,
  getTokens,
} from './fixtures.ts';

const EXAMPLE_LESSON = readFileSync('test/fixtures/version-1.lesson.md', 'utf8');
const FIRST_LESSON_TITLE = '1. From characters to numbers';
const test = createEditorTest({
  files: {
    'week 1/rare.lesson.md': Buffer.from(`\ufeff${EXAMPLE_LESSON.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'broken.lesson.md': EXAMPLE_LESSON.replace('Rare words', 'Broken').replace('idf(flew)', 'idf(flown)'),
    'tide.txt': 'the tide comes in\nthe tide goes out\n',
  },
});

const getLessonPane = (panel) => panel.getByRole('region', { name: 'Lesson', exact: true });
const getGradingResult = (panel) => panel.getByLabel('Result', { exact: true });

/** Opens the lesson picker, and returns the item for `title`. */
async function findLessonItem(editor, title: string) {
  await editor.runCommand('Lexiscope: Open Lesson');
  await editor.page.getByPlaceholder('Choose a lesson').fill(title);
  return editor.getQuickPickItem(title);
}

async function openLesson(editor, title: string) {
  await (await findLessonItem(editor, title)).click();
}

async function goToStep(editor, buttonName: string, expectedHeading: string) {
  await editor.clickButton(buttonName);
  await expectText(getLessonPane(editor.webview).getByRole('heading', { level: 2 })).toBe(expectedHeading);
}

/** Uses only the keyboard: a step focuses its heading, and the answer field is next in the tab order. */
async function submitAnswer({ page, webview }, answer: string) {
  await webview.getByRole('textbox', { name: /^Your answer/ }).waitFor();
  await getLessonPane(webview).locator('h2:focus').waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.type(answer);
  await page.keyboard.press('Enter');
}

test('a lesson grades incorrect and correct answers, tracks edits and records its completion', async ({
  editor,
  panel,
}) => {
  const lessonPane = getLessonPane(panel);
  const gradingResult = getGradingResult(panel);
  await openLesson(editor, FIRST_LESSON_TITLE);
  await expectText(lessonPane).toContain('has 13 tokens');
  await goToStep(editor, 'Next', 'The vocabulary');
  await goToStep(editor, 'Next', 'Predict an index');
  await expectText(getTokens(panel)).toBe('a ␣ b a d ␣ c a b');
  await expectCount(editor.page.locator('.statusbar').getByText('tokens')).toBe(0);
  await expect.poll(() => findAccessibilityViolations(editor)).toEqual([]);

  await submitAnswer(editor, '4');
  await expectText(gradingResult).toMatch(/Not 4\. .*counting from 1.*c → 3/);
  await expectText(getTokens(panel)).toBe('a 1 ␣ 0 b 2 a 1 d 4 ␣ 0 c 3 a 1 b 2');
  await expect.poll(() => findAccessibilityViolations(editor)).toEqual([]);
  await editor.clickButton('Try again');
  await submitAnswer(editor, '3');
  await expectText(gradingResult).toBe('✓ Right: 3');
  await goToStep(editor, 'Next', 'Write the ids');
  await submitAnswer(editor, '1 0 2 1 4 0 3 1 2');
  await expectText(gradingResult).toBe('✓ Right: [1, 0, 2, 1, 4, 0, 3, 1, 2]');
  await goToStep(editor, 'Next', 'And back again');
  await expectText(panel.getByRole('tabpanel')).toContain('Decoded a bad cab');
  await goToStep(editor, 'Next', 'Make it your own');

  await expectText(lessonPane).toContain('9 tokens and 5 terms');
  await editor.runCommand('View: Focus First Editor Group');
  await editor.page.locator('.monaco-editor.focused').waitFor();
  await editor.page.keyboard.type('Zoe ');
  await expectText(lessonPane).toMatch(/13 tokens and 8 terms.*your changes to the text/);
  await editor.clickButton('Reset');
  await expectText(lessonPane).toContain('9 tokens and 5 terms');
  await goToStep(editor, 'Finish', 'An id is not a quantity');

  await editor.reloadWindow();
  await lessonPane.waitFor();
  await expectText(await findLessonItem(editor, FIRST_LESSON_TITLE)).toContain('Finished · 2 of 2 right');
});

test('an unanswered exercise hides the matrix values and other tabs, also after a reload', async ({
  editor,
  panel,
}) => {
  await openLesson(editor, '2. One-hot rows');
  await goToStep(editor, 'Step 3 of 7: Predict a row (exercise)', 'Predict a row');
  await expectText(getCellStatus(panel)).toBe('Row 0, red. Column 0, blue. Value hidden.');
  await editor.reloadWindow();
  await expectText(getCellStatus(panel)).toBe('Row 0, red. Column 0, blue. Value hidden.');
  await editor.selectTab('Documents');
  await expectText(panel.getByRole('tabpanel')).toContain('hidden until you answer');
});

test('a UTF-16 workspace lesson with CRLF line endings opens and grades an answer', async ({ editor, panel }) => {
  await openLesson(editor, 'Rare words');
  await expectText(getLessonPane(panel)).toContain('has 8 tokens, and chip scores 0.2000');
  await expectText(getCellStatus(panel)).toBe('Row 0, lesson.txt:1. Column 0, chip. Value 0.2000.');
  await goToStep(editor, 'Next', 'Predict');
  await submitAnswer(editor, '0.301');
  await expectText(getGradingResult(panel)).toContain('That is the answer with log base 10');
});

test('an invalid lesson is reported with its file, line and term', async ({ editor }) => {
  await openLesson(editor, 'Broken');
  await editor.getNotification(/broken\.lesson\.md\D+29\b.*flown/).waitFor();
  await editor.page
    .locator('.statusbar')
    .getByText(/^Ln 29, Col 1\b/)
    .waitFor();
});

test('encoding another file closes the lesson, and a term shows its co-occurrences', async ({ editor, panel }) => {
  await openLesson(editor, 'Rare words');
  await expectText(getLessonPane(panel)).toContain('has 8 tokens');
  await encodeFile(editor, 'tide.txt');
  await expectCount(getLessonPane(panel)).toBe(0);
  await editor.selectOption('Corpus', 'This file');
  await getTokens(panel).filter({ hasText: 'comes' }).click();
  await editor.clickButton('Nearest words');
  await expectText(panel.getByRole('complementary', { name: 'Inspector' })).toMatch(
    /3 pairs with 3 terms Pairs with in ×1 ?the ×1 ?tide ×1 .* Nearest .*goes/,
  );
});

test('New Lesson saves the panel state as a lesson that can be opened and closed', async ({ editor, panel }) => {
  await encodeFile(editor, 'tide.txt');
  await getTokens(panel).filter({ hasText: 'comes' }).click();
  await expectText(panel.getByRole('option', { selected: true })).toBe('comes 0');
  await editor.runCommand('Lexiscope: New Lesson');
  await editor.acceptSaveDialog('my.lesson.md');
  await editor.getEditorTab('my.lesson.md').waitFor();
  expect(readFileSync(join(editor.directory, 'my.lesson.md'), 'utf8')).toContain('index("comes")');
  await openLesson(editor, 'My lesson');
  await expectText(getLessonPane(panel)).toContain('it has 8 tokens');
  await editor.clickButton('Close the lesson');
  await expectCount(getLessonPane(panel)).toBe(0);
  await panel.getByRole('combobox', { name: 'Recipe' }).waitFor();
});

test('the walkthrough button encodes a sample file', async ({ editor, panel }) => {
  await editor.runCommand('Welcome: Open Walkthrough...');
  await editor.page.getByPlaceholder(/walkthrough/i).fill('Lexiscope');
  await editor.getQuickPickItem('Get Started with Lexiscope').click();
  await editor.page.getByRole('button', { name: 'Encode a Sample' }).click();
  await panel.getByText('kite.txt').first().waitFor();
  await panel
    .getByRole('status')
    .filter({ hasText: /\b37 tokens/ })
    .waitFor();
});
