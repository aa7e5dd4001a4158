import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatPlural } from '../../../src/core/util/format.ts';
import type { PanelState } from '../../../src/protocol/panel.ts';
import type { Inspection } from '../../../src/queries/inspection.ts';
import type { Selection } from '../../../src/queries/selection.ts';
import { DisclosureGroup, Link } from '../../components/buttons.tsx';
import { Button, CloseButton } from '../../components/controls.tsx';
import { ConventionComparison } from '../../views/diagnostics/conventions.tsx';
import { DiagnosisNote } from '../../views/diagnostics/diagnosis.tsx';
import { ScoreBreakdown } from '../../views/diagnostics/score-breakdown.tsx';
import { WordEmbedding } from '../../views/embeddings/word-embedding.tsx';
import { showTermConcordance } from '../../views/explore-actions.tsx';
import { usePanel, useQuery, useViewState } from '../hooks.ts';
import { dispatchAction, runQuery } from '../host-client.ts';
import { InspectionDetails, InspectionTitle, ScoreEquations } from './inspection-details.tsx';

/** Whether a click in the current view changes the selection. */
const selectsOnClick = ({ tab, tokensView = 'tokens' }: PanelState) =>
  tab === 'tokens' ? tokensView === 'tokens' : tab !== 'explore';

function InspectorHeader({ children, buttons }: { children: ComponentChildren; buttons?: ComponentChildren }) {
  return (
    <div class="inspector-header">
      {children}
      <span class="inline-group">
        {buttons}
        <CloseButton label="Clear the selection" onClick={() => dispatchAction('setSelection')} />
      </span>
    </div>
  );
}

export function Inspector() {
  const { inspection, resolvedSelection, state } = usePanel();
  const cursor = state.selection?.term === undefined && state.selection?.token;
  const droppedTextDiagnosis = useQuery('diagnoseCursor', cursor && [cursor]).result;
  if (state.areAnswersHidden) return null;
  if (droppedTextDiagnosis)
    return (
      <aside class="inspector" aria-label="Inspector">
        <InspectorHeader>
          <DiagnosisNote diagnosis={droppedTextDiagnosis} />
        </InspectorHeader>
      </aside>
    );
  if (!inspection || !resolvedSelection)
    return selectsOnClick(state) ? (
      <aside class="inspector idle" aria-label="Inspector">
        Click a token, a term or a cell to see its arithmetic.
      </aside>
    ) : null;

  const { inCorpus, inText, term, dropDiagnosis } = inspection;
  // For a term that is absent from the inspected text, navigate within the document that it was scored in.
  const document = resolvedSelection.document ?? (inText?.count || 'note' in inCorpus ? undefined : inCorpus.document);
  const selectAdjacentOccurrence = async (direction: 1 | -1) => {
    const token = await runQuery('findAdjacentOccurrence', { ...resolvedSelection, document }, direction);
    if (token) dispatchAction('setSelection', { term, token, document });
  };
  const buttons = (
    <>
      <Button appearance="icon" label="Previous occurrence" onClick={() => selectAdjacentOccurrence(-1)}>
        ↑
      </Button>
      <Button appearance="icon" label="Next occurrence" onClick={() => selectAdjacentOccurrence(1)}>
        ↓
      </Button>
    </>
  );
  return (
    <aside class="inspector" aria-label="Inspector">
      <InspectorHeader buttons={buttons}>
        <InspectionTitle inspection={inspection} />
      </InspectorHeader>
      {dropDiagnosis && <DiagnosisNote diagnosis={dropDiagnosis} />}
      <InspectionDetails inspection={inspection}>
        <ConcordanceLink {...inspection} />
      </InspectionDetails>
      {'score' in inCorpus && <ScoreEquations score={inCorpus.score} />}
      <InspectorSections selection={resolvedSelection} inspection={inspection} />
    </aside>
  );
}

/** Links the term's count to its concordance. */
function ConcordanceLink({ term, inCorpus, isUnknown }: Inspection) {
  if (!('totalCount' in inCorpus) || inCorpus.totalCount === 0) return null;
  // For an out-of-vocabulary term, `totalCount` is the count of the unknown token, not of the term.
  const occurrenceText = isUnknown ? 'its occurrences' : formatPlural(inCorpus.totalCount, 'occurrence');
  return (
    <>
      {' · '}
      <Link label={`Show ${occurrenceText} in the corpus`} onClick={() => showTermConcordance(term)}>
        Show
      </Link>
    </>
  );
}

type InspectorSection = 'sources' | 'conventions' | 'neighbours';

/** The inspector's expandable sections, of which at most one is open. */
function InspectorSections({ selection, inspection }: { selection: Selection; inspection: Inspection }) {
  const inCorpus = 'score' in inspection.inCorpus ? inspection.inCorpus : undefined;
  const [expanded, setExpanded] = useViewState<InspectorSection | ''>('inspector-section', '');
  const container = useRef<HTMLDivElement>(null);
  const previousExpanded = useRef(expanded);
  // In a narrow panel a section opens outside the viewport. Its content loads later, so scroll on each resize.
  useLayoutEffect(() => {
    const element = container.current;
    if (!element || expanded === previousExpanded.current) return;
    previousExpanded.current = expanded;
    const observer = new ResizeObserver(() => element.scrollIntoView({ block: 'nearest' }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [expanded, selection.term]);
  const titles = {
    sources: inCorpus && 'Why this number?',
    conventions: inCorpus && 'Why does mine differ?',
    neighbours: 'Nearest words',
  };
  return (
    <div class="inspector-sections" ref={container}>
      <DisclosureGroup titles={titles} expanded={expanded} onChange={setExpanded} />
      {expanded === 'sources' && inCorpus && (
        <ScoreBreakdown key={selection.term} selection={selection} inCorpus={inCorpus} />
      )}
      {expanded === 'conventions' && inCorpus && <ConventionComparison selection={selection} />}
      {expanded === 'neighbours' && <WordEmbedding key={inspection.term} term={inspection.term} />}
    </div>
  );
}
