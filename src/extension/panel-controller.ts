import * as vscode from 'vscode';
import { ignoreRejection } from '../core/util/errors.ts';
import type { PanelState } from '../protocol/panel.ts';
import { getWorkspaceRoots, VIRTUAL_FILE_SYSTEM } from './corpus/workspace-roots.ts';
import { ActiveEditorTracker } from './editor/active-editor-tracker.ts';
import { DocumentSynchronizer } from './editor/document-synchronizer.ts';
import type { CommandContext, EditorFeatureContext, Feature } from './feature.ts';
import { PanelStore } from './panel-store.ts';
import { applyRecipeFromSettings } from './settings.ts';
import { connectWebview } from './webview-connection.ts';
import { startWorker } from './worker-client.ts';
import { type WorkerLauncher, WorkerSupervisor } from './worker-supervisor.ts';

export const PANEL_TYPE = 'lexiscope.panel';

/** Owns the webview panel, of which at most one exists, and every resource that shares its lifetime. */
export class PanelController implements CommandContext {
  readonly extensionContext: vscode.ExtensionContext;
  private readonly features: Feature[];
  private current: { webviewPanel: vscode.WebviewPanel; context: EditorFeatureContext } | undefined;

  constructor(extensionContext: vscode.ExtensionContext, features: Feature[]) {
    this.extensionContext = extensionContext;
    this.features = features;
  }

  get openPanel(): EditorFeatureContext | undefined {
    return this.current?.context;
  }

  showPanel(): EditorFeatureContext {
    const viewColumn = vscode.ViewColumn.Beside;
    if (!this.current)
      return this.attachPanel(
        vscode.window.createWebviewPanel(PANEL_TYPE, 'Lexiscope', { viewColumn, preserveFocus: true }),
      );
    const { webviewPanel, context } = this.current;
    const wouldCoverEditor = webviewPanel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    webviewPanel.reveal(wouldCoverEditor ? viewColumn : undefined, true);
    return context;
  }

  showPanelWithText(): EditorFeatureContext {
    const isNewPanel = !this.current;
    const context = this.showPanel();
    if (isNewPanel) context.editorTracker.inspectEditor('file');
    return context;
  }

  focusPanel(): void {
    this.current?.webviewPanel.reveal();
  }

  /** Takes over a panel that VS Code restored after a reload. */
  restorePanel(webviewPanel: vscode.WebviewPanel, state: Partial<PanelState> | undefined): void {
    // VS Code restores a hidden panel only when it is next shown. By then a command may have created another panel.
    if (this.current) webviewPanel.dispose();
    else this.attachPanel(webviewPanel, state).editorTracker.syncWithActiveEditor();
  }

  private attachPanel(webviewPanel: vscode.WebviewPanel, restoredState?: Partial<PanelState>): EditorFeatureContext {
    const { extensionContext } = this;
    const store = new PanelStore(restoredState);
    const worker = new WorkerSupervisor(store, this.launchWorker);
    const baseContext = { store, worker, extensionContext };
    const ready = restoredState ? Promise.resolve() : applyRecipeFromSettings(baseContext, true);
    const documentSynchronizer = new DocumentSynchronizer(store, worker);
    const editorTracker = new ActiveEditorTracker(store, documentSynchronizer);
    const context = { ...baseContext, editorTracker, documentSynchronizer, ready };
    const disposable = vscode.Disposable.from(
      ...this.features
        .flatMap(({ panelContributions = [] }) => panelContributions)
        .map((register) => register(context)),
      connectWebview(webviewPanel, context),
      movePanelOnEditorOpen(webviewPanel),
      editorTracker,
      documentSynchronizer,
      worker,
      store,
    );
    this.current = { webviewPanel, context };
    webviewPanel.onDidDispose(() => {
      disposable.dispose();
      this.current = undefined;
    });
    return context;
  }

  private readonly launchWorker: WorkerLauncher = (reportStatus, onCrash) => {
    const scriptPath = this.extensionContext.asAbsolutePath('dist/worker.js');
    const client = startWorker(scriptPath, { ...VIRTUAL_FILE_SYSTEM, reportStatus }, onCrash);
    ignoreRejection(client.api.setRoots(getWorkspaceRoots()));
    return client;
  };
}

/**
 * In an empty window the panel occupies the only editor group. Moves it to a second group when the first editor opens.
 */
function movePanelOnEditorOpen(panel: vscode.WebviewPanel): vscode.Disposable {
  const { tabGroups } = vscode.window;
  let hasNoEditors = tabGroups.all.every(({ tabs }) =>
    tabs.every(({ input }) => input instanceof vscode.TabInputWebview),
  );
  return vscode.window.onDidChangeActiveTextEditor((editor) => {
    if (editor && hasNoEditors && tabGroups.all.length === 1) panel.reveal(vscode.ViewColumn.Beside, true);
    if (editor) hasNoEditors = false;
  });
}
