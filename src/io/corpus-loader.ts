// Reads sources into a corpus. The CLI loads every source once; the worker reloads those that changed.

import type { Corpus, Source } from '../core/corpus/corpus.ts';
import type { ErrorCode } from '../core/util/error-codes.ts';
import { isTableFileName, type SegmentationOptions } from './corpus-options.ts';
import { toPosixPath } from './file-system.ts';
import { extractDocuments, getDirectoryLabel, type SegmentationResult } from './readers/documents.ts';
import { ColumnSelectionError, type TableSchema } from './readers/table-columns.ts';
import { getReadErrorCode, getSystemErrorMessage } from './readers/text.ts';

/** A source that has not been read yet. */
export interface SourceDescriptor {
  id: string;
  name: string;
  byteCount: number;
  /** The file's key in `fileEncodings`. Absent for an editor's text, which is already decoded. */
  relativePath?: string;
  read(): Source | Promise<Source>;
}

/** A file, directory or table row that is not in the corpus. */
export interface SkippedInput {
  id: string;
  name: string;
  /** `excluded` if a rule such as .gitignore skipped the input; `error` if it could not be read. */
  kind: 'excluded' | 'error';
  reason: string;
  /** The `UserError` code, if an error skipped a whole file. */
  code?: ErrorCode;
  isDirectory?: boolean;
  /** The line number of a malformed table row. */
  line?: number;
  /** Set if the file is invalid in its encoding: its key in `fileEncodings`. */
  encodingKey?: string;
}

export interface LoadResult {
  /** The source itself if it could not be read, or its malformed rows. */
  skippedInputs: SkippedInput[];
  /** Has only `columns` if the text or label column could not be selected. */
  table?: Partial<TableSchema>;
}

/**
 * Removes the sources that have no rows, for the unit `row`. Those for which `isExplicit` is true are kept, so that a
 * file that the user named is parsed as a table whatever its extension.
 */
export function selectTables<Descriptor extends SourceDescriptor>(
  descriptors: Descriptor[],
  isExplicit: (descriptor: Descriptor) => boolean,
): { descriptors: Descriptor[]; skippedInputs: SkippedInput[] } {
  const { tables = [], others = [] } = Object.groupBy(descriptors, (descriptor) =>
    isExplicit(descriptor) || isTableFileName(descriptor.name) ? 'tables' : 'others',
  );
  const reason = 'not CSV, TSV or JSON Lines, so it has no rows';
  return { descriptors: tables, skippedInputs: others.map(({ id, name }) => ({ id, name, kind: 'excluded', reason })) };
}

/**
 * Reads, segments and counts each source in turn, and yields its result. A source that cannot be read is reported in
 * its result and has no documents.
 *
 * `onProgress` receives a proportion from 0 to 1 after each document and each source. If it returns a promise, loading
 * waits for it; a rejection cancels loading and leaves the current source unchanged.
 */
export async function* loadSources<Descriptor extends SourceDescriptor>(
  corpus: Corpus,
  descriptors: Descriptor[],
  segmentation: SegmentationOptions,
  onProgress: (progress: number) => Promise<void> | undefined,
): AsyncGenerator<[Descriptor, LoadResult]> {
  const totalByteCount = descriptors.reduce((sum, { byteCount }) => sum + byteCount, 0) || 1;
  let loadedByteCount = 0;
  for (const descriptor of descriptors) {
    const { byteCount } = descriptor;
    const reportOffset = (offset: number) =>
      onProgress((loadedByteCount + Math.min(offset, byteCount)) / totalByteCount);
    yield [descriptor, await loadSource(corpus, descriptor, segmentation, reportOffset)];
    await reportOffset(byteCount);
    loadedByteCount += byteCount;
  }
}

async function loadSource(
  corpus: Corpus,
  descriptor: SourceDescriptor,
  segmentation: SegmentationOptions,
  reportOffset: (offset: number) => Promise<void> | undefined,
): Promise<LoadResult> {
  const { id, name, relativePath } = descriptor;
  let segments: SegmentationResult;
  try {
    segments = await extractDocuments(await descriptor.read(), segmentation, getDirectoryLabel(toPosixPath(name)));
  } catch (error) {
    corpus.setCountedDocuments(id, []);
    const code = getReadErrorCode(error);
    const encodingKey = code === 'INVALID_ENCODING' ? relativePath : undefined;
    return {
      skippedInputs: [{ id, name, kind: 'error', reason: getSystemErrorMessage(error), code, encodingKey }],
      table: error instanceof ColumnSelectionError ? { columns: error.columns } : undefined,
    };
  }
  const { documents, table } = segments;
  await corpus.setDocuments(id, documents, ({ end }) => reportOffset(end));
  const skippedRows = table?.skippedRows ?? [];
  return {
    skippedInputs: skippedRows.map(({ line, reason }) => ({
      id,
      name: `${name}:${line}`,
      kind: 'error',
      reason,
      line,
    })),
    table,
  };
}
