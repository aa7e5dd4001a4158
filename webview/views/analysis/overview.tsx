import { escapeInvisibleCharacters, formatCount, formatPercent, formatPlural } from '../../../src/core/util/format.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { useQuery } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Chart } from '../../components/chart/chart.tsx';
import type { Plot } from '../../components/chart/plot.ts';
import { Checkbox } from '../../components/controls.tsx';
import { revealDocument } from '../../components/document.tsx';
import { LoadingState } from '../../components/empty-state.tsx';
import { SaveTableLink, showTermConcordance, useExploreState } from '../explore-actions.tsx';

type CorpusOverview = NonNullable<QueryResult<'getOverview'>>;

function createRankPlot({ ranks }: CorpusOverview): Plot {
  const points = ranks.map(({ rank, term, count }) => ({
    x: rank,
    y: count,
    description: `${escapeInvisibleCharacters(term)}\nrank ${formatCount(rank)}, ${formatPlural(count, 'occurrence')}`,
    onActivate: () => showTermConcordance(term),
  }));
  return {
    kind: 'line',
    title: 'Rank against frequency',
    x: { title: 'Rank', isLogarithmic: true },
    y: { title: 'Count', isLogarithmic: true },
    series: [{ points }],
  };
}

function createGrowthPlot({ growth }: CorpusOverview): Plot {
  const points = growth.map(({ tokenCount, termCount, name, range }) => ({
    x: tokenCount,
    y: termCount,
    description: `${formatPlural(termCount, 'term')} after ${formatPlural(tokenCount, 'token')}\n${name}`,
    onActivate: () => revealDocument(range),
  }));
  return {
    kind: 'line',
    title: 'Vocabulary growth',
    x: { title: 'Tokens read' },
    y: { title: 'Terms' },
    series: [{ points }],
  };
}

function createLengthPlot({ lengths }: CorpusOverview): Plot {
  const points = lengths.map(({ from, to, documentCount, range }, x) => {
    const label = from === to ? formatCount(from) : `${formatCount(from)}–${formatCount(to)}`;
    const description = `${formatPlural(documentCount, 'document')} of ${label} tokens`;
    return { x, y: documentCount, label, description, onActivate: () => range && revealDocument(range) };
  });
  return {
    kind: 'bars',
    title: 'Document lengths',
    x: { title: 'Tokens' },
    y: { title: 'Documents' },
    series: [{ points }],
  };
}

export function OverviewView() {
  const { isKeywordShadingEnabled = false } = useExploreState();
  const queryState = useQuery('getOverview', []);
  const overview = queryState.result;
  if (!overview) return <LoadingState queryState={queryState} message="Counting…" />;
  const { documentCount, tokenCount, termCount, hapaxCount, medianLength } = overview;
  const statistics = {
    documents: documentCount,
    tokens: tokenCount,
    terms: termCount,
    [`seen once (${formatPercent(hapaxCount, termCount)})`]: hapaxCount,
    'median length': Math.round(medianLength),
  };
  return (
    <>
      <dl class="corpus-totals">
        {Object.entries(statistics).map(([name, value]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd>{formatCount(value)}</dd>
          </div>
        ))}
      </dl>
      <div class="toolbar">
        <Checkbox
          checked={isKeywordShadingEnabled}
          title="By their TF-IDF against the corpus"
          onChange={(isEnabled) => dispatchAction('setKeywordShading', isEnabled)}
        >
          Shade keywords in the editor
        </Checkbox>
      </div>
      <div class="small-charts">
        <Chart fileName="ranks" size="small" data={overview} createPlot={() => createRankPlot(overview)}>
          <SaveTableLink request={{ table: 'frequencies', args: [] }} />
        </Chart>
        <Chart fileName="growth" size="small" data={overview} createPlot={() => createGrowthPlot(overview)} />
        <Chart fileName="lengths" size="small" data={overview} createPlot={() => createLengthPlot(overview)} />
      </div>
    </>
  );
}
