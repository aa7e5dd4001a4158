import { useMemo } from 'preact/hooks';
import { computeRelativeFrequency, formatG2, formatSignedNumber } from '../../../src/core/analysis/keyness.ts';
import { formatFilterName, formatGroupName } from '../../../src/core/corpus/document-filter.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../../src/core/util/format.ts';
import type { ComparisonGroups, KeynessDirection } from '../../../src/queries/analysis/keyness.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link, SegmentedControl } from '../../components/buttons.tsx';
import { Chart } from '../../components/chart/chart.tsx';
import type { PlotSeries } from '../../components/chart/plot.ts';
import { Button, Dropdown } from '../../components/controls.tsx';
import { DocumentName } from '../../components/document.tsx';
import { EmptyState, LoadingState } from '../../components/empty-state.tsx';
import { SaveTableLink, showTermConcordance, useExploreState } from '../explore-actions.tsx';
import { KeynessTable } from './keyness-table.tsx';

const GROUP_LETTERS = { target: 'A', reference: 'B' };
const DISPLAY_LABELS = { table: 'Table', plot: 'Plot' };
const DIRECTION_LABELS: Record<KeynessDirection, string> = {
  both: 'Both directions',
  target: 'More in A',
  reference: 'More in B',
};

export function KeynessView() {
  const { target: chosenTarget, reference } = useExploreState();
  const defaultGroupQuery = useQuery('getDefaultGroup', !chosenTarget && []);
  const target = chosenTarget ?? defaultGroupQuery.result;
  if (target) return <KeynessResults groups={{ target, reference }} />;
  if (defaultGroupQuery.isStale) return null;
  return (
    <EmptyState message="There is only one file and no labels, so there are no groups. Open another file to compare it with." />
  );
}

function KeynessResults({ groups }: { groups: ComparisonGroups }) {
  const [display, setDisplay] = useViewState<keyof typeof DISPLAY_LABELS>('compare-form', 'table');
  const [direction, setDirection] = useViewState<KeynessDirection>('compare-direction', 'both');
  const queryState = useQuery('getKeynessPage', [groups, 'both', 0, 0]);
  const summary = queryState.result;
  const emptySide = summary && (['target', 'reference'] as const).find((side) => summary[side].tokenCount === 0);
  const key = JSON.stringify([groups, direction]);
  return (
    <>
      <div class="comparison-groups">
        {(['target', 'reference'] as const).map((side) => (
          <p key={side}>
            <strong>{GROUP_LETTERS[side]}</strong>
            <Link title={`Choose group ${GROUP_LETTERS[side]}`} onClick={() => dispatchAction('chooseGroup', side)}>
              <DocumentName name={groups[side] ? formatGroupName(groups[side]) : 'the rest'} />
            </Link>
            {summary && (
              <span class="muted">
                {formatPlural(summary[side].tokenCount, 'token')} in{' '}
                {formatPlural(summary[side].documentCount, 'document')}
              </span>
            )}
          </p>
        ))}
      </div>
      {!summary ? (
        <LoadingState queryState={queryState} message="Counting…" />
      ) : emptySide ? (
        <EmptyState
          message={`Group ${GROUP_LETTERS[emptySide]} has no tokens${emptySide === 'reference' ? ' outside A' : ''}, so there is nothing to compare.`}
        >
          <Button appearance="primary" onClick={() => dispatchAction('chooseGroup', emptySide)}>
            Choose group {GROUP_LETTERS[emptySide]}
          </Button>
        </EmptyState>
      ) : (
        <>
          <div class="toolbar">
            <SegmentedControl label="Form" value={display} options={DISPLAY_LABELS} onChange={setDisplay} />
            {display === 'table' && (
              <Dropdown label="Direction" value={direction} options={DIRECTION_LABELS} onChange={setDirection} />
            )}
            <SaveTableLink
              request={{
                table: 'comparison',
                args: [groups, display === 'table' ? direction : 'both'],
              }}
            />
          </div>
          {display === 'table' ? (
            <KeynessTable key={key} groups={groups} direction={direction} />
          ) : (
            <KeynessPlot groups={groups} />
          )}
        </>
      )}
    </>
  );
}

const MAX_TERMS_PER_DIRECTION = 200;

function createSeries(name: string, { rows, target, reference }: QueryResult<'getKeynessPage'>): PlotSeries {
  const points = rows.map((row) => ({
    x: 10_000 * computeRelativeFrequency({ count: row.reference, tokenCount: reference.tokenCount }),
    y: 10_000 * computeRelativeFrequency({ count: row.target, tokenCount: target.tokenCount }),
    label: escapeInvisibleCharacters(row.term, 20),
    description: `${escapeInvisibleCharacters(row.term)}\n${formatCount(row.target)} in A, ${formatCount(row.reference)} in B\nG² ${formatG2(row.g2)}, log ratio ${formatSignedNumber(row.logRatio)}`,
    onActivate: () => showTermConcordance(row.term),
  }));
  return { name, points };
}

/**
 * Plots each term's relative frequency in group A against that in group B. Distance from the diagonal is the effect
 * size.
 */
function KeynessPlot({ groups }: { groups: ComparisonGroups }) {
  const targetPage = useQuery('getKeynessPage', [groups, 'target', 0, MAX_TERMS_PER_DIRECTION]).result;
  const referencePage = useQuery('getKeynessPage', [groups, 'reference', 0, MAX_TERMS_PER_DIRECTION]).result;
  const data = useMemo(() => ({}), [targetPage, referencePage]);
  if (!targetPage || !referencePage) return null;
  return (
    <Chart
      fileName="comparison"
      data={data}
      createPlot={() => ({
        kind: 'points',
        title: `The ${formatCount(targetPage.rows.length + referencePage.rows.length)} terms of highest G², up to ${MAX_TERMS_PER_DIRECTION} each way`,
        x: { title: `Per 10,000 tokens in B: ${formatFilterName(targetPage.reference.filter)}`, isLogarithmic: true },
        y: { title: `Per 10,000 tokens in A: ${formatFilterName(targetPage.target.filter)}`, isLogarithmic: true },
        hasDiagonal: true,
        series: [createSeries('More in A', targetPage), createSeries('More in B', referencePage)],
      })}
    />
  );
}
