import { BYTE_ORDER_MARK, formatCsvCell } from '../../core/util/csv.ts';
import { UserError } from '../../core/util/errors.ts';
import { formatBytes, formatCount } from '../../core/util/format.ts';
import { LIMITS } from '../../core/util/limits.ts';
import {
  BufferedTextWriter,
  computeRowOffsets,
  type ExportJob,
  getColumnCount,
  type OutputSink,
  visitAllCells,
} from './export-job.ts';
import { writeJsonArray, writeLabelMembers } from './labels.ts';

/** Writes the CSR arrays and the row and column labels as one JSON object. */
export async function writeMatrixJson(sink: OutputSink, job: ExportJob): Promise<void> {
  const writer = new BufferedTextWriter(sink);
  const rowOffsets = await computeRowOffsets(job);
  writer.write('{');
  writeLabelMembers(writer, job);
  writer.write(',"indptr":');
  writeJsonArray(writer, rowOffsets.length, (rowIndex) => rowOffsets[rowIndex]);
  for (const arrayName of ['indices', 'data']) {
    let separator = '';
    writer.write(`,"${arrayName}":[`);
    await visitAllCells(job, (_, id, value) => {
      writer.write(separator + (arrayName === 'data' ? value : id - job.matrix.firstColumnId));
      separator = ',';
    });
    writer.write(']');
  }
  writer.write('}\n');
  writer.flush();
}

export async function writeMatrixMarket(sink: OutputSink, job: ExportJob): Promise<void> {
  const { matrix } = job;
  const writer = new BufferedTextWriter(sink);
  const entryCount = (await computeRowOffsets(job))[matrix.rowCount];
  writer.write(
    `%%MatrixMarket matrix coordinate real general\n${matrix.rowCount} ${getColumnCount(matrix)} ${entryCount}\n`,
  );
  await visitAllCells(job, (rowIndex, id, value) =>
    writer.write(`${rowIndex + 1} ${id - matrix.firstColumnId + 1} ${value}\n`),
  );
  writer.flush();
}

/** Writes the only dense format. Metadata column headings are parenthesized to distinguish them from terms. */
export async function writeMatrixCsv(sink: OutputSink, job: ExportJob): Promise<void> {
  const { matrix, yieldIfDue } = job;
  const { vocabulary, documents, firstColumnId, rowCount } = matrix;
  const cellCount = rowCount * getColumnCount(matrix);
  if (cellCount > LIMITS.maxDenseCellCount) {
    throw new UserError(
      'EXPORT_TOO_LARGE',
      `As CSV, ${formatCount(rowCount)} × ${formatCount(getColumnCount(matrix))} cells would take over ${formatBytes(2 * cellCount)}, nearly all of it zeros; the limit is ${formatCount(LIMITS.maxDenseCellCount)} cells. Export it as .npz or .mtx, which are sparse.`,
    );
  }
  const writer = new BufferedTextWriter(sink);
  const hasDocumentRows = !(await matrix.getRowHeading(0)).isTerm;
  const hasLabels = documents.some(({ label }) => label !== undefined);
  const headings = ['(document)', ...(hasLabels ? ['(label)'] : []), ...(hasDocumentRows ? [] : ['(token)'])];
  writer.write(
    `${BYTE_ORDER_MARK}${headings
      .concat(vocabulary.listTerms(firstColumnId).map((term) => term || '[PAD]'))
      .map(formatCsvCell)
      .join(',')}\r\n`,
  );
  for (let rowIndex = 0; rowIndex < rowCount; rowIndex++) {
    const { name, label = '' } = documents[Math.floor((rowIndex * documents.length) / rowCount)];
    writer.write(
      [name, ...(hasLabels ? [label] : []), ...(hasDocumentRows ? [] : [(await matrix.getRowHeading(rowIndex)).label])]
        .map(formatCsvCell)
        .join(','),
    );
    let nextId = firstColumnId;
    await matrix.visitCells(
      rowIndex,
      rowIndex + 1,
      (_, id, value) => {
        writer.write(`${',0'.repeat(id - nextId)},${value}`);
        nextId = id + 1;
      },
      true,
    );
    writer.write(`${',0'.repeat(vocabulary.size - nextId)}\r\n`);
    await yieldIfDue?.();
  }
  writer.flush();
}
