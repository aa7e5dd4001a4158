import type { DocumentGroup } from '../core/corpus/document-filter.ts';
import type { LessonStep } from '../core/lessons/lesson.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import type { GradingResult } from '../queries/lessons/grading.ts';
import type { SearchQuery } from '../queries/search/search-query.ts';
import type { Selection } from '../queries/selection.ts';
import type { WorkerConfig, WorkerStatus } from './worker.ts';

export type PanelTab = 'tokens' | 'vocabulary' | 'one-hot' | 'documents' | 'explore';

/** The reason why there is no text to inspect. */
export interface NoTextReason {
  cause: 'empty-selection' | 'not-text' | 'no-editor';
  message: string;
}

/** The user's choices in the panel. The extension host owns them; the webview persists a copy to survive a reload. */
export interface PanelState extends WorkerConfig {
  scope: 'selection' | 'file';
  isPinned: boolean;
  tab: PanelTab;
  documentsView: 'top-terms' | 'heatmap';
  oneHotView?: 'one-hot' | 'batch';
  tokensView?: 'tokens' | 'compare' | 'decode' | 'train';
  selection?: Selection;
  noTextReason?: NoTextReason;
  explore?: ExploreState;
  lesson?: LessonState;
  /**
   * True while an exercise is unanswered. Views, hovers and decorations must then hide values that reveal the answer.
   */
  areAnswersHidden?: boolean;
  /** The recipe before the last change. */
  previousRecipe?: Recipe;
}

/** What VS Code persists for the webview while it is hidden and across reloads. */
export interface PersistedState {
  /** Increment it when `state` or `views` changes incompatibly, and migrate in `extension/persisted-state.ts`. */
  version: 2;
  state?: PanelState;
  /** The values of `useViewState`, by key. Those of another version are discarded. */
  views: Record<string, unknown>;
}

export interface PanelSnapshot {
  state: PanelState;
  status: WorkerStatus;
}

/**
 * The RPC methods that the webview calls. `runQuery` is forwarded to the worker; `dispatchAction` runs an entry of
 * `ACTIONS`.
 */
export interface HostApi {
  getSnapshot(): PanelSnapshot;
  runQuery(name: string, args: unknown[]): Promise<unknown>;
  dispatchAction(name: string, args: unknown[]): Promise<unknown>;
}

/** The one-way RPC messages from the extension host to the webview. */
export interface WebviewEvents {
  setSnapshot(snapshot: PanelSnapshot): void;
}

export type ExploreView = 'concordance' | 'similar' | 'compare' | 'map' | 'overview';

/** The Explore tab's state that the extension host, or more than one view, reads or writes. */
export interface ExploreState {
  view?: ExploreView;
  search?: SearchQuery;
  /** Whether the concordance shows matching lines, their dispersion or their collocates. */
  concordanceView?: 'lines' | 'spread' | 'neighbours';
  /** Restricts the concordance to lines that contain this collocate. */
  collocate?: string;
  target?: DocumentGroup;
  reference?: DocumentGroup;
  /** A copy of the setting `lexiscope.keywordShading`, which the webview cannot read. */
  isKeywordShadingEnabled?: boolean;
}

/** The open lesson and its current step. */
export interface LessonState {
  /** The file name of a built-in lesson, or the URI of any other lesson. */
  id: string;
  title: string;
  stepIndex: number;
  outline: { title: string; isExercise: boolean; isSolved: boolean }[];
  step: LessonStep;
  /** The URI of the student's copy of the step's text. */
  sourceId: string;
  isEdited: boolean;
  /** Changes each time a step is applied. The webview then resets its view state. */
  visitId: number;
  /** Set once an answer is graded or the solution is requested. */
  gradingResult?: GradingResult & { answer?: string };
  /** The state to restore when the lesson closes. */
  previousPanelState: Pick<PanelState, 'recipe' | 'corpus' | 'vocabularyScope' | 'scope' | 'tab' | 'documentsView'>;
}
