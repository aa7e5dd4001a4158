import { posix } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../core/util/errors.ts';
import { CONFIG_FILE_NAME } from '../../io/corpus-options.ts';
import type { FeatureContext } from '../feature.ts';
import { showSavedMessage } from '../save-dialog.ts';

/** Reads lexiscope.json from the first workspace folder that has one. */
async function readConfigFile(): Promise<{ workspaceFolderUri: vscode.Uri; bytes: Uint8Array } | undefined> {
  for (const { uri: workspaceFolderUri } of vscode.workspace.workspaceFolders ?? []) {
    const bytes = await vscode.workspace.fs
      .readFile(vscode.Uri.joinPath(workspaceFolderUri, CONFIG_FILE_NAME))
      .then(undefined, (error) => {
        if (error.code !== 'FileNotFound') throw error;
      });
    if (bytes) return { workspaceFolderUri, bytes };
  }
  return undefined;
}

/**
 * Applies the recipe in lexiscope.json and, depending on `scope`, its corpus options. Returns false if there is no such
 * file.
 */
export async function applyConfigFile(
  { worker, store }: FeatureContext,
  scope: 'recipe' | 'recipe-and-corpus',
): Promise<boolean> {
  const configFile = await readConfigFile();
  if (!configFile) return false;
  const { corpus, recipe } = await worker.runQuery('parseConfig', configFile.bytes);
  if (recipe) await worker.changeRecipe(recipe);
  const paths = corpus.paths?.map((path) =>
    vscode.Uri.joinPath(configFile.workspaceFolderUri, path.replace(/\/$/, '')).toString(),
  );
  if (scope === 'recipe-and-corpus') store.update({ corpus: { ...corpus, from: 'workspace', paths } });
  return true;
}

export async function saveConfig({ store, worker }: FeatureContext): Promise<void> {
  const workspaceFolderUri =
    (await readConfigFile())?.workspaceFolderUri ?? vscode.workspace.workspaceFolders?.[0]?.uri;
  if (!workspaceFolderUri)
    throw new UserError(
      'NO_WORKSPACE_FOLDER',
      `Cannot save ${CONFIG_FILE_NAME}: no workspace folder is open. Open a folder first.`,
    );
  const { from, paths, ...corpusOptions } = store.state.corpus;
  const relativePaths = paths?.map((id) => posix.relative(workspaceFolderUri.path, vscode.Uri.parse(id).path) || '.');
  // Also save the inferred options, so that the CLI and other users get the same corpus.
  const { unit, table } = worker.status;
  const inferredOptions = { unit, textColumn: corpusOptions.textColumn ?? table?.textColumn };
  const uri = vscode.Uri.joinPath(workspaceFolderUri, CONFIG_FILE_NAME);
  await vscode.workspace.fs.writeFile(
    uri,
    Buffer.from(await worker.runQuery('formatConfig', { paths: relativePaths, ...corpusOptions, ...inferredOptions })),
  );
  showSavedMessage(uri);
}
