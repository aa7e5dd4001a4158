import { isAbsolute, relative } from 'node:path';
import * as vscode from 'vscode';
import { getKeys } from '../../core/recipe/languages.ts';
import { PRESETS } from '../../core/recipe/presets.ts';
import { DEFAULT_CHECKPOINT_OWNERS, isCheckpointName, OPENAI_ENCODINGS } from '../../core/recipe/subword-names.ts';
import { findCachedTokenizer, listCachedCheckpoints } from '../../io/hub/cache.ts';
import { getHubUrl } from '../../io/hub/download.ts';
import { escapeIcons } from '../messages.ts';

interface TokenizerPickItem extends vscode.QuickPickItem {
  /** Undefined for separators and for the Browse item. */
  choice?: TokenizerChoice;
}

export interface TokenizerChoice {
  name: string;
  needsDownload?: boolean;
}

const MAX_WORKSPACE_FILE_COUNT = 200;

const createSection = (label: string, items: TokenizerPickItem[]): TokenizerPickItem[] =>
  items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [];
const createLocalItem = (name: string, description?: string): TokenizerPickItem => ({
  label: escapeIcons(name),
  description,
  choice: { name },
});
const createDownloadItem = (name: string): TokenizerPickItem => ({
  label: name,
  description: `download from ${getHubUrl().host}`,
  choice: { name, needsDownload: true },
});

/**
 * Returns the `recipe.model` value for a file. A path in the first workspace folder is relative, so that the recipe is
 * portable.
 */
export function toTokenizerName({ fsPath }: vscode.Uri): string {
  const rootPath = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const relativePath = rootPath && relative(rootPath, fsPath);
  if (!relativePath || relativePath.startsWith('..') || isAbsolute(relativePath)) return fsPath;
  return `${/\.json$/i.test(relativePath) ? '' : './'}${relativePath.replaceAll('\\', '/')}`;
}

async function listWorkspaceItems(): Promise<TokenizerPickItem[]> {
  const uris = await vscode.workspace.findFiles(
    '**/*tokenizer.json',
    '**/{node_modules,site-packages}/**',
    MAX_WORKSPACE_FILE_COUNT,
  );
  const names = uris.filter(({ scheme }) => scheme === 'file').map(toTokenizerName);
  return names.sort().map((name) => createLocalItem(name));
}

function listTokenizerItems(workspaceItems: TokenizerPickItem[], includePresets: boolean): TokenizerPickItem[] {
  return [
    ...createSection(
      'Built in',
      Object.entries(OPENAI_ENCODINGS).map(([name, usedBy]) => createLocalItem(name, usedBy)),
    ),
    ...createSection(
      'In the Hugging Face cache',
      listCachedCheckpoints().map((name) => createLocalItem(name)),
    ),
    ...createSection(
      'Not on this machine',
      [...DEFAULT_CHECKPOINT_OWNERS.keys()].filter((name) => !findCachedTokenizer(name)).map(createDownloadItem),
    ),
    ...createSection(
      'Lexiscope’s presets',
      includePresets ? getKeys(PRESETS).map((name) => createLocalItem(name)) : [],
    ),
    ...createSection('', [{ label: 'Browse for a tokenizer.json…' }]),
    // These load asynchronously. List them last, so that their arrival does not shift the other rows.
    ...createSection('In the workspace', workspaceItems),
  ];
}

/**
 * Creates the item for free-form `input`. Its label is fixed, because an exact match would rank above every listed name
 * with that prefix.
 */
function createInputItem(input: string): TokenizerPickItem {
  const { description = 'on this machine', choice } =
    isCheckpointName(input) && !findCachedTokenizer(input) ? createDownloadItem(input) : createLocalItem(input);
  return {
    label: 'Use what I typed',
    description: `${escapeIcons(input)} · ${description}`,
    choice,
    alwaysShow: true,
  };
}

/** Shows a quick pick of tokenizers, which also accepts any checkpoint name or file path. */
export async function pickTokenizer({ includePresets = false } = {}): Promise<TokenizerChoice | undefined> {
  let items = listTokenizerItems([], includePresets);
  const picker = vscode.window.createQuickPick<TokenizerPickItem>();
  picker.title = 'Tokenizer';
  picker.placeholder = 'Choose one, or type a checkpoint’s name or the path of a tokenizer.json';
  // The click that opened the picker may still move the focus to the panel, which would close the picker.
  picker.ignoreFocusOut = true;
  const updateItems = () => {
    const input = picker.value.trim();
    const isUnlisted = input !== '' && !items.some(({ choice }) => choice?.name === input);
    picker.items = isUnlisted ? [...items, createInputItem(input)] : items;
  };
  picker.onDidChangeValue(updateItems);
  updateItems();
  picker.busy = true;
  picker.show();
  listWorkspaceItems().then((workspaceItems) => {
    picker.busy = false;
    items = listTokenizerItems(workspaceItems, includePresets);
    updateItems();
  });
  const item = await new Promise<TokenizerPickItem | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
  });
  picker.dispose();
  return item && (item.choice ?? browseForTokenizer());
}

async function browseForTokenizer(): Promise<TokenizerChoice | undefined> {
  const [uri] =
    (await vscode.window.showOpenDialog({ title: 'Tokenizer', filters: { 'tokenizer.json': ['json'] } })) ?? [];
  return uri && { name: toTokenizerName(uri) };
}
