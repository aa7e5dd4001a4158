import * as vscode from 'vscode';
import { PRESETS } from '../core/recipe/presets.ts';
import type { PanelState } from '../protocol/panel.ts';

const INITIAL_STATE: PanelState = {
  recipe: PRESETS.words,
  scope: 'file',
  isPinned: false,
  vocabularyScope: 'text',
  corpus: { from: 'open', unit: 'file' },
  tab: 'tokens',
  documentsView: 'top-terms',
};

/** Holds the user's choices while the panel is open. `state` is immutable: each update replaces it. */
export class PanelStore implements vscode.Disposable {
  private currentState: PanelState;
  private readonly changeEmitter = new vscode.EventEmitter<Partial<PanelState>>();
  /** Fires after each update, with the patch that was applied. */
  readonly onDidChange = this.changeEmitter.event;

  /** Fields that `restoredState` or its recipe lacks get their defaults. */
  constructor(restoredState?: Partial<PanelState>) {
    const recipe = { ...INITIAL_STATE.recipe, ...restoredState?.recipe };
    this.currentState = { ...INITIAL_STATE, ...restoredState, recipe };
  }

  get state(): PanelState {
    return this.currentState;
  }

  update(patch: Partial<PanelState>): void {
    this.currentState = { ...this.currentState, ...patch };
    this.changeEmitter.fire(patch);
  }

  dispose(): void {
    this.changeEmitter.dispose();
  }
}

/** Calls `listener` whenever `state.areAnswersHidden` changes. */
export function onDidChangeAnswersHidden(store: PanelStore, listener: () => void): vscode.Disposable {
  let { areAnswersHidden } = store.state;
  return store.onDidChange(() => {
    if (areAnswersHidden === store.state.areAnswersHidden) return;
    areAnswersHidden = store.state.areAnswersHidden;
    listener();
  });
}
