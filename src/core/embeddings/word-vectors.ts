// Count-based word embeddings: skip-gram pair counts, then positive PMI, then a truncated SVD.

import { computeDotProduct, computeL2Norm, multiplyVector } from '../linalg/operations.ts';
import { computeTruncatedSvd, type SvdComponent } from '../linalg/svd.ts';
import { createRange, filterInt32 } from '../util/arrays.ts';
import { toSortedByRank } from '../util/radix-sort.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import type { TermId } from '../vectorization/vocabulary.ts';
import { computePositivePmi, type PositionalIndex } from './co-occurrence.ts';

/** The SVD is fitted on this many of the most frequent words. Only these can be nearest neighbours. */
const MAX_WORD_COUNT = 5000;
const MAX_DIMENSION_COUNT = 50;

export class WordVectors {
  private readonly positionalIndex: PositionalIndex;
  private readonly contexts: Parameters<typeof computePositivePmi>[1];
  private readonly components: SvdComponent[];

  private constructor(
    positionalIndex: PositionalIndex,
    contexts: Parameters<typeof computePositivePmi>[1],
    components: SvdComponent[],
  ) {
    this.positionalIndex = positionalIndex;
    this.contexts = contexts;
    this.components = components;
  }

  /** Ids below `firstId` are special tokens, and are excluded. */
  static async fit(positionalIndex: PositionalIndex, windowSize: number, firstId: TermId, yieldIfDue?: YieldPoint) {
    const pairCounts = positionalIndex.countPairs(windowSize);
    const candidateIds = filterInt32(createRange(firstId, positionalIndex.vocabularySize), (id) => pairCounts[id] > 0);
    const wordIds = toSortedByRank(candidateIds, (id) => positionalIndex.getCount(id), true).slice(0, MAX_WORD_COUNT);
    const contexts = { windowSize, pairCounts, columns: wordIds };
    // There must be far fewer dimensions than words, or the SVD would not generalize.
    const dimensionCount = Math.min(MAX_DIMENSION_COUNT, Math.ceil(wordIds.length / 3));
    const matrix = await computePositivePmi(positionalIndex, contexts, wordIds, yieldIfDue);
    // A large matrix uses a looser tolerance for speed.
    const components = await computeTruncatedSvd(matrix, dimensionCount, {
      tolerance: dimensionCount < MAX_DIMENSION_COUNT ? 1e-8 : 1e-2,
      yieldIfDue,
    });
    return new WordVectors(positionalIndex, contexts, components);
  }

  get wordIds(): Int32Array {
    return this.contexts.columns;
  }

  /** Projects the word's PPMI row onto the components, so words outside the fitted set have a vector too. */
  async computeVector(id: TermId): Promise<Float64Array> {
    const row = await computePositivePmi(this.positionalIndex, this.contexts, Int32Array.of(id));
    return Float64Array.from(this.components, ({ loadings }) => multiplyVector(row, loadings)[0]);
  }

  async findNearest(id: TermId, count: number): Promise<{ id: TermId; similarity: number }[]> {
    const vector = await this.computeVector(id);
    const candidateVector = new Float64Array(vector.length);
    const candidates = Array.from(this.wordIds, (wordId, row) => {
      for (let index = 0; index < candidateVector.length; index++)
        candidateVector[index] = this.components[index].coordinates[row];
      return { id: wordId, similarity: computeCosineSimilarity(vector, candidateVector) };
    });
    return candidates
      .filter((candidate) => candidate.id !== id && candidate.similarity > 0)
      .sort((a, b) => b.similarity - a.similarity || a.id - b.id)
      .slice(0, count);
  }
}

/** A norm below this is rounding error: the word is orthogonal to all retained components. */
const MIN_NORM = 1e-6;

/** Returns the cosine similarity, rounded to 9 decimals so that equal vectors tie exactly. */
export function computeCosineSimilarity(a: Float64Array, b: Float64Array): number {
  const [normA, normB] = [computeL2Norm(a), computeL2Norm(b)];
  return Math.min(normA, normB) < MIN_NORM ? 0 : Math.round((1e9 * computeDotProduct(a, b)) / (normA * normB)) / 1e9;
}
