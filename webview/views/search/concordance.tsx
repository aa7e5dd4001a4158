import { useState } from 'preact/hooks';
import { formatFilterName } from '../../../src/core/corpus/document-filter.ts';
import type { ConcordanceOrder } from '../../../src/core/search/concordance.ts';
import { describeSearchSummary, formatMatchText, toSingleLine } from '../../../src/core/search/format.ts';
import { escapeInvisibleCharacters, formatPlural } from '../../../src/core/util/format.ts';
import type { ConcordanceOptions } from '../../../src/queries/search/concordance.ts';
import type { SearchQuery } from '../../../src/queries/search/search-query.ts';
import { useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link, SegmentedControl } from '../../components/buttons.tsx';
import { Button, Dropdown, TextField } from '../../components/controls.tsx';
import { getBaseName } from '../../components/document.tsx';
import { EmptyState, LoadingState } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { SaveTableLink, useExploreState } from '../explore-actions.tsx';
import { Collocates } from './collocates.tsx';
import { Dispersion } from './dispersion.tsx';

const VIEW_LABELS = { lines: 'Lines', spread: 'Spread', neighbours: 'Neighbours' };
const ORDER_LABELS: Record<ConcordanceOrder, string> = {
  text: 'In text order',
  left: 'By the left',
  right: 'By the right',
};

export function ConcordanceView() {
  const { search, concordanceView = 'lines' } = useExploreState();
  return (
    <>
      <div class="toolbar stretched">
        <TextField
          label="Word or phrase"
          placeholder="Word or phrase, then Enter"
          value={search?.text ?? ''}
          onChange={(text) => text !== search?.text && dispatchAction('showConcordance', { text })}
        />
        <SegmentedControl
          label="Show"
          value={concordanceView}
          options={VIEW_LABELS}
          onChange={(concordanceView) => dispatchAction('updateExploreState', { concordanceView })}
        />
      </div>
      {search?.text ? (
        <SearchResults key={JSON.stringify(search)} search={search} />
      ) : (
        <EmptyState message="Type a word or a phrase, to see every place where it occurs." />
      )}
    </>
  );
}

function SearchResults({ search }: { search: SearchQuery }) {
  const { concordanceView = 'lines', collocate, target, reference } = useExploreState();
  const groups = [target, reference].filter((group) => group !== undefined);
  const [order, setOrder] = useViewState<ConcordanceOrder>('concordance-order', 'text');
  const options = { order, collocate };
  const { result: summary, error } = useQuery('getConcordanceSummary', [search]);
  const { filter, ...unfilteredSearch } = search;
  const clearFilter = () => dispatchAction('showConcordance', unfilteredSearch);
  if (error) return <EmptyState message={error} />;
  if (summary?.totalCount === 0) {
    return (
      <EmptyState message={describeSearchSummary(search.text, summary)}>
        {filter && <Button onClick={clearFilter}>Search the whole corpus</Button>}
        {summary.droppedBy === 'stop-words' && (
          <Button onClick={() => dispatchAction('changeRecipe', { stopWords: 'none' })}>Keep stop words</Button>
        )}
      </EmptyState>
    );
  }
  return (
    <>
      <div class="toolbar summary">
        <p role="status">
          {summary ? describeSearchSummary(search.text, summary) : 'Counting…'}{' '}
          {filter && (
            <Link title="Search the whole corpus" onClick={clearFilter}>
              Only in <bdi>{formatFilterName(filter)}</bdi> ✕
            </Link>
          )}
        </p>
        {concordanceView === 'lines' && (
          <Dropdown label="Order of the lines" value={order} options={ORDER_LABELS} onChange={setOrder} />
        )}
        <SaveTableLink
          request={
            concordanceView === 'lines'
              ? { table: 'concordance', args: [search, options] }
              : concordanceView === 'spread'
                ? { table: 'spread', args: [search, groups] }
                : { table: 'neighbours', args: [search] }
          }
        />
      </div>
      {concordanceView === 'lines' && (
        <ConcordanceLines
          key={JSON.stringify(options)}
          search={search}
          options={options}
          totalCount={summary?.totalCount}
        />
      )}
      {concordanceView === 'spread' && <Dispersion search={search} groups={groups} />}
      {concordanceView === 'neighbours' && <Collocates search={search} />}
    </>
  );
}

function ConcordanceLines({
  search,
  options,
  totalCount,
}: {
  search: SearchQuery;
  options: ConcordanceOptions;
  totalCount?: number;
}) {
  const [selectedIndex, setSelectedIndex] = useState(-1);
  const queryState = usePagedQuery('getConcordancePage', [search, options]);
  const page = queryState.result;
  if (!page) return <LoadingState queryState={queryState} message="Reading the texts…" />;
  const lineCount = page.totalCount ?? totalCount ?? page.from + page.rows.length;
  return (
    <>
      {options.collocate !== undefined && (
        <p class="caption">
          <Link title="Show all the lines" onClick={() => dispatchAction('showConcordance', search)}>
            Only the {formatPlural(lineCount, 'line')} with “<bdi>{escapeInvisibleCharacters(options.collocate)}</bdi>”
            nearby ✕
          </Link>
        </p>
      )}
      <PagedTable
        query={queryState}
        label="Occurrences"
        columns={[{ title: '' }]}
        rowCount={lineCount}
        selectedIndex={selectedIndex}
        renderRow={(line, index) => {
          const cell = (
            <div class="line">
              <div class="context" dir="auto">
                <span class="before">
                  <span>{toSingleLine(line.left)}</span>
                </span>
                <mark>{formatMatchText(line.match)}</mark>
                <span class="after">{toSingleLine(line.right)}</span>
              </div>
              <span class="source" title={line.document}>
                <bdi>{getBaseName(line.document)}</bdi>
              </span>
            </div>
          );
          const onActivate = () => {
            setSelectedIndex(index);
            dispatchAction('goToRange', line.range);
          };
          return { cells: [cell], onActivate };
        }}
      />
    </>
  );
}
