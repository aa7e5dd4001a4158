import { computeLeadingEigenvectors, type LanczosOptions } from './lanczos.ts';
import { computeL2Norm, multiplyTransposed, multiplyVector, type SparseMatrix, scaleVector } from './operations.ts';

/** One singular triplet of A ≈ U S Vᵀ. */
export interface SvdComponent {
  /** 0, with zero vectors, for a component beyond the rank of A. */
  singularValue: number;
  /** A column of V, with one entry for each column of A. The entry of largest magnitude is positive. */
  loadings: Float64Array;
  /** A column of U × S, equal to A · loadings, with one entry for each row of A. */
  coordinates: Float64Array;
}

/** Singular values are derived from their squares, so one below this proportion of the largest is rounding error. */
const RELATIVE_EPSILON = 1e-7;

/** Returns the first min(`count`, rows, columns) components. The result is deterministic for a given `seed`. */
export async function computeTruncatedSvd(
  matrix: SparseMatrix,
  count: number,
  { seed = 0, tolerance = 1e-6, yieldIfDue }: Partial<LanczosOptions> = {},
): Promise<SvdComponent[]> {
  const size = Math.min(matrix.rowCount, matrix.columnCount);
  if (size === 0 || count === 0) return [];
  // U has the eigenvectors of A Aᵀ, and V those of Aᵀ A. Either determines the other, so the smaller problem is solved.
  const isWide = matrix.rowCount <= matrix.columnCount;
  const [multiplyFirst, multiplySecond] = isWide
    ? [multiplyTransposed, multiplyVector]
    : [multiplyVector, multiplyTransposed];
  const multiplyGramMatrix = (vector: Float64Array) => multiplySecond(matrix, multiplyFirst(matrix, vector));
  const eigenvectors = await computeLeadingEigenvectors({ size, multiply: multiplyGramMatrix }, Math.min(count, size), {
    seed,
    tolerance,
    yieldIfDue,
  });

  const components: SvdComponent[] = [];
  for (const vector of eigenvectors) {
    const image = multiplyFirst(matrix, vector);
    const norm = computeL2Norm(image);
    const singularValue = norm > RELATIVE_EPSILON * (components[0]?.singularValue ?? 0) ? norm : 0;
    const loadings = isWide ? image : vector;
    scaleVector(loadings, singularValue === 0 ? 0 : getSignOfLargest(loadings) / computeL2Norm(loadings));
    components.push({ singularValue, loadings, coordinates: multiplyVector(matrix, loadings) });
    await yieldIfDue?.();
  }
  return components;
}

/** The sign of a singular vector is arbitrary. This convention is scikit-learn's. */
const getSignOfLargest = (vector: Float64Array): number =>
  Math.sign(vector.reduce((largest, entry) => (Math.abs(entry) > Math.abs(largest) ? entry : largest), 0));
