// The interfaces between the extension host and its features.

import type * as vscode from 'vscode';
import type { ActiveEditorTracker } from './editor/active-editor-tracker.ts';
import type { DocumentSynchronizer } from './editor/document-synchronizer.ts';
import type { PanelStore } from './panel-store.ts';
import type { WorkerSupervisor } from './worker-supervisor.ts';

/** What a feature may use while the panel is open. */
export interface FeatureContext {
  readonly store: PanelStore;
  readonly worker: WorkerSupervisor;
  readonly extensionContext: vscode.ExtensionContext;
}

/** The context of the features that also choose the inspected text. */
export interface EditorFeatureContext extends FeatureContext {
  readonly editorTracker: ActiveEditorTracker;
  readonly documentSynchronizer: DocumentSynchronizer;
  /** Resolves once the initial recipe is applied. A command must await it before changing the recipe. */
  readonly ready: Promise<void>;
}

/** What a command may use, whether or not the panel is open. */
export interface CommandContext {
  readonly extensionContext: vscode.ExtensionContext;
  /** Undefined while the panel is closed. */
  readonly openPanel: EditorFeatureContext | undefined;
  /** Creates or reveals the panel beside the active editor, without taking the focus. */
  showPanel(): EditorFeatureContext;
  /** Like `showPanel`, but a new panel also inspects the active editor's file. */
  showPanelWithText(): EditorFeatureContext;
  focusPanel(): void;
}

/** A feature's contributions to the extension host. Its actions are registered separately, in `ACTIONS`. */
export interface Feature {
  /** Command handlers by id, without the `lexiscope.` prefix. A thrown error is shown as a notification. */
  commands?: Record<string, (context: CommandContext, ...args: never[]) => unknown>;
  /** Factories that run when the panel opens. Their results are disposed when it closes. */
  panelContributions?: ((panel: EditorFeatureContext) => vscode.Disposable)[];
  /** Runs during extension activation, so it must be fast. */
  activate?(): vscode.Disposable;
}
