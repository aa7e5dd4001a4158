import type { CountedDocument } from '../corpus/corpus.ts';
import { formatCount } from '../util/format.ts';
import { NO_ID, type Vocabulary } from '../vectorization/vocabulary.ts';

/** A term's count in a group, and the group's total token count. */
export interface TermFrequency {
  count: number;
  tokenCount: number;
}

/**
 * Returns the 2 × 2 contingency table (this term and all others, by group), with expected counts under independence.
 */
export function computeContingencyTable(a: TermFrequency, b: TermFrequency): { observed: number; expected: number }[] {
  const pooledRate = (a.count + b.count) / (a.tokenCount + b.tokenCount);
  return [
    { observed: a.count, expected: a.tokenCount * pooledRate },
    { observed: b.count, expected: b.tokenCount * pooledRate },
    { observed: a.tokenCount - a.count, expected: a.tokenCount * (1 - pooledRate) },
    { observed: b.tokenCount - b.count, expected: b.tokenCount * (1 - pooledRate) },
  ];
}

/** The log-likelihood ratio G² = 2 Σ observed × ln(observed / expected), a measure of statistical significance. */
function computeLogLikelihood(a: TermFrequency, b: TermFrequency): number {
  let sum = 0;
  for (const { observed, expected } of computeContingencyTable(a, b))
    if (observed > 0) sum += observed * Math.log(observed / expected);
  return Math.max(0, 2 * sum);
}

/** Replaces a count of 0, whose logarithm is undefined. */
export const ZERO_COUNT_SUBSTITUTE = 0.5;

export const computeRelativeFrequency = ({ count, tokenCount }: TermFrequency): number =>
  (count || ZERO_COUNT_SUBSTITUTE) / tokenCount;

/** The effect size: 1 means twice as frequent in `a`, and −1 twice as frequent in `b`. */
export const computeLogRatio = (a: TermFrequency, b: TermFrequency): number =>
  Math.log2(computeRelativeFrequency(a) / computeRelativeFrequency(b));

/** The total counts of a group of documents. The arrays are indexed by term id. */
export interface GroupCounts {
  documentCount: number;
  tokenCount: number;
  /** The maximum of `counts`. */
  maxCount: number;
  counts: Int32Array;
  documentFrequency: Int32Array;
}

export function computeGroupCounts(documents: readonly CountedDocument[], vocabulary: Vocabulary): GroupCounts {
  const counts = new Int32Array(vocabulary.size);
  const documentFrequency = new Int32Array(vocabulary.size);
  const { unknownId } = vocabulary;
  let tokenCount = 0;
  for (const { counts: documentCounts } of documents) {
    let unknownCount = 0;
    for (let index = 0; index < documentCounts.keys.length; index++) {
      const id = vocabulary.getId(documentCounts.keys[index]);
      if (id === unknownId) unknownCount += documentCounts.counts[index];
      else {
        counts[id] += documentCounts.counts[index];
        documentFrequency[id]++;
      }
    }
    if (unknownCount > 0 && unknownId !== NO_ID) {
      counts[unknownId] += unknownCount;
      documentFrequency[unknownId]++;
    }
    tokenCount += documentCounts.tokenCount;
  }
  const maxCount = counts.reduce((max, count) => Math.max(max, count), 0);
  return { documentCount: documents.length, tokenCount, maxCount, counts, documentFrequency };
}

/** Returns G² for every term, indexed by id. */
export function computeLogLikelihoods(a: GroupCounts, b: GroupCounts): Float64Array {
  // Most terms are rare and share their pair of counts with many others, so small pairs are cached. 0 is a cache miss.
  const cacheSize = 32;
  const cache = new Float64Array(cacheSize * cacheSize);
  const scores = new Float64Array(a.counts.length);
  for (let id = 0; id < scores.length; id++) {
    const countA = a.counts[id];
    const countB = b.counts[id];
    const isRare = countA < cacheSize && countB < cacheSize;
    scores[id] =
      (isRare && cache[countA * cacheSize + countB]) ||
      computeLogLikelihood({ count: countA, tokenCount: a.tokenCount }, { count: countB, tokenCount: b.tokenCount });
    if (isRare) cache[countA * cacheSize + countB] = scores[id];
  }
  return scores;
}

export const formatG2 = (g2: number): string => (g2 < 1000 ? g2.toFixed(1) : formatCount(Math.round(g2)));

export const formatSignedNumber = (value: number): string => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}`;
