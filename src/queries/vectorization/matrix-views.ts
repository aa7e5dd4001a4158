// Matrix queries for the panel: dimensions, a window of cells, and a downsampled thumbnail.

import { createRange, filterInt32 } from '../../core/util/arrays.ts';
import { selectTopTerms } from '../../core/vectorization/weighting.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';
import type { Selection } from '../selection.ts';
import { createDocumentTermMatrix } from './document-term-matrix.ts';
import type { Matrix, MatrixKind } from './matrix.ts';
import { createBatchMatrix, createOneHotMatrix, createTextBatchMatrix } from './one-hot-matrix.ts';

export interface MatrixRequest {
  kind: MatrixKind;
  /** `used` omits all-zero columns; `top` keeps each row's `TOP_COLUMN_COUNT` highest-valued columns. */
  columns: 'all' | 'used' | 'top';
}

export interface MatrixWindow {
  rows: [number, number];
  columns: [number, number];
}

const memoizeMatrix = createWeakMemo<object, Matrix | Promise<Matrix>>();
const memoizeLayout = createWeakMemo<Matrix, ReturnType<typeof computeColumnLayout>>();

export async function getMatrix(editor: EditorState, kind: MatrixKind): Promise<Matrix | undefined> {
  const text = kind === 'documents' ? undefined : await editor.getEncodedText();
  if (text)
    return memoizeMatrix(text, [kind], () =>
      kind === 'batch' ? createTextBatchMatrix(text) : createOneHotMatrix(text),
    );
  if (kind === 'one-hot') return undefined;
  const fitted = await editor.corpusIndex.getFittedCorpus();
  return memoizeMatrix(fitted, [kind], () =>
    kind === 'batch' ? createBatchMatrix(fitted) : createDocumentTermMatrix(fitted),
  );
}

const TOP_COLUMN_COUNT = 5;

/** Collects all column statistics in one pass, because weighting the rows dominates the cost. */
async function computeColumnStatistics(matrix: Matrix, collectTopIds: boolean) {
  const isUsed = new Uint8Array(matrix.vocabulary.size);
  const topIds = new Set<number>();
  const statistics = { nonZeroCount: 0, maxValue: 0 };
  await matrix.visitRows(0, matrix.rowCount, (_, row) => {
    const { ids, values, size } = row;
    for (let index = 0; index < size; index++) {
      if (values[index] === 0) continue;
      isUsed[ids[index]] = 1;
      statistics.nonZeroCount++;
      if (values[index] > statistics.maxValue) statistics.maxValue = values[index];
    }
    if (collectTopIds) for (const { id } of selectTopTerms(row, TOP_COLUMN_COUNT)) topIds.add(id);
  });
  return { isUsed, topIds, statistics };
}

async function computeColumnLayout(matrix: Matrix, columns: MatrixRequest['columns']) {
  const { isUsed, topIds, statistics } = await computeColumnStatistics(matrix, columns === 'top');
  const { size } = matrix.vocabulary;
  const allIds = createRange(matrix.firstColumnId, size);
  const ids =
    columns === 'top'
      ? Int32Array.from(topIds)
      : columns === 'used'
        ? filterInt32(allIds, (id) => isUsed[id] === 1)
        : allIds;
  const columnIndexById = new Int32Array(size).fill(-1);
  for (let columnIndex = 0; columnIndex < ids.length; columnIndex++) columnIndexById[ids[columnIndex]] = columnIndex;
  return { matrix, ids, columnIndexById, ...statistics };
}

async function getColumnLayout(editor: EditorState, { kind, columns }: MatrixRequest) {
  const matrix = await getMatrix(editor, kind);
  return matrix && memoizeLayout(matrix, [columns], () => computeColumnLayout(matrix, columns));
}

export async function getMatrixInfo(editor: EditorState, request: MatrixRequest) {
  const layout = await getColumnLayout(editor, request);
  if (!layout) return undefined;
  const {
    matrix: { shape, rowCount, notes },
    ids,
    nonZeroCount,
    maxValue,
  } = layout;
  return { shape, rowCount, columnCount: ids.length, nonZeroCount, maxValue, notes };
}

export async function getMatrixWindow(editor: EditorState, request: MatrixRequest, window: MatrixWindow) {
  const layout = await getColumnLayout(editor, request);
  if (!layout) return undefined;
  const { matrix, ids, columnIndexById } = layout;
  const [firstRow, endRow] = window.rows.map((rowIndex) => Math.min(rowIndex, matrix.rowCount));
  const [firstColumn, endColumn] = window.columns;
  const cells: [rowIndex: number, column: number, value: number][] = [];
  await matrix.visitCells(firstRow, endRow, (rowIndex, id, value) => {
    if (columnIndexById[id] >= firstColumn && columnIndexById[id] < endColumn)
      cells.push([rowIndex, columnIndexById[id], value]);
  });
  const rows = [];
  for (let rowIndex = firstRow; rowIndex < endRow; rowIndex++) {
    const { peakId, ...heading } = await matrix.getRowHeading(rowIndex);
    rows.push({ ...heading, peakColumn: peakId === undefined ? -1 : columnIndexById[peakId] });
  }
  const columns = Array.from(ids.subarray(firstColumn, endColumn), (id) => ({
    id,
    term: matrix.vocabulary.getTerm(id),
  }));
  return { firstRow, firstColumn, rows, columns, cells };
}

/** Returns the row and column indices of `selection`. Either is -1 if the matrix does not contain it. */
export async function findMatrixCell(editor: EditorState, request: MatrixRequest, selection: Selection) {
  const layout = await getColumnLayout(editor, request);
  if (!layout) return undefined;
  const { matrix, columnIndexById } = layout;
  const column =
    selection.term === undefined ? -1 : (columnIndexById[matrix.vocabulary.getIdByTerm(selection.term)] ?? -1);
  return { row: await matrix.findRow(selection), column };
}

/** Downsamples the matrix to at most `maxWidth` × `maxHeight` pixels. `sums` holds each pixel's cell sum, row-major. */
export async function getMatrixThumbnail(
  editor: EditorState,
  request: MatrixRequest,
  maxWidth: number,
  maxHeight: number,
) {
  const layout = await getColumnLayout(editor, request);
  if (!layout) return undefined;
  const { matrix, ids, columnIndexById } = layout;
  const width = Math.min(maxWidth, ids.length);
  const height = Math.min(maxHeight, matrix.rowCount);
  const sums = new Float32Array(width * height);
  await matrix.visitCells(0, matrix.rowCount, (rowIndex, id, value) => {
    if (columnIndexById[id] < 0) return;
    sums[
      Math.floor((rowIndex * height) / matrix.rowCount) * width + Math.floor((columnIndexById[id] * width) / ids.length)
    ] += value;
  });
  return { width, height, sums };
}
