import * as vscode from 'vscode';
import { isSubwordRecipe } from '../../core/recipe/tokenizers.ts';
import { UserError } from '../../core/util/errors.ts';
import type { MatrixKind } from '../../queries/vectorization/matrix.ts';
import type { EditorFeatureContext, FeatureContext } from '../feature.ts';
import { promptForSaveUri, saveFileAs } from '../save-dialog.ts';

/** The maximum number of characters to inline in a generated script. A larger corpus is written to a data file. */
const MAX_INLINE_TEXT_LENGTH = 50_000;
const MATRIX_NAMES = { documents: 'document-term matrix', 'one-hot': 'one-hot matrix', batch: 'one-hot batch' };

const getFirstWorkspaceFolderUri = () => vscode.workspace.workspaceFolders?.[0]?.uri;

function getLocalPath(uri: vscode.Uri): string {
  if (uri.scheme !== 'file')
    throw new UserError(
      'UNSUPPORTED_URI_SCHEME',
      `Cannot use a "${uri.scheme}:" URI. Choose a file on the machine where Lexiscope runs.`,
    );
  return uri.fsPath;
}

async function copyAsPython({ worker }: FeatureContext, kind: MatrixKind): Promise<void> {
  const request = { kind, baseDirectory: getFirstWorkspaceFolderUri()?.fsPath ?? '.' };
  let script = await worker.runQuery('generatePythonScript', { ...request, maxCharacterCount: MAX_INLINE_TEXT_LENGTH });
  if (script === undefined) {
    const message = 'There is too much text to write into a script. Save it as a file for the script to read?';
    const uri =
      (await vscode.window.showInformationMessage(message, { modal: true }, 'Save…')) &&
      (await promptForSaveUri('documents.json', { JSON: ['json'] }));
    script = uri && (await worker.runQuery('generatePythonScript', { ...request, dataFile: getLocalPath(uri) }));
  }
  if (!script) return;
  await vscode.env.clipboard.writeText(script);
  vscode.window.showInformationMessage(`Copied a Python script that makes the ${MATRIX_NAMES[kind]}.`);
}

/**
 * Applies a vocabulary file. A path in the first workspace folder is stored as relative, so that the recipe is
 * portable.
 */
async function applyVocabularyFile({ worker, store }: FeatureContext, uri: vscode.Uri): Promise<void> {
  const isInFirstWorkspaceFolder =
    getFirstWorkspaceFolderUri() && vscode.workspace.getWorkspaceFolder(uri)?.index === 0;
  const path = getLocalPath(uri);
  const file = isInFirstWorkspaceFolder ? vscode.workspace.asRelativePath(uri, false) : path;
  const recipePatch = await worker.runQuery('getFrozenVocabularyPatch', file);
  const { vocabulary, tokenizer } = store.state.recipe;
  if (isSubwordRecipe({ tokenizer }) && !recipePatch.tokenizer)
    throw new UserError(
      'INVALID_RECIPE',
      `Cannot load ${file}: recipe.tokenizer is "model", which has its own vocabulary. Choose another recipe first.`,
    );
  await worker.changeRecipe(recipePatch);
  // The worker caches the file, which may have changed since it was read.
  if (vocabulary && 'file' in vocabulary && vocabulary.file === file) worker.restart();
}

export const PYTHON_ACTIONS = {
  copyAsPython,
  async freezeVocabulary(panel: EditorFeatureContext) {
    const uri = await saveFileAs(
      'vocabulary.json',
      { 'Frozen vocabulary': ['json'] },
      await panel.worker.runQuery('serializeFrozenVocabulary'),
    );
    if (uri) await applyVocabularyFile(panel, uri);
  },
  async loadVocabulary(panel: EditorFeatureContext) {
    const filters = { Vocabulary: ['json', 'txt'], 'All files': ['*'] };
    const [uri] =
      (await vscode.window.showOpenDialog({
        title: 'Load Vocabulary',
        defaultUri: getFirstWorkspaceFolderUri(),
        filters,
      })) ?? [];
    if (uri) await applyVocabularyFile(panel, uri);
  },
};
