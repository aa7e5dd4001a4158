import { BYTE_ORDER_MARK, formatCsvRow } from '../core/util/csv.ts';
import { UserError } from '../core/util/errors.ts';
import { createYieldPoint } from '../core/util/yield-point.ts';
import { writeFileAtomic } from '../io/atomic-write.ts';
import type { ExportFormat } from '../io/exporters/formats.ts';
import type { EditorState } from '../queries/editor-state.ts';
import { bindQueries, type PagedQueryName } from '../queries/index.ts';
import { type Page, readPages, selectColumns, type TableDefinition } from '../queries/paged-table.ts';
import { TABLES, type TableRequest } from '../queries/tables.ts';
import type { MatrixKind } from '../queries/vectorization/matrix.ts';
import { getMatrix } from '../queries/vectorization/matrix-views.ts';

const exportControllers = new Map<string, AbortController>();

/** Returns the paths written, or an empty array if `cancelExport` was called with the same `exportId`. */
export async function exportMatrix(
  editor: EditorState,
  request: { kind: MatrixKind; format: ExportFormat; path: string; exportId: string },
) {
  const controller = new AbortController();
  exportControllers.set(request.exportId, controller);
  try {
    const exporter = await import('../io/exporters/export-matrix.ts');
    const matrix = await getMatrix(editor, request.kind);
    if (!matrix?.rowCount)
      throw new UserError(
        'EMPTY_MATRIX',
        'There is no matrix to export: it has no rows. Open a text, or add documents to the corpus.',
      );
    const yieldIfDue = createYieldPoint(controller.signal);
    return await exporter.exportMatrix(
      { matrix, recipe: editor.corpusIndex.recipe, yieldIfDue },
      request.path,
      request.format,
    );
  } catch (error) {
    if (error === controller.signal.reason) return [];
    throw error;
  } finally {
    exportControllers.delete(request.exportId);
  }
}

export const cancelExport = (exportId: string): void => exportControllers.get(exportId)?.abort();

/** Writes a whole table to `path` as CSV. Writes nothing if the corpus or the recipe changes before the last row. */
export async function saveTable(editor: EditorState, { table, args }: TableRequest, path: string): Promise<void> {
  const definition: TableDefinition<Page> & { query: PagedQueryName } = TABLES[table];
  const getPage = bindQueries(editor)[definition.query] as (...args: unknown[]) => Promise<Page>;
  await editor.corpusIndex.getFittedCorpus();
  const snapshotSignal = editor.corpusIndex.createSnapshotSignal();
  const yieldIfDue = createYieldPoint();
  await writeFileAtomic(path, async (writer) => {
    for await (const page of readPages((from, to) => getPage(...args, from, to))) {
      if (snapshotSignal.aborted)
        throw new UserError(
          'CORPUS_CHANGED',
          'The corpus changed while the table was being saved, so nothing was written. Save it again.',
        );
      const columns = selectColumns(definition.columns, definition.getCsvHeadings(page));
      if (page.from === 0) writer.append(BYTE_ORDER_MARK + formatCsvRow(columns.map(({ heading }) => heading)));
      writer.append(page.rows.map((row) => formatCsvRow(columns.map(({ getValue }) => getValue(row)))).join(''));
      await yieldIfDue();
    }
  });
}
