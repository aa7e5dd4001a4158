import { CONTEXT_WINDOW_SIZE } from '../../../src/core/search/token-searcher.ts';
import { formatCount } from '../../../src/core/util/format.ts';
import { formatRow } from '../../../src/queries/paged-table.ts';
import type { SearchQuery } from '../../../src/queries/search/search-query.ts';
import { TABLES } from '../../../src/queries/tables.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { EmptyState, LoadingState } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { Term } from '../../components/term.tsx';

const COLUMNS = [
  { title: 'Neighbour' },
  { title: 'Together', width: 76 },
  { title: 'In all', width: 76 },
  { title: 'logDice', width: 68 },
];

export function Collocates({ search }: { search: SearchQuery }) {
  const queryState = usePagedQuery('getCollocatePage', [search]);
  const page = queryState.result;
  if (!page) return <LoadingState queryState={queryState} message="Reading the texts…" />;
  if (page.totalCount === 0) return <EmptyState message="It has no neighbours: it is all that its documents hold." />;
  return (
    <>
      <p class="caption">
        Within {CONTEXT_WINDOW_SIZE} tokens. logDice = 14 + log₂(2 × together / ({formatCount(page.occurrenceCount)} +
        in all))
      </p>
      <PagedTable
        query={queryState}
        label="Neighbours"
        columns={COLUMNS}
        renderRow={(row) => {
          const { cooccurrenceCount, count, logDice } = formatRow(TABLES.neighbours, row);
          return {
            cells: [<Term key="term" term={row.term} />, cooccurrenceCount, count, logDice],
            onActivate: () => dispatchAction('showConcordance', search, row.term),
          };
        }}
      />
    </>
  );
}
