import * as vscode from 'vscode';
import { applyConfigFile } from './corpus/config-file.ts';
import type { FeatureContext } from './feature.ts';
import { showError } from './messages.ts';

export const getSettings = () => vscode.workspace.getConfiguration('lexiscope');

/**
 * Applies the recipe from the settings, then the one from lexiscope.json if `includeConfigFile` is set. Shows errors as
 * notifications.
 */
export async function applyRecipeFromSettings(panel: FeatureContext, includeConfigFile = false): Promise<void> {
  const { worker, store } = panel;
  const recipeInput = { preset: getSettings().get('preset'), ...getSettings().get<object>('recipe') };
  try {
    await worker.changeRecipe(await worker.api.parseRecipe(recipeInput, 'The setting lexiscope.recipe'));
    if (includeConfigFile) await applyConfigFile(panel, 'recipe');
    store.update({ previousRecipe: undefined });
  } catch (error) {
    if (!worker.api.$closed) showError(error);
  }
}

export function watchRecipeSettings(panel: FeatureContext): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration('lexiscope.preset') || event.affectsConfiguration('lexiscope.recipe'))
      applyRecipeFromSettings(panel);
  });
}
