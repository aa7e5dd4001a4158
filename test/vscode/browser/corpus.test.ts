import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { createEditorTest, expectText, exploreCorpus, getText } from './fixtures.ts';

const test = createEditorTest({
  files: {
    'sea/boats.txt': 'boats sail',
    'sea/gulls.txt': 'gulls cry',
    'land/café.txt': Buffer.from('café au lait', 'latin1'),
    '.gitignore': '*.log',
    'noise.log': 'noise',
    'node_modules/x.txt': 'noise',
    'reviews.csv': 'Reviews\r\nid;Review;Label\r\n1;"A ""fine"" kite";good\r\n2;The string snapped;bad\r\n',
  },
});

const getDocuments = (panel) => panel.locator('.document');
const getDocumentLinks = (panel) => getDocuments(panel).locator('.link');

/** Rewrites `path` until the panel lists `expectedPaths`: VS Code has no event for the start of its file watcher. */
async function writeUntilIndexed(editor, path: string, content: string, expectedPaths: string[]) {
  const writeAndListDocuments = () => {
    writeFileSync(join(editor.directory, path), content);
    return getText(getDocumentLinks(editor.webview));
  };
  // The interval exceeds the watcher's debounce delay.
  await expect.poll(writeAndListDocuments, { interval: 500 }).toBe(expectedPaths.join(' '));
}

async function exploreReviewsTable(editor) {
  await editor.page.getByRole('treeitem', { name: 'reviews.csv' }).click({ button: 'right' });
  // A context menu ignores mouse clicks for its first 100 ms, but not the keyboard.
  const menuItem = editor.page.getByRole('menuitem', { name: 'Explore with Lexiscope' });
  await menuItem.hover();
  await menuItem.press('Enter');
  await expectText(getDocuments(editor.webview)).toMatch(
    /reviews\.csv:3 good · 3 tokens.*reviews\.csv:4 bad · 3 tokens/,
  );
}

test('skipped files are listed with their reasons, and one can be decoded with another encoding', async ({
  editor,
  panel,
}) => {
  await exploreCorpus(editor, 'Workspace', 3);
  await editor.clickButton(/^3 documents, 1 left out/);
  await expectText(panel.locator('.skipped-input-list')).toMatch(
    /land\/café\.txt .*utf-8.*node_modules\/ .*search\.exclude.*noise\.log .*\.gitignore/i,
  );
  await editor.clickButton('Read as windows-1252');
  await expectText(getDocuments(panel).first()).toBe('land/café.txt 3 tokens au 0.58 café 0.58 lait 0.58');
});

test('the corpus tracks created, renamed and deleted files', async ({ editor, panel }) => {
  await exploreCorpus(editor, 'Workspace', 3);
  await writeUntilIndexed(editor, 'sea/tide.txt', 'tide turns', [
    'reviews.csv',
    'sea/boats.txt',
    'sea/gulls.txt',
    'sea/tide.txt',
  ]);
  renameSync(join(editor.directory, 'sea/tide.txt'), join(editor.directory, 'land/tide.txt'));
  rmSync(join(editor.directory, 'sea/gulls.txt'));
  await expectText(getDocumentLinks(panel)).toBe('land/tide.txt reviews.csv sea/boats.txt');
});

test('the corpus tracks an unsaved edit and its revert', async ({ editor, panel }) => {
  await editor.openFile('sea/boats.txt');
  await exploreCorpus(editor, 'Workspace', 3);
  const editedDocument = getDocuments(panel).filter({ hasText: 'sea/boats.txt' });
  await editor.openFile('sea/boats.txt');
  await editor.page.keyboard.type('unsaved ');
  await expectText(editedDocument).toBe('sea/boats.txt 3 tokens boats 0.58 sail 0.58 unsaved 0.58');
  await editor.runCommand('File: Revert File');
  await expectText(editedDocument).toBe('sea/boats.txt 2 tokens boats 0.71 sail 0.71');
});

test('a CSV file selected in the Explorer yields one document per row, linked to its source range', async ({
  editor,
}) => {
  await exploreReviewsTable(editor);
  await editor.clickButton('Open reviews.csv:4');
  await editor.page
    .locator('.statusbar')
    .getByText(/^Ln 4, Col 3\b/)
    .waitFor();
});

test('with the saved lexiscope.json, the CLI outputs the matrix that the panel exports', async ({ editor, panel }) => {
  await exploreReviewsTable(editor);
  await editor.selectOption('Weight', 'Count');
  await expectText(getDocuments(panel).first()).toBe('reviews.csv:3 good · 3 tokens a 1 fine 1 kite 1');
  await editor.clickButton(/^2 documents/);
  await editor.clickButton('Save lexiscope.json');
  await editor.getNotification('Saved lexiscope.json').waitFor();
  await editor.clickButton('Export…');
  await editor.getQuickPickItem('JSON').click();
  await editor.acceptSaveDialog('count.json');
  const expected = runCli(editor.directory, ['matrix', '--json']).parseJson();
  await expect.poll(() => JSON.parse(readFileSync(join(editor.directory, 'count.json'), 'utf8'))).toEqual(expected);
});

test('a change to lexiscope.json is applied, and an invalid value is reported by its key', async ({ editor }) => {
  const formatConfig = (corpus) => JSON.stringify({ version: 1, corpus });
  await exploreCorpus(editor, 'Workspace', 3);
  await writeUntilIndexed(editor, 'lexiscope.json', formatConfig({ include: ['*.txt'], exclude: ['gulls.txt'] }), [
    'sea/boats.txt',
  ]);
  writeFileSync(join(editor.directory, 'lexiscope.json'), formatConfig({ unit: 'page' }));
  await editor.getNotification('corpus.unit').waitFor();
});
