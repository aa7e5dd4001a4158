import { extname } from 'node:path';
import { UserError } from '../../core/util/errors.ts';
import { formatCount } from '../../core/util/format.ts';
import { LIMITS } from '../../core/util/limits.ts';
import { writeFileAtomic } from '../atomic-write.ts';
import type { ExportJob } from './export-job.ts';
import { EXPORT_FORMATS, type ExportFormat, getLabelsPath } from './formats.ts';
import { writeLabels } from './labels.ts';
import { writeNpz } from './npz.ts';
import { writeMatrixCsv, writeMatrixJson, writeMatrixMarket } from './text-formats.ts';

const FORMAT_WRITERS = { npz: writeNpz, mtx: writeMatrixMarket, csv: writeMatrixCsv, json: writeMatrixJson };

export function inferExportFormat(path: string): ExportFormat {
  const format = extname(path).slice(1).toLowerCase();
  if (Object.hasOwn(EXPORT_FORMATS, format)) return format as ExportFormat;
  throw new UserError(
    'UNKNOWN_EXPORT_FORMAT',
    `${path}: the file extension selects the export format, and must be .npz, .mtx, .csv or .json.`,
  );
}

/**
 * Writes the matrix and its labels file (JSON embeds the labels), and returns the paths written. Existing files are
 * replaced only after both are fully written.
 */
export async function exportMatrix(job: ExportJob, path: string, format: ExportFormat): Promise<string[]> {
  if (job.matrix.rowCount > LIMITS.maxExportRowCount) {
    throw new UserError(
      'EXPORT_TOO_LARGE',
      `The matrix has ${formatCount(job.matrix.rowCount)} rows, above the limit of ${formatCount(LIMITS.maxExportRowCount)}. Set a maximum length (recipe.maxLength, --max-length).`,
    );
  }
  const labelsPath = getLabelsPath(path);
  await writeFileAtomic(path, async (writer) => {
    await FORMAT_WRITERS[format](writer, job);
    if (format !== 'json') await writeFileAtomic(labelsPath, (labelsWriter) => writeLabels(labelsWriter, job));
  });
  return format === 'json' ? [path] : [path, labelsPath];
}
