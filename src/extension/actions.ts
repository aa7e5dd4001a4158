import * as vscode from 'vscode';
import type { Recipe } from '../core/recipe/schema.ts';
import type { PanelState } from '../protocol/panel.ts';
import type { Selection, SourceRange } from '../queries/selection.ts';
import { ANALYSIS_ACTIONS } from './analysis/actions.ts';
import { CORPUS_ACTIONS } from './corpus/actions.ts';
import { goToRange, revealSourceRange } from './editor/navigation.ts';
import type { EditorFeatureContext, FeatureContext } from './feature.ts';
import { LESSONS_ACTIONS } from './lessons/actions.ts';
import { PYTHON_ACTIONS } from './python/actions.ts';
import { saveFileAs } from './save-dialog.ts';
import { SUBWORD_ACTIONS } from './subword/actions.ts';

const RECIPE_CHANGE_ACTIONS = {
  async undoRecipeChange({ store, worker }: FeatureContext) {
    const { previousRecipe } = store.state;
    if (previousRecipe) await worker.changeRecipe(previousRecipe);
    store.update({ previousRecipe: undefined });
  },
  dismissRecipeChange: ({ store }: FeatureContext) => store.update({ previousRecipe: undefined }),
};

/**
 * The RPC methods that the webview calls through `dispatchAction`. Each receives a `FeatureContext` first.
 */
export const ACTIONS = {
  updateState({ store }: FeatureContext, patch: Partial<Omit<PanelState, 'recipe'>>) {
    store.update(patch);
  },
  changeRecipe: ({ worker }: FeatureContext, patch: Partial<Recipe>) => worker.changeRecipe(patch),
  setScope: ({ editorTracker }: EditorFeatureContext, scope: PanelState['scope']) => editorTracker.inspectEditor(scope),
  setPinned({ store, editorTracker }: EditorFeatureContext, isPinned: boolean) {
    store.update({ isPinned });
    if (!isPinned) editorTracker.syncWithActiveEditor();
  },
  async setSelection(panel: FeatureContext, selection?: Selection) {
    const { store } = panel;
    store.update({ selection: selection ?? undefined });
    if (selection?.token) await revealSourceRange(panel, selection.token);
  },
  goToRange: (panel: FeatureContext, range: SourceRange) => goToRange(panel, range),
  restartWorker: ({ worker }: FeatureContext) => worker.restart(),
  copyToClipboard: (_: FeatureContext, text: string) => vscode.env.clipboard.writeText(text),
  async saveFileAs(_: FeatureContext, ...args: Parameters<typeof saveFileAs>) {
    await saveFileAs(...args);
  },
  ...CORPUS_ACTIONS,
  ...RECIPE_CHANGE_ACTIONS,
  ...PYTHON_ACTIONS,
  ...SUBWORD_ACTIONS,
  ...ANALYSIS_ACTIONS,
  ...LESSONS_ACTIONS,
};

type Actions = typeof ACTIONS;
export type ActionName = keyof Actions;
export type ActionArguments<Name extends ActionName> = Actions[Name] extends (
  panel: EditorFeatureContext,
  ...args: infer Args
) => unknown
  ? Args
  : never;
export type ActionResult<Name extends ActionName> = Awaited<ReturnType<Actions[Name]>>;
