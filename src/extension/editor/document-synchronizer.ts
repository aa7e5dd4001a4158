import * as vscode from 'vscode';
import { ignoreRejection } from '../../core/util/errors.ts';
import type { SkippedInput } from '../../io/corpus-loader.ts';
import type { TextEdit } from '../../protocol/worker.ts';
import type { PanelStore } from '../panel-store.ts';
import type { WorkerSupervisor } from '../worker-supervisor.ts';
import {
  adjustSpan,
  describeOpenError,
  getDisplayPath,
  getDocumentName,
  getSourceId,
  getTabUri,
  loadTabDocuments,
} from './documents.ts';

/** Synchronizes open documents with the worker: sends each full text once, then only its edits. */
export class DocumentSynchronizer implements vscode.Disposable {
  private readonly syncedDocuments = new Map<
    string,
    { document: vscode.TextDocument; name: string; eol: vscode.EndOfLine }
  >();
  private readonly subscriptions: vscode.Disposable;
  private lastOpenIdsJson = '';
  private latestRequestId = 0;
  private readonly store: PanelStore;
  private readonly worker: WorkerSupervisor;

  constructor(store: PanelStore, worker: WorkerSupervisor) {
    this.store = store;
    this.worker = worker;
    const syncOpenTabs = () => this.syncOpenTabs();
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument((event) => this.handleDocumentChange(event)),
      vscode.window.tabGroups.onDidChangeTabs(syncOpenTabs),
      vscode.workspace.onDidChangeNotebookDocument(({ contentChanges }) => contentChanges.length > 0 && syncOpenTabs()),
      vscode.workspace.onDidOpenTextDocument(({ isUntitled }) => isUntitled && syncOpenTabs()),
      vscode.workspace.onDidOpenNotebookDocument(syncOpenTabs),
      // VS Code eventually closes the document of a background tab and stops reporting its changes, so reopen it.
      vscode.workspace.onDidCloseTextDocument(
        (document) => this.syncedDocuments.has(getSourceId(document)) && syncOpenTabs(),
      ),
      worker.onDidRestart(() => {
        this.syncedDocuments.clear();
        this.lastOpenIdsJson = '';
        syncOpenTabs();
      }),
    );
    syncOpenTabs();
  }

  syncDocument(document: vscode.TextDocument): void {
    const id = getSourceId(document);
    const name = getDocumentName(document);
    const synced = this.syncedDocuments.get(id);
    if (synced?.document === document && synced.name === name && synced.eol === document.eol) return;
    this.syncedDocuments.set(id, { document, name, eol: document.eol });
    ignoreRejection(this.worker.api.setText({ id, name, text: document.getText() }));
  }

  dispose(): void {
    this.latestRequestId++;
    this.subscriptions.dispose();
  }

  private handleDocumentChange({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const id = getSourceId(document);
    const synced = this.syncedDocuments.get(id);
    if (!synced) return;
    if (synced.document !== document || synced.eol !== document.eol) {
      this.syncDocument(document);
      return;
    }
    const edits = contentChanges.map(({ rangeOffset, rangeLength, text }) => ({
      offset: rangeOffset,
      length: rangeLength,
      text,
    }));
    if (edits.length === 0) return;
    ignoreRejection(this.worker.api.editText(id, edits));
    this.adjustStateSpans(id, edits);
  }

  private adjustStateSpans(id: string, edits: TextEdit[]): void {
    const { inspectionTarget, selection } = this.store.state;
    const adjustRange = <RangeType extends { sourceId: string; start: number; end: number }>(range?: RangeType) =>
      range?.sourceId === id ? adjustSpan(range, edits) : range;
    this.store.update({
      inspectionTarget:
        inspectionTarget?.sourceId === id
          ? { ...inspectionTarget, spans: inspectionTarget.spans?.map((span) => adjustSpan(span, edits)) }
          : inspectionTarget,
      selection: selection && {
        ...selection,
        token: adjustRange(selection.token),
        document: adjustRange(selection.document),
      },
    });
  }

  private async syncOpenTabs(): Promise<void> {
    const requestId = ++this.latestRequestId;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const skippedInputs = new Map<string, SkippedInput>();
    const pendingLoads = tabs.map((tab) =>
      loadTabDocuments(tab).catch((error) => {
        const uri = getTabUri(tab);
        if (uri)
          skippedInputs.set(uri.toString(), {
            id: uri.toString(),
            name: getDisplayPath(uri),
            reason: describeOpenError(error),
            kind: 'error',
          });
        return [];
      }),
    );
    const documents = (await Promise.all(pendingLoads)).flat();
    if (requestId !== this.latestRequestId) return;

    for (const document of documents) this.syncDocument(document);
    const ids = new Set(documents.map(getSourceId));
    const notebookEntries = vscode.workspace.notebookDocuments.map(
      (notebook) =>
        [notebook.uri.toString(), notebook.getCells().map(({ document }) => getSourceId(document))] as const,
    );
    const notebooks = Object.fromEntries(notebookEntries.filter(([, cellIds]) => ids.has(cellIds[0])));
    const openIdsJson = JSON.stringify([...ids, ...skippedInputs.keys()]);
    if (openIdsJson !== this.lastOpenIdsJson)
      ignoreRejection(
        this.worker.api.setOpenDocuments({ ids: [...ids], notebooks, skippedInputs: [...skippedInputs.values()] }),
      );
    this.lastOpenIdsJson = openIdsJson;
    for (const id of this.syncedDocuments.keys()) if (!ids.has(id)) this.removeDocument(id);
    const { inspectionTarget } = this.store.state;
    if (inspectionTarget && !this.syncedDocuments.has(inspectionTarget.sourceId)) this.clearInspectionTarget();
  }

  private removeDocument(id: string): void {
    // A visible editor can lack a tab: in a peek view, or briefly after it opens.
    if (vscode.window.visibleTextEditors.some(({ document }) => getSourceId(document) === id)) return;
    this.syncedDocuments.delete(id);
    ignoreRejection(this.worker.api.removeText(id));
  }

  private clearInspectionTarget(): void {
    const message = 'The text that was being inspected is closed. Open a text file, or select some text.';
    this.store.update({
      inspectionTarget: undefined,
      isPinned: false,
      selection: undefined,
      noTextReason: { cause: 'no-editor', message },
    });
  }
}
