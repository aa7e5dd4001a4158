import * as vscode from 'vscode';
import type { Span } from '../../core/tokenization/token-list.ts';
import { ignoreRejection } from '../../core/util/errors.ts';
import type { SourceRange } from '../../queries/selection.ts';
import type { FeatureContext } from '../feature.ts';
import { createSourceRange, toEditorRange } from './documents.ts';

/** Returns the spans to decorate in `visibleRange`: one array per entry of `styles`, in the same order. */
export type DecorationProvider = (visibleRange: SourceRange) => Promise<Span[][]>;

const MARGIN_LINES = 20;

/**
 * Keeps decorations up to date in the visible ranges of every editor. They are recomputed on each worker revision and
 * whenever the JSON of `getDependencies()` changes. Disposing the result removes them.
 */
export function registerDecorationProvider(
  { worker, store }: FeatureContext,
  styles: vscode.DecorationRenderOptions[],
  provideSpans: DecorationProvider,
  getDependencies: () => unknown = () => 0,
): vscode.Disposable {
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  const decorationTypes = styles.map((style) =>
    vscode.window.createTextEditorDecorationType({ rangeBehavior, ...style }),
  );
  const activeUpdates = new Map<vscode.TextEditor, { isDirty: boolean }>();
  let isDisposed = false;

  async function updateEditor(editor: vscode.TextEditor): Promise<void> {
    const activeUpdate = activeUpdates.get(editor);
    if (activeUpdate) {
      activeUpdate.isDirty = true;
      return;
    }
    const update = { isDirty: true };
    activeUpdates.set(editor, update);
    while (update.isDirty && !isDisposed) {
      update.isDirty = false;
      const { document, visibleRanges } = editor;
      const { version } = document;
      const sourceRanges = visibleRanges.map((range) => createSourceRange(document, addMargin(range)));
      const results = await Promise.all(
        sourceRanges.map((visibleRange) => ignoreRejection(provideSpans(visibleRange))),
      );
      // Discard spans computed for an older document version. The edit triggers another update.
      if (isDisposed || document.version !== version) continue;
      decorationTypes.forEach((type, typeIndex) => {
        const spans = new Map(
          results
            .flatMap((spansByType) => spansByType?.[typeIndex] ?? [])
            .map((span) => [`${span.start}-${span.end}`, span]),
        );
        editor.setDecorations(
          type,
          [...spans.values()].map((span) => toEditorRange(document, span)),
        );
      });
    }
    activeUpdates.delete(editor);
  }

  const updateAllEditors = () => vscode.window.visibleTextEditors.forEach(updateEditor);
  let lastDependenciesJson = JSON.stringify(getDependencies());
  const updateIfDependenciesChanged = () => {
    const dependenciesJson = JSON.stringify(getDependencies());
    if (dependenciesJson !== lastDependenciesJson) updateAllEditors();
    lastDependenciesJson = dependenciesJson;
  };
  return vscode.Disposable.from(
    {
      dispose: () => {
        isDisposed = true;
      },
    },
    worker.onDidChangeRevision(updateAllEditors),
    // The next revision arrives only after the corpus is reindexed; the edited document's tokens are available sooner.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0)
        vscode.window.visibleTextEditors.filter((editor) => editor.document === document).forEach(updateEditor);
    }),
    store.onDidChange(updateIfDependenciesChanged),
    vscode.workspace.onDidChangeConfiguration(updateIfDependenciesChanged),
    vscode.window.onDidChangeVisibleTextEditors(updateAllEditors),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => updateEditor(textEditor)),
    ...decorationTypes,
  );
}

/**
 * Extends a range by `MARGIN_LINES` in both directions. A start beyond column 2000 is kept: it lies in a long wrapped
 * line, which may begin megabytes earlier.
 */
function addMargin({ start, end }: vscode.Range): vscode.Range {
  const extendedStart = start.character > 2000 ? start : new vscode.Position(Math.max(0, start.line - MARGIN_LINES), 0);
  return new vscode.Range(extendedStart, new vscode.Position(end.line + MARGIN_LINES, 0));
}
