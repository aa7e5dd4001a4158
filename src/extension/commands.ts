import * as vscode from 'vscode';
import { registerTokenHover } from './editor/hover.ts';
import { getEditorColumn } from './editor/navigation.ts';
import { registerStatusBarItem } from './editor/status-bar.ts';
import { registerInlayHints, registerSelectionDecorations, registerTokenColours } from './editor/token-decorations.ts';
import type { CommandContext, Feature } from './feature.ts';
import { watchRecipeSettings } from './settings.ts';

function encodeSelection(context: CommandContext): void {
  const { store, editorTracker } = context.showPanel();
  store.update({ tab: 'tokens', vocabularyScope: 'text' });
  editorTracker.inspectEditor('selection');
}

/** Inspects a whole file. Context menus pass the clicked file's URI as `clickedUri`; that file need not be open. */
async function encodeFile(context: CommandContext, clickedUri?: unknown): Promise<void> {
  const uri =
    clickedUri instanceof vscode.Uri &&
    clickedUri.toString() !== vscode.window.activeTextEditor?.document.uri.toString()
      ? clickedUri
      : undefined;
  let editor: vscode.TextEditor | undefined;
  let openError: unknown;
  try {
    if (uri)
      editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(uri), getEditorColumn());
  } catch (error) {
    openError = error;
  }
  const { store, editorTracker } = context.showPanel();
  store.update({ tab: 'tokens', vocabularyScope: 'text' });
  editorTracker.inspectEditor('file', editor);
  if (uri && openError) editorTracker.showOpenError(uri, openError);
}

function exploreOpenDocuments(context: CommandContext): void {
  const { store, editorTracker } = context.showPanel();
  store.update({
    tab: 'documents',
    vocabularyScope: 'corpus',
    corpus: { from: 'open', unit: 'file' },
    documentsView: 'top-terms',
  });
  editorTracker.inspectEditor('file');
}

export const TOKENIZATION_FEATURE: Feature = {
  commands: { encodeSelection, encodeFile, exploreOpenDocuments, showPanel: (context) => void context.showPanel() },
  panelContributions: [
    registerTokenHover,
    registerTokenColours,
    registerSelectionDecorations,
    registerInlayHints,
    registerStatusBarItem,
    watchRecipeSettings,
  ],
};
