import type { Document, Source } from '../../core/corpus/corpus.ts';
import { segmentSource } from '../../core/corpus/segmentation.ts';
import { UserError } from '../../core/util/errors.ts';
import type { SegmentationOptions } from '../corpus-options.ts';
import type { TableSchema } from './table-columns.ts';

/** Joins the cell texts into one source, separated by blank lines, and records each cell's start offset. */
export function createNotebookSource(id: string, name: string, cells: string[]): Source {
  let offset = 0;
  const cellStarts = cells.map((cell) => {
    offset += cell.length + 2;
    return offset - cell.length - 2;
  });
  return { id, name, text: cells.join('\n\n'), cellStarts };
}

/** Creates a source from a file's text. For a Jupyter notebook, it contains the cell sources without their outputs. */
export function createSource(id: string, name: string, text: string): Source {
  if (!/\.ipynb$/i.test(name) || text.trim() === '') return { id, name, text };
  try {
    const { cells } = JSON.parse(text) as { cells: { source?: string | string[] }[] };
    return createNotebookSource(
      id,
      name,
      cells.map(({ source = '' }) => [source].flat().join('')),
    );
  } catch {
    throw new UserError('INVALID_NOTEBOOK', 'not a Jupyter notebook of format 4');
  }
}

export interface SegmentationResult {
  documents: Iterable<Document>;
  table?: TableSchema;
}

/** Segments `source` into documents. `defaultLabel` applies to documents that have no label column. */
export async function extractDocuments(
  source: Source,
  { unit, ...columnOptions }: SegmentationOptions,
  defaultLabel?: string,
): Promise<SegmentationResult> {
  if (unit !== 'row') return { documents: segmentSource(unit, source, defaultLabel) };
  return (await import('./table.ts')).readTable(source, columnOptions, defaultLabel);
}

/** Returns the directory part of `name`, which is the default label of the file's documents. */
export const getDirectoryLabel = (name: string): string | undefined =>
  name.includes('/') ? name.slice(0, name.lastIndexOf('/')) : undefined;
