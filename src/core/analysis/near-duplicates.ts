import { createRange } from '../util/arrays.ts';
import { toSortedByRank } from '../util/radix-sort.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import type { DocumentVectors } from './similarity.ts';

/** A pair of row indices. `originalRow` precedes `duplicateRow`, and is not itself a duplicate. */
export interface NearDuplicate {
  duplicateRow: number;
  originalRow: number;
  cosine: number;
}

const EPSILON = 1e-9;

/**
 * Returns each row whose cosine with an earlier original is at least `minCosine`, with the most similar original.
 *
 * Uses prefix filtering instead of comparing all pairs. A row's prefix is its rarest terms, taken until the norm of the
 * remaining terms is below `minCosine`. Two near-duplicates must share a prefix term, and few other rows do.
 */
export async function findNearDuplicates(
  vectors: DocumentVectors,
  documentFrequency: Int32Array,
  minCosine: number,
  yieldIfDue?: YieldPoint,
): Promise<NearDuplicate[]> {
  const { rowCount, columnCount, indptr, indices, data, norms } = vectors;
  const unitVector = new Float64Array(columnCount);
  const originalsByTerm = new Map<number, number[]>();
  const lastComparedRow = new Int32Array(rowCount).fill(-1);

  function getPrefixTerms(row: number): number[] {
    const entriesById = toSortedByRank(createRange(indptr[row], indptr[row + 1]), (entryIndex) => indices[entryIndex]);
    const ids: number[] = [];
    let remainingSquaredNorm = 1;
    for (const entryIndex of toSortedByRank(entriesById, (entryIndex) => documentFrequency[indices[entryIndex]])) {
      if (remainingSquaredNorm < minCosine ** 2 - EPSILON) break;
      ids.push(indices[entryIndex]);
      remainingSquaredNorm -= (data[entryIndex] / norms[row]) ** 2;
    }
    return ids;
  }

  function computeCosine(row: number): number {
    let sum = 0;
    for (let entryIndex = indptr[row], end = indptr[row + 1]; entryIndex < end; entryIndex++)
      sum += data[entryIndex] * unitVector[indices[entryIndex]];
    return Math.min(1, sum / norms[row]);
  }

  function findNearestOriginal(duplicateRow: number, prefixTerms: number[]): NearDuplicate | undefined {
    let best: NearDuplicate | undefined;
    for (let entryIndex = indptr[duplicateRow]; entryIndex < indptr[duplicateRow + 1]; entryIndex++)
      unitVector[indices[entryIndex]] = data[entryIndex] / norms[duplicateRow];
    for (const id of prefixTerms) {
      for (const originalRow of originalsByTerm.get(id) ?? []) {
        if (lastComparedRow[originalRow] === duplicateRow) continue;
        lastComparedRow[originalRow] = duplicateRow;
        const cosine = computeCosine(originalRow);
        if (cosine > (best?.cosine ?? minCosine - EPSILON)) best = { duplicateRow, originalRow, cosine };
      }
    }
    for (let entryIndex = indptr[duplicateRow]; entryIndex < indptr[duplicateRow + 1]; entryIndex++)
      unitVector[indices[entryIndex]] = 0;
    return best;
  }

  const duplicates: NearDuplicate[] = [];
  for (let row = 0; row < rowCount; row++) {
    if (norms[row] === 0) continue;
    const prefixTerms = getPrefixTerms(row).filter((id) => documentFrequency[id] > 1);
    const nearest = findNearestOriginal(row, prefixTerms);
    if (nearest) duplicates.push(nearest);
    else for (const id of prefixTerms) originalsByTerm.get(id)?.push(row) ?? originalsByTerm.set(id, [row]);
    const pendingYield = yieldIfDue?.();
    if (pendingYield) await pendingYield;
  }
  return duplicates;
}
