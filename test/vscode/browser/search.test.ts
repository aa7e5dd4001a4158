import { expect } from 'vitest';
import { createEditorTest, expectText, getDataRows, saveFile } from './fixtures.ts';
import { openExploreTab, TWO_GROUP_CORPUS } from './two-group-corpus.ts';

const test = createEditorTest({ files: TWO_GROUP_CORPUS });

test('the inspector opens the concordance, which matches phrases and exports CSV', async ({ editor, panel }) => {
  await openExploreTab(editor);
  await editor.selectTab('Vocabulary');
  await panel.getByRole('textbox', { name: 'Filter terms' }).fill('storm');
  await getDataRows(panel).getByText('storm', { exact: true }).click();
  await editor.clickButton('Show 5 occurrences in the corpus');
  const matches = panel.getByRole('tabpanel').locator('mark');
  await expectText(matches).toBe('storm storm storm storm storm');
  await editor.clickButton('Clear the selection');
  await editor.submitText('Word or phrase', 'A storm');
  await expectText(matches).toBe('A storm a storm');
  const csv = await saveFile(editor, 'Save the table as CSV', 'concordance.csv');
  expect(String(csv).split(/\r?\n/)).toEqual([
    '\ufeff"document","line","column","left","match","right"',
    '"sea/log.txt",2,1,"The storm broke at noon.',
    '","A storm"," at sea is a long storm."',
    '"sea/tide.txt",1,23,"The tide turns before ","a storm"," at sea."',
    '',
  ]);
});

test('similarity search ranks documents against the active file or a query', async ({ editor, panel }) => {
  await openExploreTab(editor, 'land/farm.txt');
  await editor.clickButton('Similar');
  const documentLinks = panel.locator('.document .link');
  await expectText(documentLinks).toBe('land/farm-again.txt sea/log.txt sea/tide.txt');
  await panel.getByRole('textbox', { name: 'Query' }).fill('tide');
  await expectText(documentLinks).toBe('sea/tide.txt');
});

test('a near-duplicate pair opens in the diff editor', async ({ editor, panel }) => {
  await openExploreTab(editor);
  await editor.clickButton('Similar');
  await editor.clickButton('Near copies');
  await editor.selectOption('How close a near copy is', 'Cosine ≥ 0.7');
  await expectText(getDataRows(panel)).toBe('land/farm.txt land/farm-again.txt 0.7808');
  await getDataRows(panel).getByRole('gridcell').last().click();
  await editor.page.locator('.monaco-diff-editor').waitFor();
});
