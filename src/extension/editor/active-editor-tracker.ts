import * as vscode from 'vscode';
import type { NoTextReason, PanelState } from '../../protocol/panel.ts';
import type { PanelStore } from '../panel-store.ts';
import type { DocumentSynchronizer } from './document-synchronizer.ts';
import {
  createSourceRange,
  describeOpenError,
  getDisplayPath,
  getDocumentName,
  getSelectedSpans,
  getSourceId,
  getTabUri,
  loadTabDocuments,
} from './documents.ts';

const NO_EDITOR_REASON: NoTextReason = {
  cause: 'no-editor',
  message: 'No text is open. Open a text file, and its tokens appear here.',
};

/** Excludes output channels and input boxes, which VS Code also reports as text editors. */
const isDocumentEditor = (editor?: vscode.TextEditor): editor is vscode.TextEditor =>
  editor !== undefined &&
  !['output', 'vscode-scm', 'comment', 'debug', 'chatSessionInput'].includes(editor.document.uri.scheme);

/** Sets `inspectionTarget` from the active editor and its selection, unless `isPinned` is set. */
export class ActiveEditorTracker implements vscode.Disposable {
  private lastEditor = vscode.window.activeTextEditor;
  /** Incremented on each target change or tab check. An asynchronous result with an older id is discarded. */
  private latestRequestId = 0;
  private readonly subscriptions: vscode.Disposable;
  private readonly store: PanelStore;
  private readonly documentSynchronizer: DocumentSynchronizer;

  constructor(store: PanelStore, documentSynchronizer: DocumentSynchronizer) {
    this.store = store;
    this.documentSynchronizer = documentSynchronizer;
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor((editor) => isDocumentEditor(editor) && this.trackEditor(editor)),
      vscode.window.onDidChangeTextEditorSelection((event) => this.handleSelectionChange(event)),
      vscode.window.tabGroups.onDidChangeTabs(() => this.checkActiveTab()),
    );
  }

  /** The active editor, else the last active one (the panel may have the focus), else any visible one. */
  get editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const lastVisibleEditor = visibleTextEditors.find(({ document }) => document === this.lastEditor?.document);
    return [activeTextEditor, lastVisibleEditor, ...visibleTextEditors].find(isDocumentEditor);
  }

  /** Clears `isPinned`, and inspects the selection or the whole file of `editor`, according to `scope`. */
  inspectEditor(scope: PanelState['scope'], editor = this.editor): void {
    this.store.update({ scope, isPinned: false, selection: undefined });
    if (editor) this.setInspectionTarget(editor);
    else this.clearInspectionTarget(NO_EDITOR_REASON);
    this.checkActiveTab();
  }

  syncWithActiveEditor(): void {
    if (this.editor) this.trackEditor(this.editor);
  }

  showOpenError(uri: vscode.Uri, error: unknown): void {
    const message = `${getDisplayPath(uri)} cannot be encoded: ${describeOpenError(error)}. Switch to a text file.`;
    this.clearInspectionTarget({ cause: 'not-text', message });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private trackEditor(editor: vscode.TextEditor): void {
    this.lastEditor = editor;
    const { isPinned, scope, inspectionTarget } = this.store.state;
    // A click collapses the selection. Keep the target, so that the click selects a token instead of clearing the
    // panel.
    const shouldKeepTarget = scope === 'selection' && inspectionTarget && getSelectedSpans(editor).length === 0;
    if (!isPinned && !shouldKeepTarget) this.setInspectionTarget(editor);
  }

  private setInspectionTarget(editor: vscode.TextEditor): void {
    const { document } = editor;
    const spans = this.store.state.scope === 'selection' ? getSelectedSpans(editor) : undefined;
    if (spans?.length === 0) {
      const message = `Nothing is selected in ${getDocumentName(document)}. Select some text, or encode the whole file.`;
      this.clearInspectionTarget({ cause: 'empty-selection', message });
      return;
    }
    this.latestRequestId++;
    this.documentSynchronizer.syncDocument(document);
    this.store.update({ inspectionTarget: { sourceId: getSourceId(document), spans }, noTextReason: undefined });
  }

  private handleSelectionChange({
    textEditor,
    selections: [selection],
    kind,
  }: vscode.TextEditorSelectionChangeEvent): void {
    if (!isDocumentEditor(textEditor) || textEditor !== vscode.window.activeTextEditor) return;
    this.trackEditor(textEditor);
    // `kind` is undefined when VS Code itself moved the cursor, for example while restoring an editor.
    if (kind === undefined) return;
    const cursor = new vscode.Range(selection.start, selection.start);
    const isNewTarget = !selection.isEmpty && this.store.state.scope === 'selection' && !this.store.state.isPinned;
    this.store.update({
      selection: isNewTarget ? undefined : { token: createSourceRange(textEditor.document, cursor) },
    });
  }

  private async checkActiveTab(): Promise<void> {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    const uri = tab && getTabUri(tab);
    if (!tab || !uri) return;
    const requestId = ++this.latestRequestId;
    try {
      await loadTabDocuments(tab);
    } catch (error) {
      if (requestId === this.latestRequestId && !this.store.state.isPinned) this.showOpenError(uri, error);
    }
  }

  private clearInspectionTarget(noTextReason: NoTextReason): void {
    this.store.update({ inspectionTarget: undefined, selection: undefined, noTextReason });
  }
}
