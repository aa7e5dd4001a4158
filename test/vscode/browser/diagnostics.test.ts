import { expect } from 'vitest';
import { createEditorTest, expectCount, expectText, exploreCorpus, getDataRows, getTokens } from './fixtures.ts';

const test = createEditorTest({
  files: {
    'notes.txt': 'Kites need wind\nSails need wind\nIs it calm?\nBoth really need wind\n',
    'hindi.txt': 'किताब और पतंग\nहवा और पतंग\n',
  },
});

/** Indexes the four lines of notes.txt as documents, and selects `tabName`. */
async function exploreNotes(editor, tabName: string) {
  await editor.openFile('notes.txt');
  await exploreCorpus(editor, 'Open Documents', 4);
  await editor.selectTab(tabName);
}

/** Polls the sorted text ranges that the editor dims. */
const expectDimmedText = (editor) =>
  expect.poll(() =>
    editor.page.locator('.monaco-editor .view-line > span > span').evaluateAll((spans) =>
      spans
        .filter((span) => getComputedStyle(span).opacity === '0.5')
        .map((span) => span.textContent)
        .sort()
        .join(' '),
    ),
  );

test('a score is compared across presets, step by step, and matched to a user value', async ({ editor, panel }) => {
  await exploreNotes(editor, 'Tokens');
  await getTokens(panel).first().click();
  await expectCount(panel.getByRole('complementary', { name: 'Inspector' }).locator('math mfrac')).toBe(3);
  await editor.clickButton('Why does mine differ?');
  const comparison = panel.locator('.conventions');
  await expectText(comparison.locator('td')).toBe('0.9123 0.2007 0.7423 0.9595 1.0986');
  await expectText(panel.locator('.recipe-diff-value')).toBe('0.2007 0.4621 1.3863 1.9163 0.7423');
  await expectText(panel.locator('.recipe-diff-label')).toBe('Textbook Natural log Raw count Smoothing and +1 L2 norm');
  await editor.selectOption('Walk to', 'Keras');
  await expectText(panel.locator('.recipe-diff-value')).toBe('0.2007 0.4621 1.3863 1.0986');

  await editor.selectOption('Walk from', 'My value');
  await editor.submitText('Your value', 'a third');
  await expectText(comparison).toMatch(/value.* a number/i);
  await editor.submitText('Your value', '0.667');
  await expectText(comparison).toContain('Log to base 2 · Count over length');
});

test('a score explanation links the document frequency to documents and their occurrences', async ({
  editor,
  panel,
}) => {
  await exploreNotes(editor, 'Tokens');
  await getTokens(panel).nth(2).click();
  await editor.clickButton('Why this number?');
  const explanation = panel.locator('.score-breakdown');
  await expectText(explanation).toMatch(/count 1 in this document line 1 .*df 3 documents have it/);
  await explanation.getByRole('button', { name: 'notes.txt:4' }).click();
  await expectText(explanation).toMatch(/line 4 .*really need wind.* length 4 tokens/);
});

test('a recipe change lists and dims the removed terms, and Undo reverts it', async ({ editor, panel }) => {
  await exploreNotes(editor, 'Vocabulary');
  await expectDimmedText(editor).toBe('?');
  await editor.clickButton('Steps');
  await editor.selectOption('Stop words', 'English');
  await editor.clickButton(/0 terms gained · 3 lost · 6 indices moved/);
  const recipeChange = panel.getByRole('region', { name: 'The last change of recipe' });
  await expectText(recipeChange).toContain('Lost both is it');
  await expectDimmedText(editor).toBe('? Both Is it');
  await editor.clickButton('Undo');
  await expectDimmedText(editor).toBe('?');
  await expectCount(recipeChange).toBe(0);
});

test('the hover and the term filter name the stage that drops a term, and their fixes restore it', async ({
  editor,
  panel,
}) => {
  await exploreNotes(editor, 'Vocabulary');
  await editor.clickButton('Steps');
  await editor.selectOption('Stop words', 'English');
  await editor.submitText('Minimum document frequency', '2');
  await editor.clickButton('Steps');
  await editor.clickButton(/What each stage drops/);
  await expectText(panel.getByRole('region', { name: 'What each stage drops' })).toMatch(
    /Stop words 3 3 23\.1% .*Too rare 4 4 30\.8% .*Kept 2 6 46\.2%/,
  );

  await editor.openFile('notes.txt', 1, 3);
  expect(await editor.getHoverText()).toMatch(/Dropped: too rare\n.*kites.* is in 1 document; the minimum is 2\./);
  await editor.page.locator('.monaco-hover').getByText('Lower the minimum to 1').click();
  await expectDimmedText(editor).toBe('? Both Is it');
  await editor.page.keyboard.press('Escape');

  const filterField = panel.getByRole('textbox', { name: 'Filter terms' });
  const diagnosis = panel.getByRole('tabpanel').getByRole('status');
  await filterField.fill('Both');
  await expectText(diagnosis).toMatch(/Dropped: stop words\. Both is on the English stop list.*First at notes\.txt:4/);
  await diagnosis.getByRole('button', { name: 'Take it off the list' }).click();
  await expectText(diagnosis).toContain('Kept. Both becomes both, which has index 0.');
  await filterField.fill('need wind');
  await editor.clickButton('Include 2-grams');
  await expectText(getDataRows(panel)).toBe('6 need wind 3 3 0.5108');
});

test('a token pattern that splits Devanagari words produces a warning with a fix', async ({ editor, panel }) => {
  await exploreNotes(editor, 'Vocabulary');
  await editor.openFile('hindi.txt');
  await editor.selectOption('Recipe', 'scikit-learn');
  const dropSummary = panel.getByRole('region', { name: 'What each stage drops' });
  const warning = dropSummary.getByText(/\b4 of 6 Devanagari words/);
  await warning.waitFor();
  await dropSummary.getByRole('button', { name: 'Split into plain words' }).click();
  await expectCount(dropSummary.getByText(/Devanagari/)).toBe(0);
});
