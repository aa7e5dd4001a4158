// Lesson texts and samples are opened as editable copies in the extension's global storage.

import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { getTabUri } from '../editor/documents.ts';
import { getEditorColumn } from '../editor/navigation.ts';

export const isExistingFile = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/**
 * Opens a copy of `text`, creating it if needed. Its directory is a hash of `lessonId` and `text`, so the student's
 * edits persist until the original text changes.
 */
export async function openWorkingCopy(context: vscode.ExtensionContext, fileName: string, text: string, lessonId = '') {
  const directoryName = createHash('sha256').update(`${lessonId}\n${text}`).digest('hex').slice(0, 8);
  const uri = vscode.Uri.joinPath(context.globalStorageUri, directoryName, fileName);
  if (!(await isExistingFile(uri)))
    await vscode.workspace.fs.writeFile(uri, await vscode.workspace.encode(text, { uri }));
  const document = await vscode.workspace.openTextDocument(uri);
  return vscode.window.showTextDocument(document, {
    viewColumn: getEditorColumn(),
    preserveFocus: true,
    preview: false,
  });
}

/** Compares `document` with `text`, ignoring CRLF line endings that the editor may have introduced. */
export const hasDifferentText = (document: vscode.TextDocument, text: string): boolean =>
  document.getText().replaceAll('\r\n', '\n') !== text;

/** Replaces the content of `document` with `text` through a workspace edit, so that the student can undo it. */
export async function resetWorkingCopy(document: vscode.TextDocument, text: string): Promise<void> {
  if (!hasDifferentText(document, text)) return;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  await vscode.workspace.applyEdit(edit);
}

export async function closeWorkingCopy(sourceId: string): Promise<void> {
  const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === sourceId);
  if (document?.isDirty) await document.save();
  const tabs = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter((tab) => getTabUri(tab)?.toString() === sourceId);
  await vscode.window.tabGroups.close(tabs, true);
}
