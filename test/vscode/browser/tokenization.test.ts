import { describe, expect } from 'vitest';
import {
  createEditorTest,
  encodeFile,
  expectCount,
  expectText,
  getCellStatus,
  getDataRows,
  getTokens,
} from './fixtures.ts';

// Runs in Restricted Mode, with a remote extension host.
const test = createEditorTest({
  enableWorkspaceTrust: true,
  settings: { 'security.workspace.trust.startupPrompt': 'never' },
});

const SECOND_LINE_TOKENS = 'a 0 kite 2 needs 3 wind 5 as 1 a 0 sail 4 needs 3 wind 5';

async function selectLine(editor, line: number) {
  await editor.openFile('kite.txt', line, 1);
  await editor.page.keyboard.press('Shift+End');
}

async function encodeSecondLine(editor) {
  await selectLine(editor, 2);
  await editor.runCommand('Lexiscope: Encode Selection');
  await expectText(getTokens(editor.webview)).toBe(SECOND_LINE_TOKENS);
}

test('Encode Selection reports an empty selection, then tokenizes the next selection', async ({ editor, panel }) => {
  await editor.waitForStatusBarText('Restricted Mode');
  await editor.openFile('kite.txt', 2, 1);
  await editor.runCommand('Lexiscope: Encode Selection');
  await expectText(panel.getByRole('tabpanel').getByRole('status')).toContain('kite.txt');
  await panel.getByRole('button', { name: 'Encode the whole file' }).waitFor();
  await selectLine(editor, 2);
  await expectText(getTokens(panel)).toBe(SECOND_LINE_TOKENS);
  await expectText(panel.getByRole('status').filter({ hasText: 'non-zero' })).toBe(
    'Selection: 9 tokens · 6 terms · 16.7% non-zero',
  );
  await panel.getByText('its paragraphs are the documents').waitFor();
  await editor.waitForStatusBarText('9 tokens · 6 terms');
  await expectCount(editor.decorations).toBe(9);
});

test('the editor hover, the tooltip and the inspector show the same TF-IDF score', async ({ editor, panel }) => {
  await encodeSecondLine(editor);
  await editor.openFile('kite.txt', 2, 15);
  const hoverText = await editor.getHoverText();
  expect(hoverText).toMatch(/wind index 5 in the selection’s vocabulary of 6\nCount: 2 in the selection/);
  expect(hoverText).toContain('[ 0 0 0 0 0 1 ]');
  expect(hoverText).toContain('IDF = ln((N + 1) / df) = ln((2 + 1) / 2) = 0.4055');
  const [, score] = /TF-IDF = .* = ([\d.]+)/.exec(hoverText);
  await editor.page.keyboard.press('Escape');
  await getTokens(panel).last().hover();
  await expectText(panel.getByRole('tooltip')).toContain(score);
  await getTokens(panel).last().click();
  await expectText(panel.getByRole('complementary', { name: 'Inspector' })).toContain(score);
});

test('the selected token is also selected in the vocabulary and the one-hot matrix', async ({ editor, panel }) => {
  await encodeSecondLine(editor);
  await getTokens(panel).last().click();
  await editor.selectTab('Vocabulary');
  await expectText(panel.getByRole('row', { selected: true })).toBe('5 wind 2');
  await editor.clickButton('Count');
  await panel.getByRole('textbox', { name: 'Filter terms' }).fill('s');
  await expectText(getDataRows(panel)).toBe('3 needs 2 1 as 1 4 sail 1');
  await editor.selectTab('One-hot');
  await expectText(panel.getByRole('tabpanel')).toMatch(/\b9 × 6 .* 83\.3% zeros · dense 216 B .* sparse 36 B/);
  await expectText(getCellStatus(panel)).toBe('Row 8, wind. Column 5, wind. Value 1.');
  await editor.clickButton('Batch');
  await panel.getByText(/\b1 × 9 × 6\b/).waitFor();
});

test('a pinned range ignores selection changes and tracks edits inside it', async ({ editor, panel }) => {
  await encodeSecondLine(editor);
  await panel.getByRole('checkbox', { name: 'Pin' }).click();
  await selectLine(editor, 1);
  await editor.openFile('kite.txt', 2, 3);
  await editor.page.keyboard.type('big ');
  await expectText(getTokens(panel)).toBe('a 0 big 2 kite 3 needs 4 wind 6 as 1 a 0 sail 5 needs 4 wind 6');
});

test('the panel restores its state after hiding and reloading, and closing it removes the decorations', async ({
  editor,
  panel,
}) => {
  await encodeFile(editor, 'kite.txt');
  await editor.selectOption('Recipe', 'whitespace');
  await editor.selectTab('Vocabulary');
  const summary = panel.getByText(/\d+ entries in /);
  const expectedSummary = '27 entries in this file’s vocabulary';
  await expectText(summary).toBe(expectedSummary);
  const frame = await editor.getPanelFrame();
  // A new editor in the panel's group hides the panel.
  await editor.getEditorTab('Lexiscope').click();
  await editor.runCommand('View: Unlock Editor Group');
  await editor.runCommand('File: New Untitled Text File');
  await expect.poll(() => frame.isDetached()).toBe(true);
  await editor.runCommand('View: Close Editor');
  await editor.getEditorTab('kite.txt').click();
  await expectText(summary).toBe(expectedSummary);
  await editor.reloadWindow();
  await expectText(summary).toBe(expectedSummary);
  await expectCount(editor.decorations).toBe(37);
  await editor.getEditorTab('Lexiscope').click({ button: 'middle' });
  await expectCount(editor.decorations).toBe(0);
});

describe('unusual input', () => {
  test.override({
    files: {
      'data.bin': Buffer.from([1, 0, 0, 2, 255, 0, 0, 0, 9]),
      'markup.txt': '<img/src=x> [a](command:workbench.action.closeWindow) www.example.com',
    },
  });

  test('Encode File rejects a binary file by name', async ({ editor, panel }) => {
    await editor.page.getByRole('treeitem', { name: 'data.bin' }).click();
    await editor.getEditorTab('data.bin').waitFor();
    await editor.runCommand('Lexiscope: Encode File');
    await expectText(panel.getByRole('tabpanel').getByRole('status')).toMatch(/data\.bin.*binary/);
  });

  test('HTML, Markdown links and URLs in tokens are rendered as plain text', async ({ editor, panel }) => {
    await encodeFile(editor, 'markup.txt');
    await editor.selectOption('Recipe', 'whitespace');
    await expectText(getTokens(panel)).toBe(
      '<img/src=x> 1 [a](command:workbench.action.closeWindow… 2 www.example.com 3',
    );
    for (const [column, term] of [
      [20, '[a](command:workbench.action.closeWindow)'],
      [60, 'www.example.com'],
    ]) {
      await editor.openFile('markup.txt', 1, column);
      expect(await editor.getHoverText()).toContain(`${term} index`);
      expect(await editor.page.locator('.monaco-hover .hover-row', { hasText: 'index' }).locator('a').count()).toBe(0);
    }
  });
});
