import type { ExploreState, NoTextReason, PanelState, PersistedState } from '../protocol/panel.ts';
import type { InspectionTarget, VocabularyScope } from '../queries/editor-state.ts';

type Version1Choices = Pick<PanelState, 'recipe' | 'corpus' | 'scope' | 'tab' | 'documentsView'> & {
  vocabularyOwner: VocabularyScope;
};

/** The fields of version 1 that are migrated. That version has no `version` key. */
interface Version1State extends Version1Choices, Pick<PanelState, 'tokensView' | 'oneHotView'> {
  focus?: InspectionTarget;
  noText?: NoTextReason;
  pinned: boolean;
  explore?: Pick<ExploreState, 'view' | 'target' | 'reference'>;
  lesson?: { before: Version1Choices };
}

/** Returns the state to restore from what the webview persisted, or `undefined` if the panel should start anew. */
export function readPersistedState(persisted: Partial<PersistedState> | undefined): Partial<PanelState> | undefined {
  if (!persisted?.state) return undefined;
  if (persisted.version === undefined) return migrateVersion1(persisted.state as unknown as Version1State);
  return persisted.version === 2 ? persisted.state : undefined;
}

/** An open lesson is closed. Its progress is stored separately, so it reopens at the same step. */
function migrateVersion1(state: Version1State): Partial<PanelState> {
  const { recipe, corpus, scope, tab, documentsView, vocabularyOwner } = state.lesson?.before ?? state;
  const choices = { recipe, corpus, scope, tab, documentsView, vocabularyScope: vocabularyOwner };
  if (state.lesson) return choices;
  const { focus, noText, pinned, tokensView, oneHotView, explore: { view, target, reference } = {} } = state;
  const explore = { view, target, reference };
  return {
    ...choices,
    inspectionTarget: focus,
    noTextReason: noText,
    isPinned: pinned,
    tokensView,
    oneHotView,
    explore,
  };
}
