import type { Recipe } from '../../core/recipe/schema.ts';
import type { CellVisitor, Matrix } from '../../queries/vectorization/matrix.ts';

/** The input of a matrix exporter. */
export interface ExportJob {
  matrix: Matrix;
  recipe: Recipe;
  /** Awaited between blocks of rows. It may throw to cancel the export. */
  yieldIfDue?(): Promise<void> | undefined;
}

export interface OutputSink {
  append(data: string | Uint8Array): void;
}

export const getColumnCount = ({ vocabulary, firstColumnId }: Matrix): number => vocabulary.size - firstColumnId;

/** Calls `processBlock` on consecutive row ranges `[from, to)`. The block size adapts to take about 5 ms. */
export async function forEachRowBlock(
  { matrix, yieldIfDue }: ExportJob,
  processBlock: (from: number, to: number) => Promise<void>,
): Promise<void> {
  for (let from = 0, blockSize = 1; from < matrix.rowCount; ) {
    const to = Math.min(matrix.rowCount, from + blockSize);
    const startTimeMs = performance.now();
    await processBlock(from, to);
    blockSize = performance.now() - startTimeMs < 5 ? blockSize * 2 : Math.ceil(blockSize / 2);
    from = to;
    await yieldIfDue?.();
  }
}

export const visitAllCells = (job: ExportJob, visitCell: CellVisitor, isSorted = true): Promise<void> =>
  forEachRowBlock(job, (from, to) => job.matrix.visitCells(from, to, visitCell, isSorted));

/** Computes the CSR `indptr` array: the offset of each row's first entry, followed by the total entry count. */
export async function computeRowOffsets(job: ExportJob): Promise<Int32Array> {
  const { rowCount, getNonZeroCount } = job.matrix;
  const rowOffsets = new Int32Array(rowCount + 1);
  if (!getNonZeroCount) await visitAllCells(job, (rowIndex) => rowOffsets[rowIndex + 1]++, false);
  for (let rowIndex = 0; rowIndex < rowCount; rowIndex++)
    rowOffsets[rowIndex + 1] += rowOffsets[rowIndex] + (getNonZeroCount?.(rowIndex) ?? 0);
  return rowOffsets;
}

/** Buffers small strings into writes of about 64 Ki characters. */
export class BufferedTextWriter {
  private buffer = '';
  private readonly sink: OutputSink;

  constructor(sink: OutputSink) {
    this.sink = sink;
  }

  write(text: string): void {
    this.buffer += text;
    if (this.buffer.length > 2 ** 16) this.flush();
  }

  flush(): void {
    this.sink.append(this.buffer);
    this.buffer = '';
  }
}
