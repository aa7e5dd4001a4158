import * as vscode from 'vscode';
import { ignoreRejection } from '../../core/util/errors.ts';
import { formatPlural } from '../../core/util/format.ts';
import type { FeatureContext } from '../feature.ts';
import { onDidChangeAnswersHidden } from '../panel-store.ts';
import { getSelectedSpans, getSourceId } from './documents.ts';

/** Shows the token and term counts of the editor's selection or, if that is empty, of the inspection target. */
export function registerStatusBarItem(panel: FeatureContext): vscode.Disposable {
  const { worker, store } = panel;
  const item = vscode.window.createStatusBarItem('lexiscope.counts', vscode.StatusBarAlignment.Right, 101);
  item.name = 'Lexiscope';
  item.command = 'lexiscope.showPanel';
  let timer: NodeJS.Timeout | undefined;
  let latestRequestId = 0;

  async function updateItem(requestId: number): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const spans = editor ? getSelectedSpans(editor) : [];
    const selectionCounts =
      editor && spans.length > 0
        ? await ignoreRejection(
            worker.runQuery('getSelectionCounts', { sourceId: getSourceId(editor.document), spans }),
          )
        : undefined;
    const counts = selectionCounts ?? (await ignoreRejection(worker.runQuery('getTextSummary')));
    if (requestId !== latestRequestId) return;
    if (!counts || store.state.areAnswersHidden) return item.hide();
    item.text = `$(symbol-array) ${formatPlural(counts.tokenCount, 'token')} · ${formatPlural(counts.termCount, 'term')}`;
    item.tooltip = `Lexiscope: ${selectionCounts ? 'the selection' : 'the inspected text'}. Click to show the panel.`;
    item.show();
  }

  const cancelUpdate = () => {
    clearTimeout(timer);
    latestRequestId++;
  };
  const scheduleUpdate = () => {
    cancelUpdate();
    timer = setTimeout(updateItem, 50, latestRequestId);
  };
  return vscode.Disposable.from(
    item,
    { dispose: cancelUpdate },
    worker.onDidChangeRevision(scheduleUpdate),
    onDidChangeAnswersHidden(store, scheduleUpdate),
    vscode.window.onDidChangeTextEditorSelection(scheduleUpdate),
  );
}
