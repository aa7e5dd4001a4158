import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { escapeLinks } from './messages.ts';

/**
 * Shows a save dialog in the first workspace folder, or the home directory. `filters` maps labels to file extensions.
 */
export async function promptForSaveUri(
  fileName: string,
  filters: Record<string, string[]>,
): Promise<vscode.Uri | undefined> {
  const defaultDirectory = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  return vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(defaultDirectory, fileName), filters });
}

export function showSavedMessage(uri: vscode.Uri): void {
  vscode.window.showInformationMessage(escapeLinks(`Saved ${vscode.workspace.asRelativePath(uri)}.`));
}

/**
 * Prompts for a URI and writes `content` from the extension host, so only for small files. Returns `undefined` if
 * cancelled.
 */
export async function saveFileAs(
  fileName: string,
  filters: Record<string, string[]>,
  content: string | Uint8Array,
): Promise<vscode.Uri | undefined> {
  const uri = await promptForSaveUri(fileName, filters);
  if (!uri) return undefined;
  await vscode.workspace.fs.writeFile(uri, typeof content === 'string' ? Buffer.from(content) : content);
  showSavedMessage(uri);
  return uri;
}
