// Applies lesson steps to the panel state.

import * as vscode from 'vscode';
import { type CellReference, type Lesson, PANEL_STATE_BY_VIEW } from '../../core/lessons/lesson.ts';
import { getCellReference } from '../../core/lessons/measures.ts';
import { ignoreRejection, UserError } from '../../core/util/errors.ts';
import type { LessonState } from '../../protocol/panel.ts';
import { getDisplayPath, getSourceId } from '../editor/documents.ts';
import { getEditorColumn } from '../editor/navigation.ts';
import type { EditorFeatureContext, FeatureContext } from '../feature.ts';
import {
  getLessonProgress,
  getLessonUri,
  listCourseLessonIds,
  pickLesson,
  readLessonText,
  saveProgress,
} from './catalog.ts';
import { closeWorkingCopy, hasDifferentText, openWorkingCopy, resetWorkingCopy } from './working-copies.ts';

let cachedLesson: { source: string; lesson: Lesson } | undefined;

/** Parses a lesson, caching the last result. On a parse error, opens the file at that line and throws. */
async function loadLesson({ extensionContext, worker }: FeatureContext, id: string): Promise<Lesson> {
  const uri = getLessonUri(extensionContext, id);
  const source = await readLessonText(uri);
  if (cachedLesson?.source === source) return cachedLesson.lesson;
  const result = await worker.runQuery('loadLesson', source);
  if ('lesson' in result) {
    cachedLesson = { source, lesson: result.lesson };
    return result.lesson;
  }
  const { line, message } = result.error;
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uri, { viewColumn: getEditorColumn(), selection });
  throw new UserError('INVALID_LESSON', `${getDisplayPath(uri)}, line ${line}: ${message}`);
}

export function updateLesson({ store }: FeatureContext, patch: Partial<LessonState>): void {
  const { lesson } = store.state;
  if (lesson) store.update({ lesson: { ...lesson, ...patch } });
}

let stepQueue: Promise<unknown> = Promise.resolve();

/**
 * Queues `applyStep`. Calls are serialized, because a concurrent call could close the document that another just
 * opened.
 */
export function showStep(...args: Parameters<typeof applyStep>): Promise<void> {
  const pendingStep = stepQueue.then(() => applyStep(...args));
  stepQueue = ignoreRejection(pendingStep);
  return pendingStep;
}

/** Shows the step at `requestedIndex`, which defaults to the saved progress. `reset` reverts the student's edits. */
async function applyStep(panel: EditorFeatureContext, id: string, requestedIndex?: number, { reset = false } = {}) {
  const { store, documentSynchronizer, extensionContext } = panel;
  await panel.ready;
  const { title, steps } = await loadLesson(panel, id);
  const progress = getLessonProgress(extensionContext, id);
  const stepIndex = Math.max(0, Math.min(steps.length - 1, requestedIndex ?? progress?.step ?? 0));
  const step = steps[stepIndex];
  const { lesson: previousLesson, recipe, corpus, vocabularyScope, scope, tab, documentsView } = store.state;

  const { document } = await openWorkingCopy(extensionContext, 'lesson.txt', step.sample, id);
  if (reset) await resetWorkingCopy(document, step.sample);
  documentSynchronizer.syncDocument(document);
  const outline = steps.map(({ title, exercise }) => ({
    title,
    isExercise: exercise !== undefined,
    isSolved: exercise !== undefined && (progress?.solved.includes(title) ?? false),
  }));
  const sourceId = getSourceId(document);
  // Use a single update, so that an exercise's values are never rendered before `areAnswersHidden` is set.
  store.update({
    ...PANEL_STATE_BY_VIEW[step.view],
    recipe: step.recipe,
    previousRecipe: undefined,
    scope: 'file',
    isPinned: true,
    inspectionTarget: { sourceId },
    noTextReason: undefined,
    selection: undefined,
    corpus: { from: 'file', unit: step.unit },
    vocabularyScope: step.indices,
    areAnswersHidden: step.exercise !== undefined,
    lesson: {
      id,
      title,
      stepIndex,
      outline,
      step,
      sourceId,
      isEdited: hasDifferentText(document, step.sample),
      visitId: Date.now(),
      previousPanelState: previousLesson?.previousPanelState ?? {
        recipe,
        corpus,
        vocabularyScope,
        scope,
        tab,
        documentsView,
      },
    },
  });
  // In a heatmap exercise, select the cell in question. In other views that selection would reveal the answer.
  await selectCell(
    panel,
    step.exercise && step.view === 'heatmap' ? getCellReference(step.exercise.measure) : step.select,
  );
  await saveCurrentProgress(panel);
  if (previousLesson && previousLesson.sourceId !== sourceId) await closeWorkingCopy(previousLesson.sourceId);
}

export async function selectCell({ store, worker }: FeatureContext, cell: CellReference | undefined): Promise<void> {
  if (cell?.term === undefined && cell?.document === undefined) return;
  store.update({ selection: await ignoreRejection(worker.runQuery('resolveCellReference', cell)) });
}

async function saveCurrentProgress(
  { store, extensionContext }: FeatureContext,
  { finished = false } = {},
): Promise<void> {
  const { lesson } = store.state;
  if (!lesson) return;
  const { id, stepIndex, outline } = lesson;
  await saveProgress(extensionContext, id, {
    step: finished ? 0 : stepIndex,
    steps: outline.length,
    solved: outline.filter(({ isSolved }) => isSolved).map(({ title }) => title),
    exercises: outline.filter(({ isExercise }) => isExercise).length,
    finished: finished || (getLessonProgress(extensionContext, id)?.finished ?? false),
  });
}

/** Restores the panel state from before the lesson. The lesson's document stays open. */
export function closeLesson({ store, editorTracker }: EditorFeatureContext): void {
  const { lesson } = store.state;
  if (!lesson) return;
  store.update({
    ...lesson.previousPanelState,
    lesson: undefined,
    areAnswersHidden: false,
    isPinned: false,
    selection: undefined,
  });
  editorTracker.syncWithActiveEditor();
}

async function goToStep(panel: EditorFeatureContext, stepIndex: number, options?: { reset: boolean }): Promise<void> {
  const { lesson } = panel.store.state;
  if (lesson) await showStep(panel, lesson.id, stepIndex, options);
}

/**
 * Grades `answer`, or shows the solution if it is undefined. Returns false, and keeps answers hidden, if it cannot be
 * parsed.
 */
async function submitExerciseAnswer(panel: FeatureContext, answer?: string): Promise<boolean> {
  const { store, worker } = panel;
  const { lesson } = store.state;
  if (!lesson?.step.exercise) return true;
  const { measure } = lesson.step.exercise;
  const gradingResult = await worker.runQuery('gradeAnswer', measure, answer);
  if (gradingResult.outcome === 'unreadable') return false;
  if (store.state.lesson?.visitId !== lesson.visitId) return true;
  const outline = lesson.outline.map((entry, index) =>
    index === lesson.stepIndex && gradingResult.outcome === 'right' ? { ...entry, isSolved: true } : entry,
  );
  updateLesson(panel, { gradingResult: { ...gradingResult, answer }, outline });
  store.update({ areAnswersHidden: false });
  await selectCell(panel, lesson.step.select ?? getCellReference(measure));
  await saveCurrentProgress(panel);
  return true;
}

/** Marks the lesson as finished, then opens the next built-in lesson or, if there is none, the lesson picker. */
async function finishLesson(panel: EditorFeatureContext): Promise<void> {
  const { extensionContext, store } = panel;
  const courseLessonIds = await listCourseLessonIds(extensionContext);
  const lessonIndex = courseLessonIds.indexOf(store.state.lesson?.id ?? '');
  await saveCurrentProgress(panel, { finished: true });
  const nextCourseLessonId = lessonIndex < 0 ? undefined : courseLessonIds.at(lessonIndex + 1);
  if (!nextCourseLessonId) closeLesson(panel);
  const nextLessonId = nextCourseLessonId ?? (await pickLesson(extensionContext));
  if (nextLessonId) await showStep(panel, nextLessonId);
}

export const LESSONS_ACTIONS = { goToStep, submitExerciseAnswer, finishLesson, closeLesson };
