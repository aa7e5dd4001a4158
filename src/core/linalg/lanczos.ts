import type { YieldPoint } from '../util/yield-point.ts';
import { addScaledVector, computeDotProduct, computeL2Norm, scaleVector } from './operations.ts';

/** A symmetric positive semidefinite matrix G, given as a matrix-vector product. */
export interface LinearOperator {
  size: number;
  multiply(vector: Float64Array): Float64Array;
}

export interface LanczosOptions {
  seed: number;
  /** An eigenpair (λ, x) has converged when |Gx − λx| ≤ tolerance × λ. */
  tolerance: number;
  yieldIfDue?: YieldPoint;
}

/** A norm below this proportion of the largest is treated as rounding error. */
const RELATIVE_EPSILON = 1e-12;

/**
 * An orthonormal basis of the block Krylov subspace: `startVectorCount` random vectors, then G times each basis vector
 * in turn.
 */
class KrylovBasis {
  readonly vectors: Float64Array[] = [];
  /** G · vectors[j] = Σ images[j][i] × vectors[i] */
  readonly images: Float64Array[] = [];
  private readonly operator: LinearOperator;
  private seed: number;

  constructor(operator: LinearOperator, seed: number, startVectorCount: number) {
    this.operator = operator;
    this.seed = seed;
    for (let index = 0; index < startVectorCount; index++) this.addRandomVector();
  }

  extendBasis(): void {
    const previousCount = this.vectors.length;
    this.images.push(this.addVector(this.operator.multiply(this.vectors[this.images.length])));
    // The subspace is invariant under G, so continue from a new random vector.
    if (this.vectors.length === previousCount) this.addRandomVector();
  }

  /** Σ weights[i] × vectors[i] */
  combineVectors(weights: number[]): Float64Array {
    const sum = new Float64Array(this.operator.size);
    for (const [index, weight] of weights.entries()) addScaledVector(sum, weight, this.vectors[index]);
    return sum;
  }

  /**
   * Returns |Gx − λx| for the Ritz vector x with coordinates `weights`: the norm of Gx along the newest basis vectors.
   */
  computeResidual(weights: number[]): number {
    const getCoordinate = (index: number) =>
      weights.reduce((sum, weight, j) => sum + weight * (this.images[j][index] ?? 0), 0);
    return Math.hypot(...this.vectors.slice(weights.length).map((_, index) => getCoordinate(weights.length + index)));
  }

  private addRandomVector(): void {
    const getNextRandom = () => {
      this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
      return Math.imul(this.seed ^ (this.seed >>> 15), 0x85ebca6b) / 2 ** 31;
    };
    this.addVector(new Float64Array(this.operator.size).map(getNextRandom));
  }

  /**
   * Orthogonalizes `vector` by Gram–Schmidt, appends the remainder if it is not negligible, and returns the
   * coordinates.
   */
  private addVector(vector: Float64Array): Float64Array {
    const { vectors } = this;
    const coordinates = new Float64Array(vectors.length + 1);
    const initialNorm = computeL2Norm(vector);
    // The second pass removes the rounding errors of the first.
    for (let pass = 0; pass < 2; pass++) {
      for (const [index, basisVector] of vectors.entries()) {
        const coefficient = computeDotProduct(vector, basisVector);
        if (Math.abs(coefficient) > initialNorm * Number.EPSILON) addScaledVector(vector, -coefficient, basisVector);
        coordinates[index] += coefficient;
      }
    }
    const remainingNorm = computeL2Norm(vector);
    if (remainingNorm > initialNorm * RELATIVE_EPSILON && vectors.length < this.operator.size) {
      coordinates[vectors.length] = remainingNorm;
      vectors.push(scaleVector(vector, 1 / remainingNorm));
    }
    return coordinates;
  }
}

/** Returns the eigenvectors of the `count` largest eigenvalues, by the band Lanczos method. */
export async function computeLeadingEigenvectors(
  operator: LinearOperator,
  count: number,
  options: LanczosOptions,
  startVectorCount = Math.min(count, 2),
): Promise<Float64Array[]> {
  const { EigenvalueDecomposition } = await import('ml-matrix');
  const basis = new KrylovBasis(operator, options.seed, startVectorCount);
  const { images } = basis;
  for (let basisSize = 2 * count + 12; ; basisSize = Math.ceil(basisSize * 1.25)) {
    while (images.length < Math.min(basisSize, operator.size)) {
      basis.extendBasis();
      await options.yieldIfDue?.();
    }
    // The projection of G onto the basis is small enough for a dense eigendecomposition.
    const projection = images.map((_, i) => images.map((_, j) => images[Math.max(i, j)][Math.min(i, j)]));
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(projection, { assumeSymmetric: true });
    const pairs = realEigenvalues
      .map((value, index) => ({ value, weights: eigenvectorMatrix.getColumn(index) }))
      .sort((a, b) => b.value - a.value)
      .slice(0, count);
    const getMaxResidual = (value: number) => Math.max(options.tolerance * value, RELATIVE_EPSILON * pairs[0].value);
    if (pairs.some(({ value, weights }) => basis.computeResidual(weights) > getMaxResidual(value))) continue;

    // Each start vector finds one eigenvector of a repeated eigenvalue, so its multiplicity may be higher than
    // observed.
    const hasRepeatedEigenvalue = pairs.some(
      ({ value }, index) => index > 0 && pairs[index - 1].value - value < RELATIVE_EPSILON ** 0.5 * value,
    );
    if (hasRepeatedEigenvalue && startVectorCount < count && images.length < operator.size)
      return computeLeadingEigenvectors(operator, count, options, count);
    return pairs.map(({ weights }) => basis.combineVectors(weights));
  }
}
