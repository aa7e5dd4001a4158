import type { CountedDocument } from '../corpus/corpus.ts';
import { computeL2Norm, multiplyVector, type SparseMatrix, scaleVector } from '../linalg/operations.ts';
import type { TermCounts } from '../tokenization/term-counter.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import type { WeightedRow, Weighting } from '../vectorization/weighting.ts';

/** The weighted document-term matrix. A column index is a term id. */
export interface DocumentVectors extends SparseMatrix {
  /** The L2 norm of each row. */
  norms: Float64Array;
}

export async function computeDocumentVectors(
  documents: readonly CountedDocument[],
  weighting: Weighting,
  yieldIfDue?: YieldPoint,
): Promise<DocumentVectors> {
  const rowCount = documents.length;
  const capacity = documents.reduce((sum, { counts }) => sum + counts.keys.length, 0);
  const [indptr, indices] = [new Int32Array(rowCount + 1), new Int32Array(capacity)];
  const [norms, data] = [new Float64Array(rowCount), new Float64Array(capacity)];
  const appendRow = (row: number, { ids, values, size }: WeightedRow) => {
    let sumOfSquares = 0;
    for (let index = 0, outputIndex = indptr[row]; index < size; index++, outputIndex++) {
      indices[outputIndex] = ids[index];
      data[outputIndex] = values[index];
      sumOfSquares += values[index] * values[index];
    }
    indptr[row + 1] = indptr[row] + size;
    norms[row] = Math.sqrt(sumOfSquares);
  };
  for (let row = 0; row < rowCount; row++) {
    appendRow(row, weighting.transformRow(documents[row].counts));
    const pendingYield = yieldIfDue?.();
    if (pendingYield) await pendingYield;
  }
  return { rowCount, columnCount: weighting.vocabulary.size, indptr, indices, data, norms };
}

/** Converts a sparse row to a dense unit vector. A row whose norm is 0 gives a zero vector. */
export function toUnitVector({ ids, values, size }: WeightedRow, columnCount: number): Float64Array {
  const unitVector = new Float64Array(columnCount);
  for (let index = 0; index < size; index++) unitVector[ids[index]] = values[index];
  return scaleVector(unitVector, 1 / (computeL2Norm(values.subarray(0, size)) || 1));
}

/** Returns the cosine similarity of each row with `unitVector`. */
export function computeCosines(vectors: DocumentVectors, unitVector: Float64Array): Float64Array {
  return multiplyVector(vectors, unitVector).map((product, row) => Math.min(1, product / (vectors.norms[row] || 1)));
}

/**
 * Returns each term's contribution to the cosine similarity of a row with `unitVector`. The values sum to that cosine.
 */
export function computeCosineContributions(vectors: DocumentVectors, row: number, unitVector: Float64Array) {
  const { indptr, indices, data, norms } = vectors;
  const ids = indices.subarray(indptr[row], indptr[row + 1]);
  const values = data
    .subarray(indptr[row], indptr[row + 1])
    .map((value, index) => (value * unitVector[ids[index]]) / (norms[row] || 1));
  return { ids, values, size: ids.length };
}

/** Sums the term counts of `documents` into one bag of words. */
export function sumTermCounts(documents: readonly CountedDocument[]): TermCounts {
  const sums = new Map<number, number>();
  let tokenCount = 0;
  for (const { counts } of documents) {
    for (const [index, key] of counts.keys.entries()) sums.set(key, (sums.get(key) ?? 0) + counts.counts[index]);
    tokenCount += counts.tokenCount;
  }
  return { keys: Int32Array.from(sums.keys()), counts: Int32Array.from(sums.values()), tokenCount };
}
