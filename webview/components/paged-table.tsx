import { useState } from 'preact/hooks';
import type { PagedQueryArguments, PagedQueryName } from '../../src/queries/index.ts';
import type { Page, RowOf } from '../../src/queries/paged-table.ts';
import type { QueryArguments, QueryResult } from '../../src/worker/tasks.ts';
import { type QueryState, useQuery } from '../app/hooks.ts';
import { type RenderedRow, Table, type TableProps } from './table.tsx';

type RowRange = [from: number, to: number];

const INITIAL_ROW_RANGE: RowRange = [0, 48];

export interface PagedQueryState<TablePage extends Page> extends QueryState<TablePage> {
  setRowRange(range: RowRange): void;
}

/** Runs a paged query for the rows that its `PagedTable` shows. `args` excludes `from` and `to`. */
export function usePagedQuery<Name extends PagedQueryName>(name: Name, args: PagedQueryArguments<Name>) {
  const [rowRange, setRowRange] = useState(INITIAL_ROW_RANGE);
  const queryState = useQuery(name, [...args, ...rowRange] as unknown as QueryArguments<Name>);
  return { ...queryState, setRowRange } as PagedQueryState<Extract<QueryResult<Name>, Page>>;
}

interface PagedTableProps<TablePage extends Page> extends Omit<TableProps, 'rowCount' | 'renderRow' | 'onRangeChange'> {
  query: PagedQueryState<TablePage>;
  /** Defaults to the page's `totalCount`. */
  rowCount?: number;
  renderRow(row: RowOf<TablePage>, rowIndex: number): RenderedRow;
}

/** A virtualized table that fetches its visible rows through `query`. */
export function PagedTable<TablePage extends Page>({
  query,
  rowCount,
  renderRow,
  ...props
}: PagedTableProps<TablePage>) {
  const page = query.result;
  return (
    <Table
      {...props}
      rowCount={rowCount ?? page?.totalCount ?? 0}
      onRangeChange={query.setRowRange}
      renderRow={(rowIndex) => {
        const row = page?.rows[rowIndex - page.from];
        return row === undefined ? undefined : renderRow(row, rowIndex);
      }}
    />
  );
}
