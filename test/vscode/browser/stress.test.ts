import { readdirSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { createEditorTest, encodeFile, expectCount } from './fixtures.ts';

const test = createEditorTest();
const LONG_LINE = 'kite sea, '.repeat(2e6);

describe.for([
  ['500,000 pairs of combining marks', `1${'\u0301\u0323'.repeat(5e5)}`, '1 token · 1 term'],
  ['a token of 5,000,000 characters', `${'a'.repeat(5e6)} b`, '2 tokens · 2 terms'],
  ['a line of 20,000,000 characters', LONG_LINE, '4,000,000 tokens · 2 terms'],
])('%s', ([, text, expectedSummary]) => {
  test.override({ files: { 'input.txt': text } });

  test('the file is tokenized and decorated', async ({ editor }) => {
    await encodeFile(editor, 'input.txt');
    await editor.webview
      .getByRole('status')
      .filter({ hasText: `: ${expectedSummary} ·` })
      .waitFor();
    await editor.decorations.first().waitFor({ state: 'attached' });
  });
});

describe('export', () => {
  test.override({ files: { 'input.txt': LONG_LINE } });

  test('closing the panel cancels it, and removes the worker, the decorations and the temporary file', async ({
    editor,
  }) => {
    await encodeFile(editor, 'input.txt');
    await editor.selectTab('One-hot');
    const [workerProcessId] = editor.findWorkerProcessIds();
    await editor.clickButton(/^Export/);
    await editor.getQuickPickItem('CSV').click();
    await editor.acceptSaveDialog('one-hot.csv');
    const countTempFiles = () => readdirSync(editor.directory).filter((name) => name.startsWith('.')).length;
    await expect.poll(countTempFiles, { interval: 10 }).toBe(1);
    // SIGSTOP prevents the export from completing before the panel closes.
    process.kill(workerProcessId, 'SIGSTOP');
    await editor.getEditorTab('Lexiscope').click({ button: 'middle' });
    await editor.getNotification(/export.*(stopped|cancel)/i).waitFor();
    expect(readdirSync(editor.directory)).toEqual(['input.txt']);
    await expect.poll(() => editor.findWorkerProcessIds()).toEqual([]);
    await expectCount(editor.decorations).toBe(0);
  });
});

test('a killed worker is reported, and Retry restarts it', async ({ editor, panel }) => {
  await encodeFile(editor, 'kite.txt');
  await editor.selectTab('One-hot');
  const matrixShape = panel.getByText(/\b37 × 23\b/);
  await matrixShape.waitFor();
  const workerProcessIds = editor.findWorkerProcessIds();
  expect(workerProcessIds).toHaveLength(1);
  process.kill(workerProcessIds[0], 'SIGKILL');
  await panel
    .getByRole('status')
    .filter({ hasText: /worker/i })
    .getByRole('button', { name: 'Retry' })
    .click();
  await matrixShape.waitFor();
});
