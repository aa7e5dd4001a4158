import { crc32 } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { UserError } from '../../core/util/errors.ts';
import { formatBytes } from '../../core/util/format.ts';
import type { RowCells } from '../../queries/vectorization/matrix.ts';
import { computeRowOffsets, type ExportJob, forEachRowBlock, getColumnCount, type OutputSink } from './export-job.ts';

/** The size limit of a ZIP archive without the ZIP64 extension. */
const MAX_ZIP_BYTES = 4_000_000_000;
const VALUE_BLOCK_SIZE = 2 ** 16;

const toBytes = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);

/** Creates a .npy header: magic string, version, and a Python dict literal, padded to a multiple of 64 bytes. */
function createNpyHeader(dtype: string, shape: string): Uint8Array {
  const literal = `${`{'descr': '${dtype}', 'fortran_order': False, 'shape': ${shape}, }`.padEnd(117)}\n`;
  return Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(literal.length, 0)}${literal}`, 'latin1');
}

/**
 * Adds an uncompressed .npy entry to `zip`, and returns a function that appends data to it. Uses Node's CRC-32, which
 * is many times faster than fflate's.
 */
function addNpyEntry(zip: Zip, name: string, dtype: string, shape: string) {
  const file: ZipInputFile = { filename: `${name}.npy`, size: 0, crc: 0, compression: 0 };
  zip.add(file);
  const appendChunk = (chunk: ArrayBufferView, isLast: boolean) => {
    file.size += chunk.byteLength;
    if (chunk.byteLength > 0) file.crc = crc32(toBytes(chunk), file.crc);
    file.ondata?.(null, toBytes(chunk), isLast);
  };
  appendChunk(createNpyHeader(dtype, shape), false);
  return appendChunk;
}

/**
 * Streams the CSR `data` array, and buffers the `indices` array (half the size) until the end, so that each row is
 * sorted only once.
 */
class CsrEntryWriter {
  readonly columnIndices: Int32Array;
  private readonly values = new Float64Array(VALUE_BLOCK_SIZE);
  private flushedCount = 0;
  private bufferedCount = 0;
  private readonly firstColumn: number;
  private readonly appendChunk: ReturnType<typeof addNpyEntry>;

  constructor(entryCount: number, firstColumn: number, appendChunk: ReturnType<typeof addNpyEntry>) {
    this.firstColumn = firstColumn;
    this.appendChunk = appendChunk;
    this.columnIndices = new Int32Array(entryCount);
  }

  addRow({ ids, values, size }: RowCells): void {
    for (let index = 0; index < size; index++) {
      if (values[index] === 0) continue;
      this.columnIndices[this.flushedCount + this.bufferedCount] = ids[index] - this.firstColumn;
      this.values[this.bufferedCount++] = values[index];
      if (this.bufferedCount === VALUE_BLOCK_SIZE) this.flush(false);
    }
  }

  flush(isLast: boolean): void {
    this.appendChunk(this.values.subarray(0, this.bufferedCount), isLast);
    this.flushedCount += this.bufferedCount;
    this.bufferedCount = 0;
  }
}

/** Writes the format of `scipy.sparse.save_npz` for a CSR matrix. */
export async function writeNpz(sink: OutputSink, job: ExportJob): Promise<void> {
  const { matrix } = job;
  const rowOffsets = await computeRowOffsets(job);
  const entryCount = rowOffsets[matrix.rowCount];
  const byteCount = entryCount * 12 + rowOffsets.byteLength;
  if (byteCount > MAX_ZIP_BYTES) {
    throw new UserError(
      'EXPORT_TOO_LARGE',
      `As .npz the matrix would take ${formatBytes(byteCount)}, above the limit of ${formatBytes(MAX_ZIP_BYTES)}. Export it as .mtx.`,
    );
  }
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    sink.append(chunk);
  });

  const entryWriter = new CsrEntryWriter(
    entryCount,
    matrix.firstColumnId,
    addNpyEntry(zip, 'data', '<f8', `(${entryCount},)`),
  );
  await forEachRowBlock(job, (from, to) => matrix.visitRows(from, to, (_, row) => entryWriter.addRow(row), true));
  entryWriter.flush(true);

  addNpyEntry(zip, 'indices', '<i4', `(${entryCount},)`)(entryWriter.columnIndices, true);
  addNpyEntry(zip, 'indptr', '<i4', `(${rowOffsets.length},)`)(rowOffsets, true);
  addNpyEntry(
    zip,
    'shape',
    '<i8',
    '(2,)',
  )(BigInt64Array.of(BigInt(matrix.rowCount), BigInt(getColumnCount(matrix))), true);
  addNpyEntry(zip, 'format', '|S3', '()')(Buffer.from('csr'), true);
  zip.end();
}
