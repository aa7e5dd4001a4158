import { formatGroupName } from '../../../src/core/corpus/document-filter.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural, formatScore } from '../../../src/core/util/format.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { useQuery, useViewState } from '../../app/hooks.ts';
import { Link } from '../../components/buttons.tsx';
import { Chart } from '../../components/chart/chart.tsx';
import { MAX_SERIES_COUNT, type PlotPoint, type PlotSeries } from '../../components/chart/plot.ts';
import { Checkbox } from '../../components/controls.tsx';
import { revealDocument } from '../../components/document.tsx';
import { EmptyState, LoadingState } from '../../components/empty-state.tsx';
import { Term } from '../../components/term.tsx';
import { SaveTableLink, showTermConcordance, useExploreState } from '../explore-actions.tsx';

type DocumentProjection = QueryResult<'getDocumentProjection'>;
type ProjectionAxis = DocumentProjection['axes'][number];

/** Returns one series per label, largest first. Labels beyond `MAX_SERIES_COUNT` are merged into the last series. */
function createSeries({ points }: DocumentProjection): PlotSeries[] {
  const groups = new Map<string, PlotPoint[]>();
  for (const { name, group, range, x, y } of points) {
    const members = groups.get(group) ?? [];
    members.push({ x, y, description: group ? `${name}\n${group}` : name, onActivate: () => revealDocument(range) });
    groups.set(group, members);
  }
  const series = [...groups].map(([name, points]) => ({ name: name || 'no label', points }));
  series.sort((a, b) => b.points.length - a.points.length);
  if (series.length <= MAX_SERIES_COUNT) return series;
  const remainingSeries = series.splice(MAX_SERIES_COUNT - 1);
  return [
    ...series,
    {
      name: `${formatCount(remainingSeries.length)} other labels`,
      points: remainingSeries.flatMap(({ points }) => points),
    },
  ];
}

function formatAxisTitle({ negativeTerms, positiveTerms }: ProjectionAxis): string {
  const [negativeLabel, positiveLabel] = [negativeTerms, positiveTerms].map((terms) =>
    terms
      .slice(0, 2)
      .map(({ term }) => escapeInvisibleCharacters(term, 12))
      .join(', '),
  );
  return negativeLabel ? `← ${negativeLabel}      ${positiveLabel} →` : `${positiveLabel} →`;
}

export function ProjectionView() {
  const { target } = useExploreState();
  const [highlightsTarget, setHighlightsTarget] = useViewState('projection-highlight', false);
  const queryState = useQuery('getDocumentProjection', [{ highlightedGroup: highlightsTarget ? target : undefined }]);
  const projection = queryState.result;
  if (!projection) return <LoadingState queryState={queryState} message="Placing the documents…" />;
  const [xAxis, yAxis] = projection.axes;
  if (!yAxis?.value)
    return (
      <EmptyState message="A map needs documents that differ in at least two directions. Add documents, or split them by paragraph." />
    );
  const directions: [string, ProjectionAxis, 'negativeTerms' | 'positiveTerms'][] = [
    ['Right', xAxis, 'positiveTerms'],
    ['Left', xAxis, 'negativeTerms'],
    ['Up', yAxis, 'positiveTerms'],
    ['Down', yAxis, 'negativeTerms'],
  ];
  const sampleNote =
    projection.points.length < projection.documentCount
      ? `${formatCount(projection.points.length)} evenly chosen of `
      : '';
  return (
    <>
      <Chart
        fileName="map"
        data={projection}
        createPlot={() => ({
          kind: 'points',
          title: `${sampleNote}${formatPlural(projection.documentCount, 'document')}, by truncated SVD`,
          x: { title: formatAxisTitle(xAxis) },
          y: { title: formatAxisTitle(yAxis) },
          series: createSeries(projection),
        })}
      >
        <SaveTableLink request={{ table: 'map', args: [] }} />
      </Chart>
      <dl class="definition-list axis-terms">
        {directions
          .filter(([, axis, termsKey]) => axis[termsKey].length > 0)
          .map(([name, axis, termsKey]) => [
            <dt key={name} title={`Singular value ${formatScore(axis.value)}`}>
              {name}
            </dt>,
            <dd key={`${name} terms`}>
              {axis[termsKey].map(({ term, loading }) => (
                <Link
                  key={term}
                  title={`Loading ${formatScore(loading)}. Show its occurrences`}
                  onClick={() => showTermConcordance(term)}
                >
                  <Term term={term} />
                </Link>
              ))}
            </dd>,
          ])}
      </dl>
      {target && (
        <div class="toolbar">
          <Checkbox checked={highlightsTarget} onChange={setHighlightsTarget}>
            Mark group A: <bdi>{escapeInvisibleCharacters(formatGroupName(target), 40)}</bdi>
          </Checkbox>
        </div>
      )}
    </>
  );
}
