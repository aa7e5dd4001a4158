import * as vscode from 'vscode';
import type { VirtualFileSystem, WorkspaceRoot } from '../../protocol/worker.ts';

export const ROOT_SETTINGS = ['files.exclude', 'search.exclude', 'files.encoding'];

export function getWorkspaceRoots(): WorkspaceRoot[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri, name }) => {
    const settings = vscode.workspace.getConfiguration(undefined, uri);
    // In these settings, a glob without `**` is anchored at the workspace folder.
    const getEnabledGlobs = (setting: string) =>
      Object.entries(settings.get<object>(setting) ?? {})
        .filter(([, isEnabled]) => isEnabled === true)
        .map(([glob]) => `./${glob.replace(/^\.?\//, '')}`);
    const excludes = {
      'files.exclude': getEnabledGlobs('files.exclude'),
      'search.exclude': getEnabledGlobs('search.exclude'),
    };
    return { id: uri.toString(), name, encoding: settings.get('files.encoding', 'utf8'), excludes };
  });
}

const { File, Directory, SymbolicLink } = vscode.FileType;

export const VIRTUAL_FILE_SYSTEM: VirtualFileSystem = {
  async list(uri) {
    const entries = await vscode.workspace.fs.readDirectory(vscode.Uri.parse(uri));
    return entries.map(([name, type]) => ({ name, isSymbolicLink: (type & SymbolicLink) !== 0 }));
  },
  async stat(uri) {
    const { type, size, mtime } = await vscode.workspace.fs.stat(vscode.Uri.parse(uri));
    return { kind: type & File ? 'file' : type & Directory ? 'directory' : 'other', byteCount: size, mtimeMs: mtime };
  },
  read: async (uri) => vscode.workspace.fs.readFile(vscode.Uri.parse(uri)),
};
