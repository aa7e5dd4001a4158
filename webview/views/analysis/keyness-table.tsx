import {
  computeContingencyTable,
  formatG2,
  type TermFrequency,
  ZERO_COUNT_SUBSTITUTE,
} from '../../../src/core/analysis/keyness.ts';
import { escapeInvisibleCharacters, formatCount } from '../../../src/core/util/format.ts';
import type { ComparisonGroups, KeynessDirection } from '../../../src/queries/analysis/keyness.ts';
import { formatRow } from '../../../src/queries/paged-table.ts';
import { TABLES } from '../../../src/queries/tables.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { Link } from '../../components/buttons.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { Term } from '../../components/term.tsx';
import { showTermConcordance } from '../explore-actions.tsx';

/** Sizes each numeric column to its longest value, leaving the remaining width for the term column. */
function createColumns({ target, reference, maxG2 }: QueryResult<'getKeynessPage'>) {
  const computeColumnWidth = (longestText: string) => Math.max(44, 14 + 7.7 * longestText.length);
  return [
    { title: 'Term' },
    { title: 'In A', width: computeColumnWidth(formatCount(target.maxCount)) },
    { title: 'In B', width: computeColumnWidth(formatCount(reference.maxCount)) },
    { title: 'G²', width: computeColumnWidth(formatG2(Math.max(100, maxG2))) },
    { title: 'Log ratio', width: 72 },
    {
      title: 'Docs',
      width: computeColumnWidth(formatCount(target.documentCount) + formatCount(reference.documentCount)),
    },
  ];
}

function formatG2Formula(a: TermFrequency, b: TermFrequency): string {
  const cells = computeContingencyTable(a, b).map(({ observed, expected }) =>
    observed === 0 ? '0' : `${observed} × ln(${observed} / ${expected.toFixed(3)})`,
  );
  return `G² = 2 × Σ observed × ln(observed / expected)\n= 2 × (${cells.join('\n+ ')})`;
}

function formatLogRatioFormula(...frequencies: TermFrequency[]): string {
  const rates = frequencies.map(({ count, tokenCount }) => `(${count || ZERO_COUNT_SUBSTITUTE} / ${tokenCount})`);
  return `log₂(${rates.join(' / ')})`;
}

export function KeynessTable({ groups, direction }: { groups: ComparisonGroups; direction: KeynessDirection }) {
  const queryState = usePagedQuery('getKeynessPage', [groups, direction]);
  const page = queryState.result;
  if (!page) return null;
  if (page.totalCount === 0)
    return <EmptyState message="No term is more frequent on that side. Choose another direction." />;
  return (
    <PagedTable
      query={queryState}
      label="Terms that set the groups apart"
      columns={createColumns(page)}
      renderRow={(row) => {
        const { term, targetDocumentCount, referenceDocumentCount } = row;
        const text = formatRow(TABLES.comparison, row);
        const [a, b] = (['target', 'reference'] as const).map((side) => ({ ...page[side], count: row[side] }));
        const counts = [a, b].map(({ count, filter }, sideIndex) =>
          count === 0 ? (
            '0'
          ) : (
            <Link key={sideIndex} title="Show these occurrences" onClick={() => showTermConcordance(term, filter)}>
              {formatCount(count)}
            </Link>
          ),
        );
        const cells = [
          <span key="term" title={escapeInvisibleCharacters(term)}>
            <Term term={term} />
          </span>,
          ...counts,
          <span key="g2" title={formatG2Formula(a, b)}>
            {text.g2}
          </span>,
          <span key="ratio" title={formatLogRatioFormula(a, b)}>
            {text.logRatio}
          </span>,
          <span
            key="documents"
            class="position"
            title={`In ${targetDocumentCount} of A’s documents, and ${referenceDocumentCount} of B’s`}
          >
            {text.targetDocumentCount}/{text.referenceDocumentCount}
          </span>,
        ];
        return { cells, onActivate: () => showTermConcordance(term) };
      }}
    />
  );
}
