export function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

export const computeL2Norm = (vector: Float64Array): number => Math.sqrt(computeDotProduct(vector, vector));

/** target += factor × vector */
export function addScaledVector(target: Float64Array, factor: number, vector: Float64Array): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * vector[index];
}

export function scaleVector(vector: Float64Array, factor: number): Float64Array {
  for (let index = 0; index < vector.length; index++) vector[index] *= factor;
  return vector;
}

/**
 * A compressed sparse row (CSR) matrix, as in SciPy: row `r` is entries `[indptr[r], indptr[r + 1])` of `indices` and
 * `data`.
 */
export interface SparseMatrix {
  rowCount: number;
  columnCount: number;
  indptr: Int32Array;
  /** The column of each entry. A row's entries may be in any order. */
  indices: Int32Array;
  data: Float64Array;
}

/** A · vector, with an entry for each row. */
export function multiplyVector({ rowCount, indptr, indices, data }: SparseMatrix, vector: Float64Array): Float64Array {
  const product = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let sum = 0;
    for (let entryIndex = indptr[row], end = indptr[row + 1]; entryIndex < end; entryIndex++)
      sum += data[entryIndex] * vector[indices[entryIndex]];
    product[row] = sum;
  }
  return product;
}

/** Aᵀ · vector, with an entry for each column. */
export function multiplyTransposed(matrix: SparseMatrix, vector: Float64Array): Float64Array {
  const { rowCount, columnCount, indptr, indices, data } = matrix;
  const product = new Float64Array(columnCount);
  for (let row = 0; row < rowCount; row++) {
    const factor = vector[row];
    for (let entryIndex = indptr[row], end = indptr[row + 1]; entryIndex < end; entryIndex++)
      product[indices[entryIndex]] += data[entryIndex] * factor;
  }
  return product;
}
