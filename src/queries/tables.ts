// The tables of the Explore tab. Each definition names its paged query, and gives its columns to the panel, the CSV
// export and the CLI.

import { formatG2, formatSignedNumber } from '../core/analysis/keyness.ts';
import { formatFilterName } from '../core/corpus/document-filter.ts';
import { escapeInvisibleCharacters, formatCount } from '../core/util/format.ts';
import type { MethodResult } from '../core/util/method-table.ts';
import type { PagedQueryArguments, PagedQueryName, Queries } from './index.ts';
import type { Column, RowOf, TableDefinition } from './paged-table.ts';

const MAX_NAME_LENGTH = 400;

type QueryPage<Query extends PagedQueryName> = MethodResult<Queries[Query]>;

/** Returns column constructors for rows of type `Row`. */
function createColumnFactory<Row>() {
  return {
    createText: (getValue: (row: Row) => string, maxLength?: number): Column<Row> => ({
      getValue,
      formatValue: (row) => escapeInvisibleCharacters(getValue(row), maxLength),
      isNumeric: false,
    }),
    createNumber: (getValue: (row: Row) => number, formatNumber = formatCount): Column<Row> => ({
      getValue,
      formatValue: (row) => formatNumber(getValue(row)),
      isNumeric: true,
    }),
  };
}

function defineTable<Query extends PagedQueryName, Key extends string>(
  query: Query,
  createColumns: (
    factory: ReturnType<typeof createColumnFactory<RowOf<QueryPage<Query>>>>,
  ) => TableDefinition<QueryPage<Query>, Key>['columns'],
  headings: Omit<TableDefinition<QueryPage<Query>, NoInfer<Key>>, 'columns'>,
) {
  return { query, columns: createColumns(createColumnFactory()), ...headings };
}

const formatCosine = (cosine: number) => cosine.toFixed(4);

/** Keyed by the default name of the CSV file. */
export const TABLES = {
  concordance: defineTable(
    'getConcordancePage',
    ({ createText, createNumber }) => ({
      document: createText((row) => row.document, MAX_NAME_LENGTH),
      line: createNumber((row) => row.line),
      column: createNumber((row) => row.column),
      left: createText((row) => row.left),
      match: createText((row) => row.match),
      right: createText((row) => row.right),
    }),
    {
      getCsvHeadings: () => ({
        document: 'document',
        line: 'line',
        column: 'column',
        left: 'left',
        match: 'match',
        right: 'right',
      }),
    },
  ),
  spread: defineTable(
    'getDispersionPage',
    ({ createText, createNumber }) => ({
      kind: createText((row) => row.filter?.include?.kind ?? 'document'),
      name: createText((row) => row.name, MAX_NAME_LENGTH),
      count: createNumber((row) => row.count),
      tokenCount: createNumber((row) => row.tokenCount),
    }),
    { getCsvHeadings: () => ({ kind: 'kind', name: 'name', count: 'count', tokenCount: 'tokens' }) },
  ),
  neighbours: defineTable(
    'getCollocatePage',
    ({ createText, createNumber }) => ({
      term: createText((row) => row.term),
      cooccurrenceCount: createNumber((row) => row.cooccurrenceCount),
      count: createNumber((row) => row.count),
      logDice: createNumber(
        (row) => row.logDice,
        (logDice) => logDice.toFixed(2),
      ),
    }),
    { getCsvHeadings: () => ({ term: 'term', cooccurrenceCount: 'together', count: 'count', logDice: 'logDice' }) },
  ),
  similar: defineTable(
    'getSimilarDocumentPage',
    ({ createText, createNumber }) => ({
      document: createText((row) => row.name, MAX_NAME_LENGTH),
      cosine: createNumber((row) => row.score, formatCosine),
      terms: {
        ...createText((row) => row.terms.map(({ term }) => term).join(', ')),
        formatValue: (row) => row.terms.map(({ term }) => escapeInvisibleCharacters(term, 30)).join(', '),
      },
    }),
    {
      getCsvHeadings: () => ({ document: 'document', cosine: 'cosine', terms: 'terms' }),
      terminalHeadings: { cosine: 'cosine', document: 'document', terms: 'terms that add most' },
    },
  ),
  'near-copies': defineTable(
    'getNearDuplicatePage',
    ({ createText, createNumber }) => ({
      duplicate: createText((row) => row.duplicate.name, MAX_NAME_LENGTH),
      original: createText((row) => row.original.name, MAX_NAME_LENGTH),
      cosine: createNumber((row) => row.cosine, formatCosine),
    }),
    {
      getCsvHeadings: () => ({ duplicate: 'copy', original: 'original', cosine: 'cosine' }),
      terminalHeadings: { cosine: 'cosine', duplicate: 'copy', original: 'original' },
    },
  ),
  comparison: defineTable(
    'getKeynessPage',
    ({ createText, createNumber }) => ({
      term: createText((row) => row.term),
      targetCount: createNumber((row) => row.target),
      referenceCount: createNumber((row) => row.reference),
      g2: createNumber((row) => row.g2, formatG2),
      logRatio: createNumber((row) => row.logRatio, formatSignedNumber),
      targetDocumentCount: createNumber((row) => row.targetDocumentCount),
      referenceDocumentCount: createNumber((row) => row.referenceDocumentCount),
      documentCounts: {
        ...createText((row) => `${formatCount(row.targetDocumentCount)} / ${formatCount(row.referenceDocumentCount)}`),
        isNumeric: true,
      },
    }),
    {
      getCsvHeadings({ target, reference }) {
        const [targetName, referenceName] = [target, reference].map(({ filter }) => formatFilterName(filter));
        return {
          term: 'term',
          targetCount: `count in ${targetName}`,
          referenceCount: `count in ${referenceName}`,
          g2: 'g2',
          logRatio: 'logRatio',
          targetDocumentCount: `documents in ${targetName}`,
          referenceDocumentCount: `documents in ${referenceName}`,
        };
      },
      terminalHeadings: {
        term: 'term',
        targetCount: 'target',
        referenceCount: 'reference',
        g2: 'G²',
        logRatio: 'log ratio',
        documentCounts: 'documents',
      },
    },
  ),
  map: defineTable(
    'getProjectionPage',
    ({ createText, createNumber }) => ({
      document: createText((row) => row.name, MAX_NAME_LENGTH),
      label: createText((row) => row.group),
      x: createNumber((row) => row.x, String),
      y: createNumber((row) => row.y, String),
    }),
    { getCsvHeadings: () => ({ document: 'document', label: 'label', x: 'x', y: 'y' }) },
  ),
  frequencies: defineTable(
    'getTermFrequencyPage',
    ({ createText, createNumber }) => ({
      rank: createNumber((row) => row.rank),
      term: createText((row) => row.term),
      count: createNumber((row) => row.count),
      df: createNumber((row) => row.df),
    }),
    { getCsvHeadings: () => ({ rank: 'rank', term: 'term', count: 'count', df: 'df' }) },
  ),
};

export type TableName = keyof typeof TABLES;

/** A table, with the arguments of its query. */
export type TableRequest = {
  [Name in TableName]: { table: Name; args: PagedQueryArguments<(typeof TABLES)[Name]['query']> };
}[TableName];
