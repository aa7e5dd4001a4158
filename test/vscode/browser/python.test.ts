import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runPython } from '../../support/python.ts';
import { waitUntil } from '../wait-until.ts';
import {
  createEditorTest,
  encodeFile,
  expectRecipeLabel,
  expectText,
  exploreCorpus,
  getDataRows,
  getTokens,
} from './fixtures.ts';

const NOTEBOOK = {
  nbformat: 4,
  nbformat_minor: 4,
  metadata: { language_info: { name: 'python' } },
  cells: [{ cell_type: 'code', metadata: {}, outputs: [], source: ['TextVectorization(ngrams=2)'] }],
};
const test = createEditorTest({
  viewport: { width: 1000, height: 900 },
  files: {
    'low/a.txt': 'a red kite and a red sail',
    'high/b.txt': 'the wind took the kite',
    'new.txt': 'storm after storm took the red boat',
    'fit.py':
      'first = TfidfVectorizer(\n    token_pattern=r"\\w+",\n)\nsecond = CountVectorizer(tokenizer=cut, binary=True)\n',
    'fit.ipynb': JSON.stringify(NOTEBOOK),
    'lexiscope.json': JSON.stringify({ version: 1, corpus: { include: ['low/*', 'high/*'] } }),
  },
});

/** Runs the code action at the cursor. Retries, because opening a Python file activates the extension asynchronously. */
async function runInspectAction({ page }) {
  const action = page.locator('.action-widget .monaco-list-row', { hasText: 'Inspect with Lexiscope' });
  await waitUntil('the code action', async () => {
    if (!(await action.isVisible())) await page.keyboard.press('Control+.');
    await action.waitFor({ timeout: 2000 });
    return true;
  });
  await page.keyboard.press('Enter');
}

test('a call with an unsupported argument is imported only after confirmation', async ({ editor, panel }) => {
  await editor.openFile('fit.py', 4, 1);
  await runInspectAction(editor);
  const warning = editor.getNotification(/\btokenizer\b.*\bcut\b/);
  await warning.waitFor();
  await expectRecipeLabel(panel).toBe('words');
  await warning.getByRole('button', { name: 'Inspect Without It' }).click();
  await expectRecipeLabel(panel).toBe('scikit-learn + 2 changes');
});

test('token_pattern is imported, and an invalid pattern is reported with its offset', async ({ editor, panel }) => {
  await editor.openFile('fit.py', 2, 8);
  await runInspectAction(editor);
  await editor.clickButton('Steps');
  await expect.poll(() => panel.getByRole('textbox', { name: /^Pattern/ }).inputValue()).toBe('\\w+');
  await editor.submitText(/^Pattern/, '\\w+(');
  await expectText(panel.getByRole('alert')).toMatch(/pattern.*\b3\b/i);
});

test('the code action imports a call from a notebook cell', async ({ editor, panel }) => {
  await editor.page.getByRole('treeitem', { name: 'fit.ipynb' }).click();
  await editor.page.locator('.view-line').getByText('TextVectorization').click();
  await waitUntil('the cell editor to have the focus', () => editor.page.locator('.monaco-editor.focused').count());
  await runInspectAction(editor);
  await expectRecipeLabel(panel).toBe('keras + 1 change');
});

test('the copied Python script reproduces the displayed one-hot matrix', async ({ editor, panel }) => {
  await editor.openFile('fit.py', 2, 8);
  await runInspectAction(editor);
  await expectRecipeLabel(panel).toBe('scikit-learn + 2 changes');
  await editor.openFile('low/a.txt');
  await editor.selectTab('One-hot');
  await panel.getByText(/\b7 × 5\b/).waitFor();
  await editor.clickButton('Copy as Python');
  await editor.getNotification('Copied a Python script').waitFor();
  const script = await editor.page.evaluate(() => navigator.clipboard.readText());
  expect(runPython(script.replace('print(matrix)', 'print(matrix.indices.tolist())'))).toEqual([0, 3, 2, 1, 0, 3, 4]);
  await editor.clickButton('Batch');
  await panel.getByText(/\b1 × 7 × 5\b/).waitFor();
  await editor.clickButton('Copy as Python');
  await editor.getNotification('batch').waitFor();
});

test('a frozen vocabulary preserves its columns and label order, and marks out-of-vocabulary tokens', async ({
  editor,
  panel,
}) => {
  await editor.openFile('low/a.txt');
  await exploreCorpus(editor, 'Workspace', 2);
  await editor.selectTab('Vocabulary');
  await editor.clickButton('2 labels');
  const summaryRows = getDataRows(panel.locator('.compact-table'));
  await expectText(summaryRows).toBe('high 1 1 0 low 1 0 1');
  await editor.clickButton('Ranks (ordinal)');
  await summaryRows.getByText('low').click();
  await editor.clickButton('Move the chosen label up');
  await expectText(summaryRows).toBe('low 1 0 high 1 1');

  await editor.clickButton('Freeze…');
  await editor.acceptSaveDialog('vocabulary.json');
  const frozenStatus = panel.getByRole('region', { name: 'Frozen vocabulary' });
  await expectText(frozenStatus).toContain('Frozen in vocabulary.json, with the IDF of 2 documents');
  const { recipe } = JSON.parse(readFileSync(join(editor.directory, 'vocabulary.json'), 'utf8'));
  expect(recipe).toMatchObject({ labelEncoding: 'rank', labelOrder: ['low', 'high'] });
  await editor.clickButton('Unfreeze');
  await editor.clickButton('Load…');
  await editor.page.locator('.quick-input-list').getByText('vocabulary.json').click();
  await expectText(frozenStatus).toContain('Frozen in vocabulary.json, with the IDF of 2 documents');

  await encodeFile(editor, 'new.txt');
  await editor.selectTab('Vocabulary');
  await editor.clickButton(/57\.1% unknown/);
  await expectText(panel.getByText('Commonest:').locator('..')).toBe('Commonest: storm 2 after 1 boat 1');
  await expectText(summaryRows).toBe('new.txt 7 4 57.1%');
  const countUnderlinedTokens = () =>
    editor.decorations.evaluateAll(
      (elements) => elements.filter((element) => getComputedStyle(element).borderBottomWidth === '2px').length,
    );
  await expect.poll(countUnderlinedTokens).toBe(4);
  await editor.clickButton('Unknown slot');
  await editor.selectTab('Tokens');
  await expectText(getTokens(panel)).toBe('storm 8 after 8 storm 8 took 6 the 5 red 3 boat 8');
});
