import * as vscode from 'vscode';
import type { SourceRange } from '../../queries/selection.ts';
import type { FeatureContext } from '../feature.ts';
import { getSourceId } from './documents.ts';

/** Returns a view column in which an editor does not cover the panel. */
export function getEditorColumn(): vscode.ViewColumn {
  const isPanelTab = (tab?: vscode.Tab) =>
    tab?.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith('lexiscope.panel');
  return (
    vscode.window.tabGroups.all.find(({ activeTab }) => !isPanelTab(activeTab))?.viewColumn ?? vscode.ViewColumn.Beside
  );
}

/**
 * Scrolls `sourceRange` into view. Leaves the editor's selection unchanged, because it may be the inspection target.
 */
export async function revealSourceRange(
  { worker }: FeatureContext,
  sourceRange: SourceRange,
): Promise<{ editor: vscode.TextEditor; range: vscode.Range } | undefined> {
  const location = await worker.runQuery('getEditorRange', sourceRange);
  if (!location) return undefined;
  const { start, end, cellIndex } = location;
  const range = new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
  const uri = vscode.Uri.parse(sourceRange.sourceId);
  const id = cellIndex === undefined ? sourceRange.sourceId : await revealNotebookCell(uri, cellIndex);
  const editor =
    vscode.window.visibleTextEditors.find(({ document }) => getSourceId(document) === id) ??
    (await vscode.window.showTextDocument(vscode.Uri.parse(id), {
      viewColumn: getEditorColumn(),
      preserveFocus: true,
      preview: true,
    }));
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  return { editor, range };
}

/** Reveals `sourceRange`, focuses its editor and selects it. */
export async function goToRange(panel: FeatureContext, sourceRange: SourceRange): Promise<void> {
  const revealed = await revealSourceRange(panel, sourceRange);
  if (revealed)
    await vscode.window.showTextDocument(revealed.editor.document, {
      viewColumn: revealed.editor.viewColumn,
      selection: revealed.range,
    });
}

/** Reveals a notebook cell, and returns the source id of its document. */
async function revealNotebookCell(uri: vscode.Uri, cellIndex: number): Promise<string> {
  const notebook = await vscode.workspace.openNotebookDocument(uri);
  const selections = [new vscode.NotebookRange(cellIndex, cellIndex + 1)];
  const editor = await vscode.window.showNotebookDocument(notebook, {
    viewColumn: getEditorColumn(),
    preserveFocus: true,
    preview: true,
    selections,
  });
  editor.revealRange(selections[0]);
  return getSourceId(notebook.cellAt(cellIndex).document);
}
