import type { Document } from '../corpus/corpus.ts';
import type { Recipe } from '../recipe/schema.ts';
import { compareCodePoints } from '../util/unicode.ts';

export interface LabelCount {
  label: string;
  documentCount: number;
}

export interface LabelTable {
  /** A label's index in this array is its rank and its one-hot column. */
  rankedLabels: LabelCount[];
  /** Labels that are missing from the recipe's `labelOrder`. They have no rank, and encode as a row of zeros. */
  unrankedLabels: LabelCount[];
  unlabelledCount: number;
}

const NUMBER_REGEX = /^[+-]?\d+(?:\.\d+)?$/;

/**
 * Counts the documents of each label. Without `labelOrder`, labels are sorted as by scikit-learn's encoders:
 * numerically if all are numbers, and otherwise by code point.
 */
export function createLabelTable(documents: readonly Document[], { labelOrder }: Recipe): LabelTable {
  const counts = new Map<string, number>();
  let unlabelledCount = 0;
  for (const { label } of documents) {
    if (label) counts.set(label, (counts.get(label) ?? 0) + 1);
    else unlabelledCount++;
  }
  const corpusLabels = [...counts.keys()].sort(compareCodePoints);
  if (corpusLabels.every((label) => NUMBER_REGEX.test(label))) corpusLabels.sort((a, b) => Number(a) - Number(b));
  const order = new Set(labelOrder ?? corpusLabels);
  const toLabelCount = (label: string) => ({ label, documentCount: counts.get(label) ?? 0 });
  return {
    rankedLabels: [...order].map(toLabelCount),
    unrankedLabels: corpusLabels.filter((label) => !order.has(label)).map(toLabelCount),
    unlabelledCount,
  };
}

export const createOneHotVector = (rank: number | undefined, size: number): number[] =>
  Array.from({ length: size }, (_, column) => (column === rank ? 1 : 0));
