import * as vscode from 'vscode';
import { getLessonViewName } from '../../core/lessons/lesson.ts';
import { UserError } from '../../core/util/errors.ts';
import { getDisplayPath, getSourceId } from '../editor/documents.ts';
import { getEditorColumn } from '../editor/navigation.ts';
import type { CommandContext, EditorFeatureContext, Feature, FeatureContext } from '../feature.ts';
import { showError } from '../messages.ts';
import { promptForSaveUri } from '../save-dialog.ts';
import { closeLesson, showStep, updateLesson } from './actions.ts';
import { getLessonId, isLessonFile, pickLesson, readLessonText } from './catalog.ts';
import { hasDifferentText, isExistingFile, openWorkingCopy } from './working-copies.ts';

/** Opens the lesson at `clickedUri`, which context menus pass, or else shows the lesson picker. */
async function openLesson(context: CommandContext, clickedUri?: unknown): Promise<void> {
  const { extensionContext } = context;
  const id =
    clickedUri instanceof vscode.Uri ? getLessonId(extensionContext, clickedUri) : await pickLesson(extensionContext);
  if (!id) return;
  // In an empty window, create two editor groups first. Otherwise the panel would open to the left of the text.
  if (!context.openPanel && vscode.window.tabGroups.all.every(({ tabs }) => tabs.length === 0))
    await vscode.commands.executeCommand('workbench.action.editorLayoutTwoColumns');
  await showStep(context.showPanel(), id);
  context.focusPanel();
}

async function createLesson(context: CommandContext): Promise<void> {
  const { worker, store, ready } = context.showPanelWithText();
  await ready;
  const source = await worker.runQuery(
    'createLessonFromPanel',
    getLessonViewName(store.state) ?? 'top-terms',
    store.state.selection,
  );
  const chosenUri = await promptForSaveUri('my.lesson.md', { Lesson: ['md'] });
  if (!chosenUri) return;
  // Lessons are discovered by their suffix, so add it. The dialog confirmed overwriting only the name as typed.
  const uri = isLessonFile(chosenUri)
    ? chosenUri
    : chosenUri.with({ path: chosenUri.path.replace(/(\.md)?$/i, '.lesson.md') });
  if (uri !== chosenUri && (await isExistingFile(uri)))
    throw new UserError(
      'FILE_EXISTS',
      `Nothing was saved: a lesson’s file name must end in .lesson.md, and ${getDisplayPath(uri)} already exists. Choose another name.`,
    );
  await vscode.workspace.fs.writeFile(uri, Buffer.from(source));
  await vscode.window.showTextDocument(uri, { viewColumn: getEditorColumn() });
}

/** Opens copies of the samples in `fileNames`, then executes `command` with the last one active. */
async function runCommandOnSamples(
  { openPanel, extensionContext }: CommandContext,
  fileNames: string[],
  command: string,
): Promise<void> {
  if (openPanel) closeLesson(openPanel);
  for (const fileName of fileNames) {
    const text = await readLessonText(vscode.Uri.joinPath(extensionContext.extensionUri, 'media', 'samples', fileName));
    const { document, viewColumn } = await openWorkingCopy(extensionContext, fileName, text);
    await vscode.window.showTextDocument(document, viewColumn);
  }
  await vscode.commands.executeCommand(command);
}

/** Tracks edits to the step's text in `isEdited`, and reloads the current step when the lesson file is saved. */
function watchLessonDocuments(panel: EditorFeatureContext): vscode.Disposable {
  const { store } = panel;
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      const { lesson } = store.state;
      if (lesson?.sourceId === getSourceId(document))
        updateLesson(panel, { isEdited: hasDifferentText(document, lesson.step.sample) });
    }),
    vscode.workspace.onWillSaveTextDocument(({ document, reason }) => {
      const { lesson } = store.state;
      // Ignore auto-save: reloading the step would switch editors while the author is typing.
      if (lesson?.id === getSourceId(document) && reason === vscode.TextDocumentSaveReason.Manual)
        showStep(panel, lesson.id, lesson.stepIndex).then(
          () => vscode.window.showTextDocument(document, getEditorColumn()),
          showError,
        );
    }),
  );
}

/** Closes the lesson when another document becomes the inspection target, because its values refer to its own text. */
function closeLessonOnTargetChange({ store }: FeatureContext): vscode.Disposable {
  return store.onDidChange(() => {
    const { lesson, inspectionTarget, corpus } = store.state;
    if (!lesson || !inspectionTarget || inspectionTarget.sourceId === lesson.sourceId) return;
    // Keep the view, and any corpus, set by the command that changed the target.
    const { previousPanelState } = lesson;
    store.update({
      recipe: previousPanelState.recipe,
      corpus: corpus.from === 'file' ? previousPanelState.corpus : corpus,
      lesson: undefined,
      areAnswersHidden: false,
    });
  });
}

export const LESSONS_FEATURE: Feature = {
  commands: {
    openLesson,
    newLesson: createLesson,
    encodeSample: (context) => runCommandOnSamples(context, ['kite.txt'], 'lexiscope.encodeFile'),
    exploreSamples: (context) =>
      runCommandOnSamples(context, ['bread.txt', 'harbour.txt', 'kite.txt'], 'lexiscope.exploreOpenDocuments'),
  },
  panelContributions: [watchLessonDocuments, closeLessonOnTargetChange],
};
