import { describe, expect } from 'vitest';
import { THEMES } from '../driver.ts';
import {
  createEditorTest,
  expectCount,
  expectText,
  findAccessibilityViolations,
  getCellStatus,
  getTokens,
} from './fixtures.ts';

const COMMAND_LINK = '[a](command:workbench.action.closeWindow)';
const MARKUP_TERMS = ['<img/src=x>', COMMAND_LINK, '$(bug)', '"it\'s"', '=1+1', '`**b**`'];
const MARKUP_DIRECTORY = '$(zap) <i>=A1';
const MARKUP_NAME = `$(bug) <b> ${COMMAND_LINK}`;
const MARKUP_PATH = `${MARKUP_DIRECTORY}/${MARKUP_NAME}.txt`;
const MAX_TAB_STOP_COUNT = 20;

const test = createEditorTest({
  viewport: { width: 1250, height: 900 },
  files: {
    'sea/log.txt': 'The storm broke at noon.\nA storm at sea is a long storm.',
    'sea/tide.txt': 'The tide turns before a storm at sea.',
    'land/farm.txt': 'The barn stood through the storm.',
    'land/copy.txt': 'The barn stood through the storm!',
    'land/café.txt': Buffer.from('café au lait', 'latin1'),
    [MARKUP_PATH]: MARKUP_TERMS.join(' '),
    [`${MARKUP_DIRECTORY}/tokenizer.json`]: '{}',
    [`${MARKUP_NAME}.lesson.md`]: '# $(bug) <b>title\n\n$(zap) summary',
  },
});

test.beforeEach(async ({ editor }) => {
  await editor.openFile('sea/log.txt');
  await editor.runCommand('Lexiscope: Explore Workspace');
  await editor.webview.getByRole('button', { name: '7 documents, 1 left out' }).waitFor();
});

const waitForElement = (editor, selector: string) => editor.webview.locator(selector).first().waitFor();

/** Waits for `selector`, then runs axe on the whole panel. Polls, because contrast is too low during a fade-in. */
async function expectAccessible(editor, selector: string) {
  await waitForElement(editor, selector);
  await expect.poll(() => findAccessibilityViolations(editor), { message: selector, timeout: 10_000 }).toEqual([]);
}

async function auditView(editor, buttonName: string | RegExp, selector: string) {
  await editor.clickButton(buttonName);
  await expectAccessible(editor, selector);
}

async function auditTokenViews(editor) {
  await editor.selectTab('Tokens');
  await getTokens(editor.webview).nth(1).click();
  await editor.clickButton('Ids, and back to text');
  await waitForElement(editor, '.decoded');
  await auditView(editor, 'Why this number?', '.score-breakdown');
  await editor.clickButton('Ids, and back to text');
  await editor.clickButton('Decode');
  await editor.submitText('Ids to decode', '1 2 3');
  await waitForElement(editor, '.decoded-text');
  await auditView(editor, 'Why does mine differ?', '.recipe-diff li');
  await editor.clickButton('Compare');
  await editor.clickButton('This text');
  await editor.webview.getByRole('region', { name: 'The tokens, aligned' }).waitFor();
  await auditView(editor, 'Nearest words', '.word-embedding:not([aria-busy="true"])');
  await editor.clickButton('Nearest words');
  await auditView(editor, 'Each file', 'role=gridcell');
  await auditView(editor, 'Train', '.pairs');
  await editor.clickButton('Encode');
}

async function auditVocabularyViews(editor) {
  await editor.selectTab('Vocabulary');
  await auditView(editor, /^\d+ labels$/, '.compact-table [role="gridcell"]');
  await editor.clickButton('Steps');
  await editor.selectOption('Stop words', 'English');
  await editor.submitText('Most terms', 'many');
  await expectAccessible(editor, 'role=alert');
  await editor.submitText('Most terms', '');
  await editor.clickButton('Steps');
  await editor.clickButton(/gained/);
  await auditView(editor, 'What each stage drops', '.stages');
  await editor.submitText('Filter terms', 'the');
  await expectAccessible(editor, '[role="tabpanel"] [role="status"]:has-text("Dropped")');
  await editor.submitText('Filter terms', '');
  await editor.clickButton(/gained/);
  await editor.clickButton('Undo');
}

async function auditMatrixViews(editor) {
  await editor.selectTab('One-hot');
  await editor.clickButton(/left out$/);
  await waitForElement(editor, '.skipped-input-list');
  await expectAccessible(editor, '.row-heading');
  await editor.clickButton(/left out$/);
  await editor.selectTab('Documents');
  await auditView(editor, 'Top terms', '.term-button');
  await auditView(editor, 'Heatmap', '.row-heading');
  await editor.webview.getByText('Zoom out').click();
  await expectAccessible(editor, 'canvas[role="img"]');
  await editor.clickButton('Clear the selection');
}

async function auditExploreViews(editor) {
  await editor.selectTab('Explore');
  await auditView(editor, 'Overview', 'canvas[width]');
  await editor.clickButton('Concordance');
  await editor.submitText('Word or phrase', 'storm');
  await auditView(editor, 'Lines', '.line');
  await auditView(editor, 'Spread', 'role=gridcell');
  await auditView(editor, 'Neighbours', '[aria-label="Neighbours"] [role="gridcell"]');
  await editor.clickButton('Similar');
  await auditView(editor, 'Nearest', '.document');
  await auditView(editor, 'Near copies', '.pair');
  await auditView(editor, 'Compare', '[role="gridcell"] .link');
  await auditView(editor, 'Map', '.axis-terms');
}

test.for(Object.keys(THEMES))('no view has a WCAG 2.1 AA violation in the %s theme', async (theme, { editor }) => {
  await editor.selectTheme(theme);
  for (const auditViews of [auditTokenViews, auditVocabularyViews, auditMatrixViews, auditExploreViews])
    await auditViews(editor);
});

describe('keyboard navigation', () => {
  async function pressKeys(editor, ...keys: string[]) {
    for (const key of keys) await editor.page.keyboard.press(key);
  }

  /** Presses Tab until `target` has the focus. */
  async function focusWithTabKey(editor, target) {
    const hasFocus = () => target.evaluate((element) => element.matches(':focus'));
    for (let stopCount = 0; stopCount < MAX_TAB_STOP_COUNT && !(await hasFocus()); stopCount++)
      await pressKeys(editor, 'Tab');
    await expect.poll(hasFocus).toBe(true);
  }

  async function switchTabWithKey(panel, key: string, expectedTitle: string) {
    const selectedTab = panel.getByRole('tab', { selected: true });
    await selectedTab.press(key);
    await expectText(selectedTab.and(panel.locator(':focus'))).toBe(expectedTitle);
  }

  test('arrow keys, Home and End move through the tabs and the tokens', async ({ editor, panel }) => {
    await editor.selectTab('Explore');
    await switchTabWithKey(panel, 'ArrowRight', 'Tokens');
    await switchTabWithKey(panel, 'End', 'Explore');
    await switchTabWithKey(panel, 'Home', 'Tokens');
    await focusWithTabKey(editor, panel.getByRole('listbox', { name: /^Tokens/ }));
    const selectedTerm = getTokens(panel).and(panel.locator('[aria-selected="true"]')).locator('.term');
    for (const [key, expectedTerm] of [
      ['Home', 'the'],
      ['ArrowRight', 'storm'],
      ['ArrowRight', 'broke'],
      ['End', 'storm'],
      ['ArrowLeft', 'long'],
    ]) {
      await pressKeys(editor, key);
      await expectText(selectedTerm).toBe(expectedTerm);
    }
    await focusWithTabKey(editor, panel.getByRole('button', { name: 'Why this number?' }));
    await pressKeys(editor, 'Enter');
    await expectText(panel.locator('.score-breakdown')).toContain('is a long storm');
  });

  test('Enter sorts a table column and inspects a row', async ({ editor, panel }) => {
    await editor.selectTab('Tokens');
    await switchTabWithKey(panel, 'ArrowRight', 'Vocabulary');
    await focusWithTabKey(editor, panel.getByRole('columnheader').getByRole('button', { name: 'Count' }));
    await pressKeys(editor, 'Enter');
    await expectText(panel.locator('[aria-sort="descending"]')).toBe('Count');
    await panel.getByRole('grid', { name: 'Vocabulary' }).press('Home');
    await expectText(panel.locator('.row.cursor .term')).toBe('storm');
    await pressKeys(editor, 'Enter');
    await expectText(panel.locator('.inspection-title .chip')).toBe('storm');
  });

  test('arrow keys move the matrix cursor, and the live region describes the cell', async ({ editor, panel }) => {
    await editor.selectTab('Vocabulary');
    await switchTabWithKey(panel, 'ArrowRight', 'One-hot');
    await focusWithTabKey(editor, panel.getByRole('application', { name: /^One-hot matrix/ }));
    await pressKeys(editor, 'Control+Home', 'ArrowDown', 'ArrowRight');
    await expectText(getCellStatus(panel)).toBe('Row 1, storm. Column 1, a. Value 0.');
    await pressKeys(editor, 'Shift+Tab', 'Enter');
    await expectText(getCellStatus(panel)).toBe('Row 1, storm. Column 19, storm. Value 1.');
  });

  test('Space operates a segmented control, and Enter a dropdown', async ({ editor, panel }) => {
    await editor.clickButton('Heatmap');
    await editor.selectTab('One-hot');
    await switchTabWithKey(panel, 'ArrowRight', 'Documents');
    await focusWithTabKey(editor, panel.getByRole('button', { name: 'Top terms' }));
    await pressKeys(editor, 'Space');
    const document = panel.locator('.document', { hasText: 'land/copy.txt' });
    await document.waitFor();
    await focusWithTabKey(editor, panel.getByRole('combobox', { name: 'Weight' }));
    await pressKeys(editor, 'Enter', 'Home', 'Enter');
    // The first option is the binary weight.
    await expectText(document).toBe('land/copy.txt 6 tokens barn 1 stood 1 storm 1 the 1 through 1');
  });
});

describe('markup in terms and file names', () => {
  test('the panel and the hover render it as plain text', async ({ editor, panel }) => {
    await editor.selectOption('Recipe', 'whitespace');
    await editor.clickButton(`Open ${MARKUP_PATH}`);
    await editor.selectTab('Tokens');
    await expectText(getTokens(panel).locator('.term')).toBe(MARKUP_TERMS.join(' ').replace('Window)', 'Window…'));
    await getTokens(panel).nth(2).click();
    await expectText(panel.getByRole('complementary', { name: 'Inspector' })).toContain(MARKUP_PATH);
    await editor.selectTab('Vocabulary');
    await editor.clickButton(/^\d+ labels$/);
    await panel.getByRole('gridcell', { name: MARKUP_DIRECTORY }).waitFor();
    await expectCount(panel.locator('#app :is(a, b, i, img, .codicon)')).toBe(0);

    await editor.runCommand('View: Focus First Editor Group');
    await editor.page.locator('.monaco-editor.focused').waitFor();
    await editor.page.keyboard.press('Home');
    for (const _ of `${MARKUP_TERMS[0]} ${COMMAND_LINK} $`) await editor.page.keyboard.press('ArrowRight');
    const hoverText = await editor.getHoverText();
    for (const expected of ['$(bug) index', MARKUP_NAME]) expect(hoverText).toContain(expected);
    expect(await editor.page.locator('.monaco-hover .hover-row :is(a, b, i, img)').count()).toBe(0);
  });

  test('quick picks and notifications render it as plain text', async ({ editor, panel }) => {
    const { page } = editor;
    const quickPickList = page.locator('.quick-input-list');
    await editor.selectTab('Explore');
    await editor.clickButton('Compare');
    await panel.getByTitle('Choose group A').click();
    await expectText(quickPickList).toContain(MARKUP_PATH);
    await page.getByPlaceholder(/^Choose a group/).press('Escape');

    await editor.runCommand('Lexiscope: Choose Model Tokenizer');
    await page.getByPlaceholder(/type a checkpoint/).fill('A1');
    await expectText(quickPickList).toContain(`${MARKUP_DIRECTORY}/tokenizer.json`);
    await page.getByPlaceholder(/type a checkpoint/).press('Escape');

    await editor.runCommand('Lexiscope: Open Lesson');
    for (const expected of ['$(bug) <b>title', MARKUP_NAME, '$(zap) summary'])
      await expectText(quickPickList).toContain(expected);
    await editor.getQuickPickItem('$(bug) <b>title').click();
    const message = page.locator('.notification-list-item-message', { hasText: '.lesson.md' });
    expect((await message.innerText()).replaceAll('\u200b', '')).toContain(MARKUP_NAME);
    expect(await message.locator('a, b, .codicon').count()).toBe(0);
  });
});
