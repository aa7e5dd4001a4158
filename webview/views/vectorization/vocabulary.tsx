import { isSubwordRecipe } from '../../../src/core/recipe/tokenizers.ts';
import { formatCount, formatPercent, formatPlural, formatScore } from '../../../src/core/util/format.ts';
import type { PruningSummary } from '../../../src/core/vectorization/term-selection.ts';
import type { VocabularyListOptions } from '../../../src/queries/vectorization/vocabulary.ts';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { createHoverHandlers } from '../../app/inspector/hover-card.tsx';
import { DisclosureGroup } from '../../components/buttons.tsx';
import { Checkbox, TextField } from '../../components/controls.tsx';
import { CorpusGuard, EmptyState, TextGuard, VocabularyScopeCheckbox } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import type { TableColumn } from '../../components/table.tsx';
import { Term } from '../../components/term.tsx';
import { QueryDiagnosis } from '../diagnostics/diagnosis.tsx';
import { DropSummarySection } from '../diagnostics/drop-summary.tsx';
import { FreezeLinks, FrozenVocabularyNote } from './frozen-vocabulary.tsx';
import { LabelEditor } from './labels.tsx';
import { UnknownTerms } from './unknown-terms.tsx';

export function VocabularyTab() {
  const Guard = usePanel().state.vocabularyScope === 'corpus' ? CorpusGuard : TextGuard;
  return <Guard>{() => <VocabularyView />}</Guard>;
}

function VocabularyView() {
  const { resolvedSelection, state } = usePanel();
  const [order, setOrder] = useViewState<VocabularyListOptions>('vocabulary-order', {
    sort: 'id',
    descending: false,
    filter: '',
  });
  const queryState = usePagedQuery('getVocabularyPage', [order]);
  const page = queryState.result;
  const selectedIndex = useQuery(
    'findVocabularyRow',
    resolvedSelection?.term !== undefined && [order, resolvedSelection.term],
  ).result;

  const isSubword = isSubwordRecipe(state.recipe);
  const hidesUnused = isSubword && !order.includeUnused;

  const createSortableColumn = (title: string, sort: VocabularyListOptions['sort'], width?: number): TableColumn => ({
    title,
    width,
    sortDirection: order.sort === sort ? (order.descending ? 'descending' : 'ascending') : undefined,
    onSort: () =>
      setOrder({
        ...order,
        sort,
        descending: order.sort === sort ? !order.descending : sort === 'count' || sort === 'df',
      }),
  });
  const columns = [
    createSortableColumn('Index', 'id', 68),
    createSortableColumn('Term', 'term'),
    createSortableColumn('Count', 'count', 76),
  ];
  if (page?.isCorpusScope) columns.push(createSortableColumn('Documents', 'df', 92));
  if (page?.isCorpusScope && page.hasIdf) columns.push({ title: 'IDF', width: 64 });

  return (
    <>
      <div class="toolbar stretched">
        <TextField
          label="Filter terms"
          placeholder="Filter, or find a lost word"
          value={order.filter}
          onInput={(filter) => setOrder({ ...order, filter })}
        />
        <VocabularyScopeCheckbox />
        {isSubword && (
          <Checkbox
            checked={order.includeUnused ?? false}
            onChange={(withUnused) => setOrder({ ...order, includeUnused: withUnused })}
          >
            Unused terms too
          </Checkbox>
        )}
      </div>
      <div class="toolbar summary">
        <p>
          {page && (
            <>
              {(order.filter || hidesUnused) && `${formatCount(page.totalCount)} of `}
              {formatPlural(page.size, 'entry', 'entries')} in {page.name}
              {formatPruningNote(page.pruning)}
            </>
          )}
        </p>
        <FreezeLinks />
      </div>
      <FrozenVocabularyNote />
      {page &&
        !state.areAnswersHidden &&
        (order.filter === '' ? (
          <VocabularyDetails tokenCount={page.tokenCount} onSelectWord={(filter) => setOrder({ ...order, filter })} />
        ) : (
          <QueryDiagnosis query={order.filter} hasMatches={page.totalCount > 0} />
        ))}
      {page?.totalCount === 0 && (
        <EmptyState message={`No term ${hidesUnused ? 'in use ' : ''}contains “${order.filter}”.`} />
      )}
      {page && page.totalCount > 0 && (
        <PagedTable
          query={queryState}
          key={JSON.stringify(order.filter)}
          label="Vocabulary"
          columns={columns}
          selectedIndex={selectedIndex}
          renderRow={({ id, term, count, df, idf }) => {
            const cells = [
              id,
              <span key="term" {...createHoverHandlers({ term })}>
                <Term term={term} />
              </span>,
              formatCount(count),
              formatCount(df),
              idf === undefined ? '' : formatScore(idf),
            ];
            return { cells, onActivate: () => dispatchAction('setSelection', { term }) };
          }}
        />
      )}
    </>
  );
}

function formatPruningNote({ belowMinDfCount, aboveMaxDfCount, beyondMaxTermsCount, cutoff }: PruningSummary): string {
  const parts = [
    belowMinDfCount > 0 && `${formatCount(belowMinDfCount)} too rare`,
    aboveMaxDfCount > 0 && `${formatCount(aboveMaxDfCount)} too common`,
    beyondMaxTermsCount > 0 &&
      `${formatCount(beyondMaxTermsCount)} past the cap${cutoff?.isTied ? `, which falls within a tie at ${formatCount(cutoff.frequency)}` : ''}`,
  ].filter(Boolean);
  return parts.length > 0 ? `. Dropped: ${parts.join(', ')}.` : '';
}

const MAX_UNKNOWN_TERM_COUNT = 12;

type VocabularySection = 'drops' | 'unknown' | 'labels';

/** Expandable sections for the dropped words, the unknown tokens and the labels. */
function VocabularyDetails({ tokenCount, onSelectWord }: { tokenCount: number; onSelectWord(word: string): void }) {
  const { recipe } = usePanel().state;
  const [expanded, setExpanded] = useViewState<VocabularySection | ''>('vocabulary-detail', '');
  const unknownSummary = useQuery('getUnknownSummary', recipe.vocabulary !== null && [MAX_UNKNOWN_TERM_COUNT]).result;
  const labels = useQuery('getLabels', []).result;
  const labelCount = labels ? labels.rankedLabels.length + labels.unrankedLabels.length : 0;
  const titles = {
    drops: !isSubwordRecipe(recipe) && 'What each stage drops',
    unknown: unknownSummary && `${formatPercent(unknownSummary.unknownCount, unknownSummary.tokenCount)} unknown`,
    labels: labelCount > 1 && formatPlural(labelCount, 'label'),
  };
  if (!Object.values(titles).some(Boolean)) return null;
  return (
    <div class="vocabulary-details">
      <DisclosureGroup titles={titles} expanded={expanded} onChange={setExpanded} />
      {expanded === 'unknown' && unknownSummary && <UnknownTerms summary={unknownSummary} />}
      {expanded === 'labels' && labels && labelCount > 1 && <LabelEditor table={labels} />}
      {titles.drops && (
        <DropSummarySection isExpanded={expanded === 'drops'} tokenCount={tokenCount} onSelectWord={onSelectWord} />
      )}
    </div>
  );
}
