import type { DocumentGroup } from '../../../src/core/corpus/document-filter.ts';
import { formatCount, formatPlural } from '../../../src/core/util/format.ts';
import type { SearchQuery } from '../../../src/queries/search/search-query.ts';
import type { SourceRange } from '../../../src/queries/selection.ts';
import { useQuery } from '../../app/hooks.ts';
import { dispatchAction, runQuery } from '../../app/host-client.ts';
import { Chart } from '../../components/chart/chart.tsx';
import { DocumentName, getBaseName } from '../../components/document.tsx';
import { LoadingState } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';

const COLUMNS = [{ title: 'Where' }, { title: 'Count', width: 72 }, { title: 'Per 10,000', width: 88 }];

/** Returns occurrences per 10,000 tokens: 3 in 20,000 is 1.5. */
const computeRatePerTenThousand = (count: number, tokenCount: number) =>
  tokenCount === 0 ? 0 : (10_000 * count) / tokenCount;

const formatRate = (rate: number) => (rate > 0 && rate < 0.1 ? rate.toPrecision(1) : rate.toFixed(1));

/** The dispersion of a query's matches: across the corpus, by group and by document. */
export function Dispersion({ search, groups }: { search: SearchQuery; groups: DocumentGroup[] }) {
  const queryState = usePagedQuery('getDispersionPage', [search, groups]);
  const bars = useQuery('getDispersionBars', [search]).result;
  const page = queryState.result;
  if (!page || !bars) return <LoadingState queryState={queryState} message="Reading the texts…" />;
  const revealFirstMatch = async (range: SourceRange) =>
    dispatchAction('goToRange', await runQuery('findFirstOccurrence', search, range));
  return (
    <>
      <Chart
        fileName="spread"
        size="small"
        data={bars}
        createPlot={() => ({
          kind: 'bars',
          title: `“${search.text}” along the corpus`,
          x: {},
          y: { title: 'Per 10,000' },
          series: [
            {
              points: bars.map(({ name, label, documentCount, count, tokenCount, range }, x) => ({
                x,
                y: computeRatePerTenThousand(count, tokenCount),
                label: label ?? getBaseName(name),
                description: `${name}${documentCount > 1 ? ` and the next ${formatCount(documentCount - 1)}` : ''}\n${formatCount(count)} in ${formatPlural(tokenCount, 'token')}`,
                onActivate: () => revealFirstMatch(range),
              })),
            },
          ],
        })}
      />
      <PagedTable
        query={queryState}
        label="Spread"
        columns={COLUMNS}
        renderRow={({ name, count, tokenCount, filter, range }) => {
          const rate = (
            <span title={`10,000 × ${formatCount(count)} / ${formatPlural(tokenCount, 'token')}`}>
              {formatRate(computeRatePerTenThousand(count, tokenCount))}
            </span>
          );
          const nameCell = filter ? (
            <strong>
              <bdi>{name}</bdi>
            </strong>
          ) : (
            <DocumentName name={name} />
          );
          return {
            cells: [nameCell, formatCount(count), rate],
            onActivate: () =>
              range ? revealFirstMatch(range) : dispatchAction('showConcordance', { ...search, filter }),
          };
        }}
      />
    </>
  );
}
