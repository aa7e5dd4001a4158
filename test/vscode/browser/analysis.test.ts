import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createEditorTest, expectCount, expectText, getDataRows, saveFile } from './fixtures.ts';
import { openExploreTab, TWO_GROUP_CORPUS } from './two-group-corpus.ts';

const test = createEditorTest({ files: TWO_GROUP_CORPUS });

test('an unsaved deletion of one occurrence decrements the counts in every view', async ({ editor, panel }) => {
  await openExploreTab(editor);
  const view = panel.getByRole('tabpanel');
  await expectText(view).toContain('documents 4 tokens 41 ');
  await editor.clickButton('Compare');
  await panel.getByTitle('Choose group A').click();
  await editor.getQuickPickItem('sea').click();
  await expectText(view).toContain('A sea 21 tokens in 2 documents B the rest 20 tokens in 2 documents');
  const stormRow = getDataRows(panel).filter({ has: panel.getByText('storm', { exact: true }) });
  await expectText(stormRow).toBe('storm 4 1 2.0 +1.93 2/1');

  await stormRow.getByText('storm').click();
  const searchSummary = view.getByRole('status');
  await expectText(searchSummary).toBe('5 occurrences of “storm” in 3 of 4 documents.');
  await panel.locator('.line', { hasText: 'tide.txt' }).click();
  await editor.waitForStatusBarText('Ln 1, Col 30 (5 selected)');
  await editor.page.locator('.monaco-editor.focused[data-uri$="tide.txt"]').waitFor();
  await editor.page.keyboard.press('Delete');

  await expectText(searchSummary).toBe('4 occurrences of “storm” in 2 of 4 documents.');
  await expectText(view.locator('mark')).toBe('storm storm storm storm');
  await panel
    .getByRole('status')
    .filter({ hasText: /\b40 tokens/ })
    .waitFor();
  await editor.clickButton('Spread');
  await expectText(getDataRows(panel)).toBe('sea 3 1500.0 land 1 500.0 sea/log.txt 3 2307.7 land/farm.txt 1 1000.0');
  await editor.clickButton('Neighbours');
  await expectText(view).toContain('(4 + in all)');
  await editor.clickButton('Compare');
  await expectText(view).toContain('A sea 20 tokens in 2 documents B the rest 20 tokens in 2 documents');
  await expectText(stormRow).toBe('storm 3 1 1.2 +1.58 1/1');
  await editor.clickButton('Overview');
  await expectText(view).toContain('documents 4 tokens 40 ');
  await editor.selectTab('Vocabulary');
  await panel.getByRole('textbox', { name: 'Filter terms' }).fill('storm');
  await expectText(getDataRows(panel)).toBe('13 storm 4 2 0.9163');
  expect(readFileSync(join(editor.directory, 'sea/tide.txt'), 'utf8')).toBe(TWO_GROUP_CORPUS['sea/tide.txt']);
});

test('the document map opens a document by keyboard, and exports a PNG', async ({ editor, panel }) => {
  await openExploreTab(editor);
  await editor.clickButton('Map');
  await panel.locator('.axis-terms').waitFor();
  const map = panel.getByRole('application').and(panel.locator('canvas[width]'));
  await map.press('End');
  await expectText(panel.locator('.chart .screen-reader-only')).toBe('sea/tide.txt sea');
  await map.press('Enter');
  await editor.page.locator('.tab.active', { hasText: 'tide.txt' }).waitFor();
  const image = await saveFile(editor, /^Save as PNG/, 'map.png');
  expect(String(image.subarray(1, 4))).toBe('PNG');
  // A blank canvas compresses to fewer bytes.
  expect(image.length).toBeGreaterThan(10_000);
});

test('keyword shading replaces the token decorations', async ({ editor, panel }) => {
  await openExploreTab(editor, 'sea/log.txt');
  await expectCount(editor.decorations).toBe(13);
  await panel.getByText('Shade keywords in the editor').click();
  // Every token except "The", which occurs in all documents.
  await expectCount(editor.decorations).toBe(12);
});
