import * as vscode from 'vscode';
import type { DocumentGroup } from '../../core/corpus/document-filter.ts';
import { ignoreRejection, UserError } from '../../core/util/errors.ts';
import { formatCount, formatPlural } from '../../core/util/format.ts';
import type { ExploreState } from '../../protocol/panel.ts';
import type { SearchQuery } from '../../queries/search/search-query.ts';
import type { SourceRange } from '../../queries/selection.ts';
import type { TableRequest } from '../../queries/tables.ts';
import { getEditorColumn } from '../editor/navigation.ts';
import type { FeatureContext } from '../feature.ts';
import { escapeIcons } from '../messages.ts';
import { promptForSaveUri, showSavedMessage } from '../save-dialog.ts';
import { getSettings } from '../settings.ts';

/** An item without `group` represents all documents outside the target group. */
interface GroupPickItem extends vscode.QuickPickItem {
  group?: DocumentGroup;
}

/** Limits the list to keep filtering responsive. An unlisted file can still be selected by typing its name. */
const MAX_LISTED_GROUP_COUNT = 10_000;

const createGroupItem = (group: DocumentGroup, documentCount: number): GroupPickItem => ({
  label: escapeIcons(group.name),
  description: `${group.kind === 'names' ? 'every file with this in its name' : group.kind}, ${formatPlural(documentCount, 'document')}`,
  alwaysShow: group.kind === 'names',
  group,
});

/** Shows a quick pick of all labels, directories and files, plus a group of the files whose names match the input. */
async function pickGroup({ worker }: FeatureContext, side: 'target' | 'reference'): Promise<GroupPickItem | undefined> {
  const groups = await worker.runQuery('listGroups', MAX_LISTED_GROUP_COUNT);
  const items = groups.groups.map(({ documentCount, ...group }) => createGroupItem(group, documentCount));
  if (side === 'reference') items.unshift({ label: 'the rest', description: 'every document that is not in A' });
  const picker = vscode.window.createQuickPick<GroupPickItem>();
  picker.title = side === 'target' ? 'Group A' : 'Group B';
  if (groups.totalCount > MAX_LISTED_GROUP_COUNT)
    picker.title += `: the first ${formatCount(MAX_LISTED_GROUP_COUNT)} of ${formatCount(groups.totalCount)} are listed`;
  picker.placeholder = 'Choose a group, or type a part of the file names to make one (* stands for anything)';
  picker.items = items;
  picker.onDidChangeValue(async (name) => {
    const group: DocumentGroup = { kind: 'names', name };
    const isListed = items.some((item) => item.group?.name === name);
    const documentCount =
      name.trim() === '' || isListed ? 0 : await ignoreRejection(worker.runQuery('getGroupSize', group));
    if (picker.value === name) picker.items = documentCount ? [createGroupItem(group, documentCount), ...items] : items;
  });
  picker.show();
  return new Promise<GroupPickItem | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}

export function updateExploreState({ store }: FeatureContext, patch: ExploreState): void {
  store.update({ explore: { ...store.state.explore, ...patch } });
}

export const ANALYSIS_ACTIONS = {
  updateExploreState: (panel: FeatureContext, patch: ExploreState) => updateExploreState(panel, patch),

  /** Switches to the concordance of `search`, optionally filtered to the lines that contain `collocate`. */
  showConcordance(panel: FeatureContext, search: SearchQuery, collocate?: string) {
    const { store } = panel;
    updateExploreState(panel, { view: 'concordance', concordanceView: 'lines', search, collocate });
    store.update({ tab: 'explore' });
  },

  async chooseGroup(panel: FeatureContext, side: 'target' | 'reference') {
    const pickedItem = await pickGroup(panel, side);
    if (pickedItem) updateExploreState(panel, { [side]: pickedItem.group });
  },

  async showDiff(_: FeatureContext, original: SourceRange, duplicate: SourceRange) {
    const [leftUri, rightUri] = [original, duplicate].map(({ sourceId }) => vscode.Uri.parse(sourceId));
    await vscode.commands.executeCommand('vscode.diff', leftUri, rightUri, undefined, {
      viewColumn: getEditorColumn(),
    });
  },

  /**
   * Updates the workspace setting if it has a value, because that overrides the user setting; otherwise the user
   * setting.
   */
  async setKeywordShading(_: FeatureContext, isEnabled: boolean) {
    const hasWorkspaceValue = getSettings().inspect('keywordShading')?.workspaceValue !== undefined;
    await getSettings().update('keywordShading', isEnabled, !hasWorkspaceValue);
  },

  /** Saves a table as CSV. The worker writes the file, because it can be as large as the corpus. */
  async saveTable({ worker }: FeatureContext, request: TableRequest) {
    const uri = await promptForSaveUri(`${request.table}.csv`, { CSV: ['csv'] });
    if (!uri) return;
    if (uri.scheme !== 'file')
      throw new UserError(
        'UNSUPPORTED_URI_SCHEME',
        `Cannot save the table to a "${uri.scheme}:" URI. Choose a path on the machine where Lexiscope runs.`,
      );
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Saving the table' }, () =>
      worker.runQuery('saveTable', request, uri.fsPath),
    );
    showSavedMessage(uri);
  },
};
