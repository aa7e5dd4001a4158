import { formatCount, formatPlural } from '../../../src/core/util/format.ts';
import type { SimilarityQuery } from '../../../src/queries/analysis/similarity.ts';
import { formatRow } from '../../../src/queries/paged-table.ts';
import { TABLES } from '../../../src/queries/tables.ts';
import { usePanel, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { SegmentedControl } from '../../components/buttons.tsx';
import { Dropdown, TextField } from '../../components/controls.tsx';
import { CARD_HEIGHT, DocumentCard, DocumentLink, DocumentName, revealDocument } from '../../components/document.tsx';
import { EmptyState, LoadingState } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { TermButton } from '../../components/term-button.tsx';
import { SaveTableLink } from '../explore-actions.tsx';

const MODE_LABELS = { nearest: 'Nearest', copies: 'Near copies' };
const MIN_COSINE_OPTIONS = ['0.99', '0.95', '0.9', '0.8', '0.7'].map((minCosine): [string, string] => [
  minCosine,
  `Cosine ≥ ${minCosine}`,
]);

export function SimilarityView() {
  const [mode, setMode] = useViewState<keyof typeof MODE_LABELS>('similar-mode', 'nearest');
  const [queryText, setQueryText] = useViewState('similar-query', '');
  const [minCosine, setMinCosine] = useViewState('similar-min-cosine', '0.9');
  const { selection } = usePanel().state;
  const query = queryText.trim() ? { text: queryText } : { cursor: selection?.token };
  return (
    <>
      <div class="toolbar stretched">
        <SegmentedControl label="Find" value={mode} options={MODE_LABELS} onChange={setMode} />
        {mode === 'nearest' ? (
          <TextField label="Query" placeholder="Or type a query" value={queryText} onInput={setQueryText} />
        ) : (
          <Dropdown
            label="How close a near copy is"
            value={minCosine}
            options={MIN_COSINE_OPTIONS}
            onChange={setMinCosine}
          />
        )}
        <SaveTableLink
          request={
            mode === 'nearest'
              ? { table: 'similar', args: [query] }
              : { table: 'near-copies', args: [Number(minCosine)] }
          }
        />
      </div>
      {mode === 'nearest' ? (
        <NearestDocuments query={query} />
      ) : (
        <NearDuplicates key={minCosine} minCosine={Number(minCosine)} />
      )}
    </>
  );
}

function NearestDocuments({ query }: { query: SimilarityQuery }) {
  const queryState = usePagedQuery('getSimilarDocumentPage', [query]);
  const page = queryState.result;
  if (!page) return <LoadingState queryState={queryState} message="Weighing the documents…" />;
  if (page.name === undefined)
    return <EmptyState message="Open a file, select some text or type a query, to see the documents most like it." />;
  if (page.totalCount === 0)
    return (
      <EmptyState message={`No other document shares a weighted term with ${page.name}. Try another text or query.`} />
    );
  return (
    <>
      <p class="caption" role="status">
        Nearest to{' '}
        <strong>
          <bdi>{page.name}</bdi>
        </strong>
        . Each cosine is the sum of its terms’ shares.
      </p>
      <PagedTable
        query={queryState}
        key={page.name}
        label="Similar documents"
        columns={[{ title: '' }]}
        rowHeight={CARD_HEIGHT}
        renderRow={(row) => {
          const { name, range, score, sharedTermCount, terms } = row;
          const remainingScore = score - terms.reduce((sum, term) => sum + term.score, 0);
          const cosine = (
            <strong title={`The cosine, from ${formatPlural(sharedTermCount, 'shared term')}`}>
              {formatRow(TABLES.similar, row).cosine}
            </strong>
          );
          const card = (
            <DocumentCard name={name} range={range} value={cosine}>
              {terms.map(({ term, score }) => (
                <TermButton key={term} term={term} value={score.toFixed(4)} document={range} />
              ))}
              {sharedTermCount > terms.length && (
                <span class="muted remainder">
                  {formatCount(sharedTermCount - terms.length)} more add {remainingScore.toFixed(4)}
                </span>
              )}
            </DocumentCard>
          );
          return { cells: [card] };
        }}
      />
    </>
  );
}

const COLUMNS = [{ title: 'Copy, over the earlier document' }, { title: 'Cosine', width: 64 }];

function NearDuplicates({ minCosine }: { minCosine: number }) {
  const queryState = usePagedQuery('getNearDuplicatePage', [minCosine]);
  const page = queryState.result;
  const areFiles = usePanel().status.unit === 'file';
  if (!page) return <LoadingState queryState={queryState} message="Looking for near copies…" />;
  if (page.totalCount === 0)
    return <EmptyState message={`No two documents have a cosine of ${minCosine} or more. Choose a lower one above.`} />;
  return (
    <>
      <p class="caption" role="status">
        {formatPlural(page.totalCount, 'document nearly repeats', 'documents nearly repeat')} an earlier one.
        {areFiles && ' Click a pair to see what differs.'}
      </p>
      <PagedTable
        query={queryState}
        label="Near copies"
        columns={COLUMNS}
        rowHeight={46}
        renderRow={(row) => {
          // A click on a pair of files opens a diff editor, so their names are not links.
          const names = [row.duplicate, row.original].map(({ name, range }, pairIndex) =>
            areFiles ? (
              <DocumentName key={pairIndex} name={name} />
            ) : (
              <DocumentLink key={pairIndex} name={name} range={range} />
            ),
          );
          const pair = <div class="pair">{names}</div>;
          const onActivate = () =>
            areFiles
              ? dispatchAction('showDiff', row.original.range, row.duplicate.range)
              : revealDocument(row.duplicate.range);
          return { cells: [pair, formatRow(TABLES['near-copies'], row).cosine], onActivate };
        }}
      />
    </>
  );
}
