import type { FunctionComponent } from 'preact';
import type { ExploreView, PanelTab } from '../../src/protocol/panel.ts';
import { SegmentedControl } from '../components/buttons.tsx';
import { CorpusGuard } from '../components/empty-state.tsx';
import { KeynessView } from '../views/analysis/keyness.tsx';
import { OverviewView } from '../views/analysis/overview.tsx';
import { ProjectionView } from '../views/analysis/projection.tsx';
import { SimilarityView } from '../views/analysis/similarity.tsx';
import { useExploreState } from '../views/explore-actions.tsx';
import { ConcordanceView } from '../views/search/concordance.tsx';
import { TokensTab } from '../views/tokenization/tokens.tsx';
import { DocumentsTab } from '../views/vectorization/documents.tsx';
import { OneHotTab } from '../views/vectorization/one-hot.tsx';
import { VocabularyTab } from '../views/vectorization/vocabulary.tsx';
import { usePanel } from './hooks.ts';
import { dispatchAction } from './host-client.ts';

export const TABS: Record<PanelTab, { title: string; View: FunctionComponent }> = {
  tokens: { title: 'Tokens', View: TokensTab },
  vocabulary: { title: 'Vocabulary', View: VocabularyTab },
  'one-hot': { title: 'One-hot', View: OneHotTab },
  documents: { title: 'Documents', View: DocumentsTab },
  explore: { title: 'Explore', View: ExploreTab },
};

export function TabBar() {
  const activeTab = usePanel().state.tab;
  const tabs = Object.keys(TABS) as PanelTab[];
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const activeIndex = tabs.indexOf(activeTab);
    const nextIndex = { ArrowLeft: activeIndex - 1, ArrowRight: activeIndex + 1, Home: 0, End: -1 }[key];
    const tab = nextIndex !== undefined && tabs.at(nextIndex % tabs.length);
    if (!tab) return;
    document.getElementById(`tab-${tab}`)?.focus();
    dispatchAction('updateState', { tab });
  };
  return (
    <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          type="button"
          role="tab"
          key={tab}
          id={`tab-${tab}`}
          aria-controls="view"
          aria-selected={tab === activeTab}
          tabIndex={tab === activeTab ? 0 : -1}
          onClick={() => dispatchAction('updateState', { tab })}
        >
          {TABS[tab].title}
        </button>
      ))}
    </div>
  );
}

const VIEW_LABELS: Record<ExploreView, string> = {
  overview: 'Overview',
  concordance: 'Concordance',
  similar: 'Similar',
  compare: 'Compare',
  map: 'Map',
};

const VIEWS: Record<ExploreView, FunctionComponent> = {
  overview: OverviewView,
  concordance: ConcordanceView,
  similar: SimilarityView,
  compare: KeynessView,
  map: ProjectionView,
};

function ExploreTab() {
  const { view = 'overview' } = useExploreState();
  const View = VIEWS[view];
  return (
    <CorpusGuard>
      {() => (
        <>
          <div class="toolbar">
            <SegmentedControl
              label="View"
              value={view}
              options={VIEW_LABELS}
              onChange={(view) => dispatchAction('updateExploreState', { view })}
            />
          </div>
          <View />
        </>
      )}
    </CorpusGuard>
  );
}
