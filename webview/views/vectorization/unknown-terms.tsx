import { formatCount, formatPercent, formatPlural } from '../../../src/core/util/format.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { changeRecipe } from '../../app/header/recipe-fields.tsx';
import { usePanel } from '../../app/hooks.ts';
import { SegmentedControl } from '../../components/buttons.tsx';
import { DocumentName, revealDocument } from '../../components/document.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { TermButton } from '../../components/term-button.tsx';

const COLUMNS = [
  { title: 'Document' },
  { title: 'Tokens', width: 68 },
  { title: 'Unknown', width: 76 },
  { title: 'Rate', width: 64 },
];

export function UnknownTerms({ summary }: { summary: QueryResult<'getUnknownSummary'> }) {
  const { recipe } = usePanel().state;
  const queryState = usePagedQuery('getUnknownPage', []);
  return (
    <>
      <div class="toolbar">
        <SegmentedControl
          label="Unknown tokens"
          value={recipe.unknown ? 'slot' : 'skip'}
          options={{ skip: 'Skip them', slot: 'Unknown slot' }}
          onChange={(mode) => changeRecipe({ unknown: mode === 'slot' })}
        />
        <span class="muted">
          {formatCount(summary.unknownCount)} of {formatPlural(summary.tokenCount, 'token')}, in{' '}
          {formatPlural(summary.distinctCount, 'term')}
        </span>
      </div>
      {summary.terms.length > 0 && (
        <div class="toolbar unknown-terms">
          <span class="muted">Commonest:</span>
          {summary.terms.map(({ term, count }) => (
            <TermButton key={term} term={term} value={formatCount(count)} />
          ))}
        </div>
      )}
      <PagedTable
        query={queryState}
        isCompact
        label="Unknown rate of each document"
        columns={COLUMNS}
        renderRow={({ name, tokenCount, unknownCount, range }) => {
          return {
            cells: [
              <DocumentName key="name" name={name} />,
              formatCount(tokenCount),
              formatCount(unknownCount),
              formatPercent(unknownCount, tokenCount),
            ],
            onActivate: () => revealDocument(range),
          };
        }}
      />
    </>
  );
}
