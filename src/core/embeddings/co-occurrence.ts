import type { SparseMatrix } from '../linalg/operations.ts';
import { ensureCapacity } from '../util/arrays.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import type { TermId } from '../vectorization/vocabulary.ts';

export const MAX_WINDOW_SIZE = 5;
export const DEFAULT_WINDOW_SIZE = 2;
/** Repeated `MAX_WINDOW_SIZE` times between documents, so that no window spans two documents. */
const DOCUMENT_SEPARATOR = -1;

/** The corpus as one sequence of term ids, with the positions of each id. */
export class PositionalIndex {
  private ids = new Int32Array(MAX_WINDOW_SIZE).fill(DOCUMENT_SEPARATOR);
  private length = MAX_WINDOW_SIZE;
  /** The positions of `id` are `positions[positionStarts[id]]` up to `positions[positionStarts[id + 1]]`. */
  private positionStarts = new Int32Array(0);
  private positions = new Int32Array(0);
  readonly vocabularySize: number;

  constructor(vocabularySize: number) {
    this.vocabularySize = vocabularySize;
  }

  addDocument(documentIds: Int32Array): void {
    const end = this.length + documentIds.length;
    this.ids = ensureCapacity(this.ids, end + MAX_WINDOW_SIZE);
    this.ids.set(documentIds, this.length);
    this.length = end + MAX_WINDOW_SIZE;
    this.ids.fill(DOCUMENT_SEPARATOR, end, this.length);
  }

  /** Builds the position lists. Call it once, after the last `addDocument`. */
  finalize(): void {
    const { ids, length } = this;
    const positionStarts = new Int32Array(this.vocabularySize + 1);
    for (let position = 0; position < length; position++)
      if (ids[position] !== DOCUMENT_SEPARATOR) positionStarts[ids[position] + 1]++;
    for (let id = 0; id < this.vocabularySize; id++) positionStarts[id + 1] += positionStarts[id];
    const positions = new Int32Array(positionStarts[this.vocabularySize]);
    const writeOffsets = positionStarts.slice();
    for (let position = 0; position < length; position++)
      if (ids[position] !== DOCUMENT_SEPARATOR) positions[writeOffsets[ids[position]]++] = position;
    this.positionStarts = positionStarts;
    this.positions = positions;
  }

  getCount(id: TermId): number {
    return this.positionStarts[id + 1] - this.positionStarts[id];
  }

  /** Counts the skip-gram pairs of `id`: how often each id occurs within `windowSize` positions of it. */
  countContexts(id: TermId, windowSize: number, counts = new Int32Array(this.vocabularySize)) {
    const { ids, positions, positionStarts } = this;
    const contexts: TermId[] = [];
    for (let entryIndex = positionStarts[id]; entryIndex < positionStarts[id + 1]; entryIndex++) {
      const centre = positions[entryIndex];
      for (let position = centre - windowSize; position <= centre + windowSize; position++) {
        if (position !== centre && ids[position] !== DOCUMENT_SEPARATOR && counts[ids[position]]++ === 0)
          contexts.push(ids[position]);
      }
    }
    return { contexts, counts };
  }

  /**
   * Returns, by id, the number of pairs in which it is the centre word. By symmetry it is the context word of as many.
   */
  countPairs(windowSize: number): Float64Array {
    const { ids, length } = this;
    const pairCounts = new Float64Array(this.vocabularySize);
    for (let centre = 0; centre < length; centre++) {
      if (ids[centre] === DOCUMENT_SEPARATOR) continue;
      for (
        let position = centre + 1;
        position <= centre + windowSize && ids[position] !== DOCUMENT_SEPARATOR;
        position++
      ) {
        pairCounts[ids[centre]]++;
        pairCounts[ids[position]]++;
      }
    }
    return pairCounts;
  }
}

/**
 * Returns positive pointwise mutual information, max(0, ln(observed pairs / expected pairs)), with a row for each of
 * `centres` and a column for each of `columns`. Raw counts would be dominated by frequent words such as "the".
 */
export async function computePositivePmi(
  positionalIndex: PositionalIndex,
  { windowSize, pairCounts, columns }: { windowSize: number; pairCounts: Float64Array; columns: Int32Array },
  centres: Int32Array,
  yieldIfDue?: YieldPoint,
): Promise<SparseMatrix> {
  const totalPairCount = pairCounts.reduce((sum, count) => sum + count, 0);
  const columnById = new Int32Array(positionalIndex.vocabularySize).fill(-1);
  for (let column = 0; column < columns.length; column++) columnById[columns[column]] = column;
  const counts = new Int32Array(positionalIndex.vocabularySize);
  const indptr = new Int32Array(centres.length + 1);
  let indices = new Int32Array(0);
  let data = new Float64Array(0);
  let entryCount = 0;
  for (const [row, centre] of centres.entries()) {
    const { contexts } = positionalIndex.countContexts(centre, windowSize, counts);
    indices = ensureCapacity(indices, entryCount + contexts.length);
    data = ensureCapacity(data, entryCount + contexts.length);
    for (const context of contexts) {
      const pmiRatio = (counts[context] * totalPairCount) / (pairCounts[centre] * pairCounts[context]);
      counts[context] = 0;
      if (pmiRatio <= 1 || columnById[context] < 0) continue;
      indices[entryCount] = columnById[context];
      data[entryCount++] = Math.log(pmiRatio);
    }
    indptr[row + 1] = entryCount;
    await yieldIfDue?.();
  }
  return { rowCount: centres.length, columnCount: columns.length, indptr, indices, data };
}
