import * as vscode from 'vscode';
import { ignoreRejection } from '../../core/util/errors.ts';
import { CONFIG_FILE_NAME, isTableFileName } from '../../io/corpus-options.ts';
import type { CommandContext, Feature, FeatureContext } from '../feature.ts';
import { showError } from '../messages.ts';
import { applyConfigFile } from './config-file.ts';
import { getWorkspaceRoots, ROOT_SETTINGS } from './workspace-roots.ts';

/** File events within this interval are sent as one batch; a branch switch changes many files at once. */
const BATCH_DELAY_MS = 80;

/** Notifies the worker of changes to files, workspace folders and `ROOT_SETTINGS`. */
function watchWorkspace(panel: FeatureContext): vscode.Disposable {
  const { worker, store } = panel;
  const changedIds = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const flushChanges = () => {
    const ids = [...changedIds];
    changedIds.clear();
    timer = undefined;
    ignoreRejection(worker.api.notifyFilesChanged(ids));
    if (getWorkspaceRoots().some(({ id }) => ids.includes(`${id}/${CONFIG_FILE_NAME}`)))
      applyConfigFile(panel, 'recipe-and-corpus').catch(showError);
  };
  const recordChange = (uri: vscode.Uri) => {
    if (store.state.corpus.from !== 'workspace') return;
    changedIds.add(uri.toString());
    timer ??= setTimeout(flushChanges, BATCH_DELAY_MS);
  };
  const sendRoots = () => ignoreRejection(worker.api.setRoots(getWorkspaceRoots()));
  const watcher = vscode.workspace.createFileSystemWatcher('**');
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(recordChange),
    watcher.onDidChange(recordChange),
    watcher.onDidDelete(recordChange),
    vscode.workspace.onDidChangeWorkspaceFolders(sendRoots),
    vscode.workspace.onDidChangeConfiguration(
      (event) => ROOT_SETTINGS.some((name) => event.affectsConfiguration(name)) && sendRoots(),
    ),
    { dispose: () => clearTimeout(timer) },
  );
}

async function showCorpus(context: CommandContext) {
  const panel = context.showPanel();
  const { store, editorTracker, ready } = panel;
  store.update({ tab: 'documents', documentsView: 'top-terms', vocabularyScope: 'corpus' });
  editorTracker.inspectEditor('file');
  await ready;
  return panel;
}

async function exploreWorkspace(context: CommandContext): Promise<void> {
  const panel = await showCorpus(context);
  if (!(await applyConfigFile(panel, 'recipe-and-corpus')))
    panel.store.update({ corpus: { from: 'workspace', unit: 'file' } });
}

/** Uses files or directories as the corpus. The Explorer passes the clicked item and all selected items. */
async function exploreFiles(
  context: CommandContext,
  clickedUri?: vscode.Uri,
  selectedUris?: vscode.Uri[],
): Promise<void> {
  const uris = selectedUris?.length ? selectedUris : clickedUri && [clickedUri];
  if (!uris) return exploreWorkspace(context);
  const panel = await showCorpus(context);
  const unit = uris.every(({ path }) => isTableFileName(path)) ? 'row' : 'file';
  const { encoding, fileEncodings } = panel.store.state.corpus;
  panel.store.update({ corpus: { from: 'workspace', unit, paths: uris.map(String), encoding, fileEncodings } });
}

export const CORPUS_FEATURE: Feature = {
  commands: { exploreWorkspace, explore: exploreFiles },
  panelContributions: [watchWorkspace],
};
