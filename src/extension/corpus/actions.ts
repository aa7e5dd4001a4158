import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, posix } from 'node:path';
import * as vscode from 'vscode';
import { ignoreRejection } from '../../core/util/errors.ts';
import { EXPORT_FORMATS, type ExportFormat, getLabelsPath } from '../../io/exporters/formats.ts';
import { removeTemporaryFiles } from '../../io/temporary-files.ts';
import type { CorpusOptions } from '../../protocol/worker.ts';
import type { MatrixKind } from '../../queries/vectorization/matrix.ts';
import { getEditorColumn } from '../editor/navigation.ts';
import type { FeatureContext } from '../feature.ts';
import { showError } from '../messages.ts';
import { promptForSaveUri, showSavedMessage } from '../save-dialog.ts';
import { saveConfig } from './config-file.ts';

export async function exportMatrix(panel: FeatureContext, kind: MatrixKind): Promise<void> {
  const { store } = panel;
  const formats = Object.entries(EXPORT_FORMATS).map(([format, item]) => ({ ...item, format: format as ExportFormat }));
  const pickedItem = await vscode.window.showQuickPick(formats, { placeHolder: 'Export the matrix as' });
  if (!pickedItem) return;
  const baseName = kind === 'documents' ? store.state.recipe.weight : kind;
  const uri = await promptForSaveUri(`${baseName}.${pickedItem.format}`, { [pickedItem.label]: [pickedItem.format] });
  if (!uri) return;
  const isWritten =
    uri.scheme === 'file'
      ? (await exportToPath(panel, kind, pickedItem.format, uri.fsPath)).length > 0
      : await exportToVirtualFileSystem(panel, kind, pickedItem.format, uri);
  if (isWritten) showSavedMessage(uri);
}

/**
 * Exports a matrix with a progress notification. Returns the written paths, or none if the export was cancelled or
 * interrupted.
 */
function exportToPath(
  { worker }: FeatureContext,
  kind: MatrixKind,
  format: ExportFormat,
  path: string,
): Thenable<string[]> {
  const options = { location: vscode.ProgressLocation.Notification, title: 'Exporting the matrix', cancellable: true };
  return vscode.window.withProgress(options, async (_, cancellationToken) => {
    const exportId = randomUUID();
    cancellationToken.onCancellationRequested(() => ignoreRejection(worker.runQuery('cancelExport', exportId)));
    // After a restart, `worker.api` is another process's client.
    const { api } = worker;
    try {
      return await worker.runQuery('exportMatrix', { kind, format, path, exportId });
    } catch (error) {
      if (!api.$closed) throw error;
      await Promise.all([path, getLabelsPath(path)].map(removeTemporaryFiles));
      showError(`The export stopped, because the panel closed or its worker ended. ${path} is unchanged.`);
      return [];
    }
  });
}

/**
 * Exports to a temporary directory and copies the files to `uri`, because the worker cannot write to a virtual file
 * system.
 */
async function exportToVirtualFileSystem(
  panel: FeatureContext,
  kind: MatrixKind,
  format: ExportFormat,
  uri: vscode.Uri,
): Promise<boolean> {
  const tempDirectory = await mkdtemp(join(tmpdir(), 'lexiscope-'));
  try {
    const paths = await exportToPath(panel, kind, format, join(tempDirectory, posix.basename(uri.path)));
    for (const path of paths)
      await vscode.workspace.fs.copy(vscode.Uri.file(path), vscode.Uri.joinPath(uri, '..', basename(path)), {
        overwrite: true,
      });
    return paths.length > 0;
  } finally {
    await rm(tempDirectory, { recursive: true });
  }
}

const MAX_LISTED_INPUT_COUNT = 2000;

export const CORPUS_ACTIONS = {
  /** Replaces all corpus options. A patch could not remove a key, because JSON omits `undefined`. */
  setCorpusOptions: ({ store }: FeatureContext, corpus: CorpusOptions) => store.update({ corpus }),
  /** Lists skipped inputs. Errors come before exclusions, because the user can fix them. */
  async listSkippedInputs({ worker }: FeatureContext) {
    const skippedInputs = (await worker.api.listSkippedInputs()).sort(
      (a, b) => Number(a.kind === 'excluded') - Number(b.kind === 'excluded'),
    );
    return {
      totalCount: skippedInputs.length,
      inputs: skippedInputs.slice(0, MAX_LISTED_INPUT_COUNT),
      decodeErrorCount: skippedInputs.filter(({ encodingKey }) => encodingKey).length,
    };
  },
  /** Sets the encoding of the file at `path` or, if `path` is undefined, of every file that failed to decode. */
  async setFileEncoding({ worker, store }: FeatureContext, encoding: string, path?: string) {
    const paths = path
      ? [path]
      : (await worker.api.listSkippedInputs()).flatMap(({ encodingKey }) => encodingKey ?? []);
    const { corpus } = store.state;
    const fileEncodings = {
      ...corpus.fileEncodings,
      ...Object.fromEntries(paths.map((filePath) => [filePath, encoding])),
    };
    store.update({ corpus: { ...corpus, fileEncodings } });
  },
  async openFile(_: FeatureContext, id: string, line = 1) {
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(id), {
      viewColumn: getEditorColumn(),
      selection,
    });
  },
  cancelIndexing: ({ worker }: FeatureContext) => worker.stop('Indexing was cancelled.'),
  saveConfig: (panel: FeatureContext) => saveConfig(panel),
  exportMatrix,
};
