// The shape of a paged table, shared by the panel, the CSV export and the CLI. It has no runtime dependency on the
// queries, so the webview can import it.

/** Rows `[from, from + rows.length)` of a table. A paged query takes `from` and `to` as its last two arguments. */
export interface Page<Row = unknown> {
  from: number;
  /** Undefined if counting the rows would take longer than returning this page. */
  totalCount: number | undefined;
  rows: Row[];
}

export type RowOf<TablePage extends Page> = TablePage['rows'][number];

export interface Column<Row> {
  /** The exact value, as written to CSV. */
  getValue(row: Row): string | number;
  /** The text shown in the panel and the terminal. */
  formatValue(row: Row): string;
  /** Numeric columns are right-aligned. */
  isNumeric: boolean;
}

/** Selects columns, in order, and gives each a heading. */
type Headings<Key extends string> = Partial<Record<Key, string>>;

export interface TableDefinition<TablePage extends Page, Key extends string = string> {
  columns: Record<Key, Column<RowOf<TablePage>>>;
  getCsvHeadings(page: TablePage): Headings<NoInfer<Key>>;
  /** Absent if no CLI command prints the table in columns. */
  terminalHeadings?: Headings<NoInfer<Key>>;
}

/** Returns the display text of each column of `row`. */
export function formatRow<Row, Key extends string>(
  { columns }: { columns: Record<Key, Column<Row>> },
  row: NoInfer<Row>,
): Record<Key, string> {
  const entries = Object.entries<Column<Row>>(columns).map(([key, column]) => [key, column.formatValue(row)]);
  return Object.fromEntries(entries);
}

/** Returns the columns that `headings` selects, in its order. */
export function selectColumns<Row>(columns: Record<string, Column<Row>>, headings: Headings<string> = {}) {
  return Object.entries(headings).map(([key, heading = key]) => ({ ...columns[key], heading }));
}

const PAGE_ROW_COUNT = 5000;

/** Yields the first `maxRowCount` rows in consecutive pages, to bound memory use. Yields at least one page. */
export async function* readPages<TablePage extends Page>(
  getPage: (from: number, to: number) => Promise<TablePage>,
  maxRowCount = Number.POSITIVE_INFINITY,
): AsyncGenerator<TablePage> {
  for (let from = 0; ; from += PAGE_ROW_COUNT) {
    const page = await getPage(from, Math.min(maxRowCount, from + PAGE_ROW_COUNT));
    yield page;
    if (page.rows.length < PAGE_ROW_COUNT) return;
  }
}
