// The effects of a lesson step on the other views.

import { useMemo } from 'preact/hooks';
import { DEFAULT_WINDOW_SIZE } from '../../../src/core/embeddings/co-occurrence.ts';
import { getLessonViewName } from '../../../src/core/lessons/lesson.ts';
import { MEASURES } from '../../../src/core/lessons/measures.ts';
import type { LessonState, PanelState } from '../../../src/protocol/panel.ts';
import { persistedState, savePersistedState } from '../../app/host-client.ts';

/** Resets the persisted view state to the step's defaults, once per `visitId`. Views read it when they remount. */
export function useStepViewState(lesson: LessonState | undefined): void {
  useMemo(() => {
    if (!lesson || persistedState.views['lesson-visit'] === lesson.visitId) return;
    const { view, inspector, merges = 0 } = lesson.step;
    persistedState.views = {
      'lesson-visit': lesson.visitId,
      'round-trip-open': view === 'round-trip',
      'inspector-section': view === 'neighbours' ? 'neighbours' : '',
      'neighbours-window': DEFAULT_WINDOW_SIZE,
      'inspector-open': inspector ?? view === 'neighbours',
      'training-step': merges,
      'heatmap-top': false,
    };
    savePersistedState();
  }, [lesson?.visitId]);
}

/** Whether the current view would reveal the exercise's answer even with its values hidden. */
export function isViewHidden(state: PanelState): boolean {
  const measure = state.areAnswersHidden && state.lesson?.step.exercise?.measure;
  return measure ? !MEASURES[measure.name].allowedViews.some((view) => view === getLessonViewName(state)) : false;
}
