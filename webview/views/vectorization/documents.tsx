import { escapeInvisibleCharacters, formatCount, formatPlural, formatScore } from '../../../src/core/util/format.ts';
import { WEIGHT_NAMES } from '../../../src/core/vectorization/score-steps.ts';
import type { MatrixRequest } from '../../../src/queries/vectorization/matrix-views.ts';
import { RecipeDropdown } from '../../app/header/recipe-fields.tsx';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { SegmentedControl } from '../../components/buttons.tsx';
import { Checkbox } from '../../components/controls.tsx';
import { CARD_HEIGHT, DocumentCard } from '../../components/document.tsx';
import { CorpusGuard, EmptyState } from '../../components/empty-state.tsx';
import { ExportLink, MatrixView } from '../../components/matrix/matrix-view.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { TermButton } from '../../components/term-button.tsx';

export function DocumentsTab() {
  const { documentsView, areAnswersHidden } = usePanel().state;
  return (
    <CorpusGuard>
      {({ documentCount }) => (
        <>
          <div class="toolbar">
            <SegmentedControl
              label="View"
              value={documentsView}
              options={{ 'top-terms': 'Top terms', heatmap: 'Heatmap' }}
              onChange={(view) => dispatchAction('updateState', { documentsView: view })}
            />
            <RecipeDropdown field="weight" label="Weight" options={WEIGHT_NAMES} />
            {!areAnswersHidden && <ExportLink kind="documents" />}
          </div>
          {documentsView === 'heatmap' ? <Heatmap /> : <TopTerms documentCount={documentCount} />}
        </>
      )}
    </CorpusGuard>
  );
}

const TOP_TERM_COUNT = 10;

const formatShortScore = (score: number) =>
  score >= 0.01 && !Number.isInteger(score) ? score.toFixed(2) : formatScore(score);

function TopTerms({ documentCount }: { documentCount: number }) {
  const { resolvedSelection } = usePanel();
  const queryState = usePagedQuery('getKeywordPage', [TOP_TERM_COUNT]);
  const selectedIndex = useQuery(
    'findMatrixCell',
    resolvedSelection && [
      { kind: 'documents', columns: 'all' },
      { document: resolvedSelection.document ?? resolvedSelection.token },
    ],
  ).result?.row;
  return (
    <PagedTable
      query={queryState}
      label="Top terms of each document"
      columns={[{ title: '' }]}
      rowHeight={CARD_HEIGHT}
      rowCount={documentCount}
      selectedIndex={selectedIndex}
      renderRow={({ name, label, range, tokenCount, terms }) => {
        // A label that is derived from the directory is already part of the name.
        const labelPrefix = label && !name.startsWith(`${label}/`) && (
          <>
            <bdi>{escapeInvisibleCharacters(label, 24)}</bdi> ·{' '}
          </>
        );
        const card = (
          <DocumentCard
            name={name}
            range={range}
            value={
              <span class="muted">
                {labelPrefix}
                {formatPlural(tokenCount, 'token')}
              </span>
            }
          >
            {terms.length === 0 && <span class="muted">No term scores above zero.</span>}
            {terms.map(({ term, score }) => (
              <TermButton key={term} term={term} value={formatShortScore(score)} document={range} />
            ))}
          </DocumentCard>
        );
        return { cells: [card] };
      }}
    />
  );
}

function Heatmap() {
  const { recipe, areAnswersHidden } = usePanel().state;
  const [showsTopTermsOnly, setShowsTopTermsOnly] = useViewState('heatmap-top', true);
  const request: MatrixRequest = { kind: 'documents', columns: showsTopTermsOnly && !areAnswersHidden ? 'top' : 'all' };
  const { result: info, error } = useQuery('getMatrixInfo', [request]);
  if (!info) return error ? <EmptyState message={error} /> : null;
  return (
    <>
      {!areAnswersHidden && (
        <p class="caption">
          <strong>{info.shape.map(formatCount).join(' × ')}</strong> (documents × terms) ·{' '}
          {formatPlural(info.nonZeroCount, 'cell')} above zero, up to {formatScore(info.maxValue)}
          {' · '}indices are in the corpus’s vocabulary
        </p>
      )}
      {info.nonZeroCount === 0 && !areAnswersHidden ? (
        <EmptyState message="Every score is zero: each term is in every document, so this IDF gives it no weight. Add documents, or choose another IDF in the recipe’s steps." />
      ) : (
        <MatrixView
          request={request}
          info={info}
          label={`${WEIGHT_NAMES[recipe.weight]} matrix`}
          peakLinkLabel="Go to the highest"
        >
          <Checkbox
            checked={showsTopTermsOnly}
            title="Only the columns of each document’s top terms"
            onChange={setShowsTopTermsOnly}
          >
            Only top terms
          </Checkbox>
        </MatrixView>
      )}
    </>
  );
}
