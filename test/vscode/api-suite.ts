// Runs in the extension host, and accesses Lexiscope only through VS Code's public API.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { waitUntil } from './wait-until.ts';

const { executeCommand } = vscode.commands;
const SHOW_OPTIONS = { preview: false, viewColumn: vscode.ViewColumn.One };

const openFile = (name: string) =>
  vscode.window.showTextDocument(vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name), SHOW_OPTIONS);
const openUntitledFile = async (content: string) =>
  vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }), SHOW_OPTIONS);
const getTabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const closeTab = (title: string) => vscode.window.tabGroups.close(getTabs().filter(({ label }) => label === title));

async function getHoverText({ uri }: vscode.TextDocument, line: number, character: number) {
  const hovers = await executeCommand('vscode.executeHoverProvider', uri, new vscode.Position(line, character));
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
}

const waitForHover = (document: vscode.TextDocument, line: number, character: number, expected: RegExp) =>
  waitUntil(`the hover at ${line}:${character}`, async () => {
    assert.match(await getHoverText(document, line, character), expected);
    return true;
  });

/** Overrides a `lexiscope.*` setting until the result is disposed of. */
async function overrideSetting(name: string, value: unknown) {
  const settings = vscode.workspace.getConfiguration('lexiscope');
  await settings.update(name, value);
  return { [Symbol.asyncDispose]: () => settings.update(name, undefined) };
}

const TESTS = {
  async 'hovers are limited to the selected ranges, and are unregistered when the panel closes'() {
    const editor = await openFile('kite.txt');
    const { document } = editor;
    editor.selections = [new vscode.Selection(1, 13, 1, 17), new vscode.Selection(0, 4, 0, 12)];
    await executeCommand('lexiscope.encodeSelection');
    await waitForHover(document, 1, 14, /wind.*index 2 in the selection’s vocabulary of 3/);
    assert.equal(await getHoverText(document, 0, 20), '');
    await closeTab('Lexiscope');
    await waitForHover(document, 1, 14, /^$/);
  },

  async 'the inspected range tracks the selection, and shifts with edits'() {
    const editor = await openUntitledFile('one two three');
    editor.selection = new vscode.Selection(0, 0, 0, 3);
    await executeCommand('lexiscope.encodeSelection');
    await waitForHover(editor.document, 0, 1, /vocabulary of 1/);
    editor.selection = new vscode.Selection(0, 4, 0, 13);
    await waitForHover(editor.document, 0, 5, /two.*index 1 .* of 2/);
    editor.selection = new vscode.Selection(0, 0, 0, 0);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '🌱🌱\n'));
    await waitForHover(editor.document, 1, 9, /three.*index 0 .* of 2/);
  },

  async 'a single open file is segmented into paragraph documents'() {
    const { document } = await openFile('kite.txt');
    await executeCommand('lexiscope.encodeFile');
    await waitForHover(document, 3, 4, /kite\.txt:4.*1 of 2 documents/);
  },

  async 'the corpus includes background tabs, untitled files and notebook cells until they close'() {
    await openFile('bread.txt');
    const cells = ['evening tea', 'x = 1'].map(
      (text) => new vscode.NotebookCellData(vscode.NotebookCellKind.Code, text, 'python'),
    );
    await vscode.window.showNotebookDocument(
      await vscode.workspace.openNotebookDocument('jupyter-notebook', new vscode.NotebookData(cells)),
      { preview: false },
    );
    await openUntitledFile('good evening');
    const { document } = await openFile('kite.txt');
    await executeCommand('lexiscope.exploreOpenDocuments');
    await waitForHover(document, 3, 4, /corpus’s vocabulary.*4 of 5 documents/s);
    await closeTab('bread.txt');
    await waitForHover(document, 3, 4, /3 of 4 documents/);
  },

  async 'hover positions remain correct after the line endings change'() {
    const editor = await openUntitledFile('a\nb\nc\nd\n🌱 e f');
    await executeCommand('lexiscope.encodeFile');
    await waitForHover(editor.document, 4, 5, /` f `/);
    await editor.edit((edit) => edit.setEndOfLine(vscode.EndOfLine.CRLF));
    await editor.edit((edit) => [0, 1].map((line) => edit.insert(new vscode.Position(line, 0), 'x\nz ')));
    await waitForHover(editor.document, 6, 5, /` f `.* of 8/);
  },

  async 'the preset setting selects the recipe, and inlay hints show the token ids'() {
    await using _preset = await overrideSetting('preset', 'whitespace');
    await using _inlayHints = await overrideSetting('inlayHints', true);
    const { document } = await openUntitledFile('to be or `x` to');
    await executeCommand('lexiscope.encodeFile');
    await waitForHover(document, 0, 10, /^`` `x` ``/);
    const hints = await executeCommand('vscode.executeInlayHintProvider', document.uri, new vscode.Range(0, 0, 0, 15));
    assert.deepEqual(
      hints.map(({ label }) => label),
      ['1', '2', '3', '4', '1'],
    );
  },
};

const closeAllEditors = () =>
  waitUntil('all editors to close', async () => {
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
    return getTabs().length === 0;
  });

async function runTests() {
  let failureCount = 0;
  for (const [title, runTest] of Object.entries(TESTS)) {
    await closeAllEditors();
    try {
      await runTest();
      console.log(`ok ${title}`);
    } catch (error) {
      failureCount++;
      console.log(`FAILED ${title}\n${error.stack}`);
    }
  }
  console.log(`api: ${Object.keys(TESTS).length - failureCount} passed, ${failureCount} failed`);
  if (failureCount > 0) throw new Error(`${failureCount} API tests failed.`);
}

// VS Code calls the export named `run`.
export { runTests as run };
