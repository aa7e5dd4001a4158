import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Link } from '../components/buttons.tsx';
import { Button, CloseButton } from '../components/controls.tsx';
import { EmptyState } from '../components/empty-state.tsx';
import { Term } from '../components/term.tsx';
import { LessonPane } from '../views/lessons/lesson-pane.tsx';
import { isViewHidden, useStepViewState } from '../views/lessons/step-view-state.ts';
import { Header } from './header/header.tsx';
import { PanelContext, usePanel, useQuery, useViewState } from './hooks.ts';
import { actionErrorStore, dispatchAction, snapshotStore, useStore } from './host-client.ts';
import { HoverCard } from './inspector/hover-card.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { TABS, TabBar } from './tab-bar.tsx';

/** A section that starts collapsed. Lessons use it for the header and the inspector, to save vertical space. */
function CollapsibleSection({
  name,
  title,
  children,
}: {
  name: string;
  title: ComponentChildren;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useViewState(`${name}-open`, false);
  const headerRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isOpen) headerRef.current?.nextElementSibling?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  return (
    <>
      <div class={`disclosure disclosure-${name}`} ref={headerRef}>
        <Link isExpanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {title}
        </Link>
      </div>
      {isOpen && children}
    </>
  );
}

export function App() {
  const snapshot = useStore(snapshotStore);
  return (
    snapshot && (
      <PanelContext.Provider value={snapshot}>
        <PanelLayout />
      </PanelContext.Provider>
    )
  );
}

function PanelLayout() {
  const panel = usePanel();
  const { selection, tab, lesson, areAnswersHidden } = panel.state;
  const inspection = useQuery('inspectSelection', selection && [selection]).result;
  const token = inspection?.token && {
    sourceId: inspection.token.sourceId,
    start: inspection.token.start,
    end: inspection.token.end,
  };
  const resolvedSelection = selection && { term: inspection?.term, token, document: selection.document };
  useStepViewState(lesson);
  return (
    <PanelContext.Provider value={{ ...panel, inspection, resolvedSelection }}>
      {lesson && <LessonPane lesson={lesson} />}
      <div
        class={lesson?.step.view === 'neighbours' ? 'view-container embedding-step' : 'view-container'}
        key={lesson?.visitId}
      >
        {!lesson && <Header />}
        {lesson && !areAnswersHidden && (
          <CollapsibleSection name="controls" title="Recipe and controls">
            <Header />
          </CollapsibleSection>
        )}
        <ActionErrorBanner />
        <TabBar />
        <main class="body">
          <section class="view" id="view" role="tabpanel" aria-labelledby={`tab-${tab}`}>
            <CurrentView />
          </section>
          {lesson ? <CollapsibleInspector /> : <Inspector />}
        </main>
      </div>
      {!areAnswersHidden && <HoverCard />}
    </PanelContext.Provider>
  );
}

function CurrentView() {
  const { state, status } = usePanel();
  const { View } = TABS[state.tab];
  if (status.errorMessage) {
    return (
      <EmptyState message={status.errorMessage}>
        <Button appearance="primary" onClick={() => dispatchAction('restartWorker')}>
          Retry
        </Button>
      </EmptyState>
    );
  }
  return isViewHidden(state) ? (
    <EmptyState message="This view is hidden until you answer. Work from the text in the editor." />
  ) : (
    <View />
  );
}

function CollapsibleInspector() {
  const { inspection, state } = usePanel();
  if (!inspection || state.areAnswersHidden) return null;
  return (
    <CollapsibleSection
      name="inspector"
      title={
        <>
          Inspect <Term term={inspection.term} />
        </>
      }
    >
      <Inspector />
    </CollapsibleSection>
  );
}

function ActionErrorBanner() {
  const message = useStore(actionErrorStore);
  if (!message) return null;
  return (
    <div class="error-banner" role="alert">
      <span>{message}</span>
      <CloseButton label="Dismiss" onClick={() => actionErrorStore.set(undefined)} />
    </div>
  );
}
