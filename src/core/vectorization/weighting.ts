import type { Recipe } from '../recipe/schema.ts';
import type { TermCounts } from '../tokenization/term-counter.ts';
import { ensureCapacity } from '../util/arrays.ts';
import { sortByRank } from '../util/radix-sort.ts';
import {
  evaluateFormula,
  type Formula,
  type FormulaValues,
  IDF_FORMULAS,
  type LogBase,
  TF_FORMULAS,
} from './formulas.ts';
import { NO_ID, type TermId, type Vocabulary } from './vocabulary.ts';

export type WeightRecipe = Pick<Recipe, 'weight' | 'tf' | 'idf' | 'logBase' | 'norm'>;

/** A sparse row: the first `size` entries of each array are valid. The next `transformRow` call overwrites them. */
export interface WeightedRow {
  size: number;
  ids: Int32Array;
  counts: Int32Array;
  values: Float64Array;
  /** The divisor that normalized `values`. */
  norm: number;
}

export interface ScoreFactor {
  /** Undefined if `value` is not computed from a formula. `note` then explains it. */
  formula?: Formula;
  note?: string;
  value: number;
}

/** One cell of the matrix, with its factors: `value` = TF × IDF / norm. */
export interface Score {
  weight: Recipe['weight'];
  values: Required<FormulaValues>;
  /** Whether N and df are those of the corpus that the vocabulary was frozen from. */
  isFrozen?: boolean;
  logBase: LogBase;
  tf: ScoreFactor;
  idf: ScoreFactor;
  norm: { kind: Recipe['norm']; value: number; termCount: number };
  value: number;
}

/**
 * Returns the effective TF, IDF and norm. The weights binary, count and TF are TF-IDF without IDF and normalization.
 */
export function getWeightFactors({ weight, tf, idf, norm }: WeightRecipe): Pick<Recipe, 'tf' | 'idf' | 'norm'> {
  return weight === 'tfidf' ? { tf, idf, norm } : { tf: weight === 'tf' ? tf : weight, idf: 'none', norm: 'none' };
}

/** Returns 0 if the formula is not finite, which can happen when a fixed vocabulary has a term with `df` = 0. */
export function computeIdf({ idf, logBase }: Pick<Recipe, 'idf' | 'logBase'>, N: number, df: number) {
  const value = evaluateFormula(IDF_FORMULAS[idf], { N, df }, logBase);
  return Number.isFinite(value) ? value : 0;
}

/** Transforms a document's term counts to its row of the document-term matrix. */
export class Weighting {
  /** Indexed by term id. */
  readonly idf: Float64Array;
  private readonly factors: ReturnType<typeof getWeightFactors>;
  private readonly row: WeightedRow = {
    size: 0,
    ids: new Int32Array(0),
    counts: new Int32Array(0),
    values: new Float64Array(0),
    norm: 1,
  };
  /** Caches the TF of small counts, indexed by count; 0 means not computed. A relative TF clears it for each row. */
  private readonly tfCache = new Float64Array(64);
  readonly vocabulary: Vocabulary;
  readonly recipe: WeightRecipe;

  constructor(vocabulary: Vocabulary, recipe: WeightRecipe) {
    this.vocabulary = vocabulary;
    this.recipe = recipe;
    this.factors = getWeightFactors(recipe);
    this.idf = this.computeIdfVector();
  }

  /**
   * Returns the weighted row of `document`, in a reused buffer. If `sortById` is set, entries are in ascending id
   * order.
   */
  transformRow(document: TermCounts, sortById = false): WeightedRow {
    const { row } = this;
    this.mapKeysToIds(document);
    if (sortById) sortByRank(row.ids, row.counts, row.size, this.vocabulary.size);
    this.computeRowValues(document.tokenCount);
    row.norm = computeRowNorm(row, this.factors.norm) || 1;
    if (row.norm !== 1) normalizeRow(row);
    return row;
  }

  explain(document: TermCounts, id: TermId): Score {
    const { vocabulary, factors, recipe } = this;
    const { statistics } = vocabulary;
    const row = this.transformRow(document);
    const index = row.ids.subarray(0, row.size).indexOf(id);
    const count = index < 0 ? 0 : row.counts[index];
    const usesMeanIdf = id === vocabulary.unknownId && factors.idf !== 'none';
    return {
      weight: recipe.weight,
      values: { count, length: document.tokenCount, N: statistics.documentCount, df: statistics.documentFrequency[id] },
      isFrozen: statistics !== vocabulary,
      logBase: recipe.logBase,
      tf:
        count === 0
          ? { note: 'not in this document', value: 0 }
          : { formula: TF_FORMULAS[factors.tf], value: this.computeTf(count, document.tokenCount) },
      idf: usesMeanIdf
        ? { note: 'the mean IDF of the known terms', value: this.idf[id] }
        : { formula: IDF_FORMULAS[factors.idf], value: this.idf[id] },
      norm: { kind: factors.norm, value: row.norm, termCount: row.size },
      value: index < 0 ? 0 : row.values[index],
    };
  }

  private computeTf(count: number, length: number): number {
    return evaluateFormula(TF_FORMULAS[this.factors.tf], { count, length }, this.recipe.logBase);
  }

  /**
   * Fills `row` with ids and counts. Out-of-vocabulary counts are summed under `unknownId`, or dropped if it is
   * `NO_ID`.
   */
  private mapKeysToIds({ keys, counts }: TermCounts): void {
    const { row, vocabulary } = this;
    row.ids = ensureCapacity(row.ids, keys.length);
    row.counts = ensureCapacity(row.counts, keys.length);
    row.values = ensureCapacity(row.values, keys.length);
    let size = 0;
    let unknownCount = 0;
    for (let index = 0; index < keys.length; index++) {
      const id = vocabulary.getId(keys[index]);
      if (id === vocabulary.unknownId) {
        unknownCount += counts[index];
        continue;
      }
      row.ids[size] = id;
      row.counts[size++] = counts[index];
    }
    if (unknownCount > 0 && vocabulary.unknownId !== NO_ID) {
      row.ids[size] = vocabulary.unknownId;
      row.counts[size++] = unknownCount;
    }
    row.size = size;
  }

  private computeRowValues(length: number): void {
    const { idf, tfCache } = this;
    const { ids, counts, values, size } = this.row;
    if (this.factors.tf === 'relative') tfCache.fill(0);
    for (let index = 0; index < size; index++) {
      const count = counts[index];
      if (count < tfCache.length && tfCache[count] === 0) tfCache[count] = this.computeTf(count, length);
      values[index] = (count < tfCache.length ? tfCache[count] : this.computeTf(count, length)) * idf[ids[index]];
    }
  }

  private computeIdfVector(): Float64Array {
    const { size, specialTokenCount, unknownId, statistics } = this.vocabulary;
    const { documentFrequency, documentCount: N } = statistics;
    const formula = { idf: this.factors.idf, logBase: this.recipe.logBase };
    // Most terms are rare, so precompute the IDF of each low document frequency.
    const idfByDf = new Float64Array(Math.min(N, size, 1023) + 1).map((_, df) => computeIdf(formula, N, df));
    const idf = new Float64Array(size);
    let sum = 0;
    for (let id = specialTokenCount; id < size; id++) {
      if (id === unknownId) continue;
      const df = documentFrequency[id];
      idf[id] = df < idfByDf.length ? idfByDf[df] : computeIdf(formula, N, df);
      sum += idf[id];
    }
    // As in Keras, the unknown token gets the mean IDF of the other terms.
    const termCount = size - specialTokenCount - (unknownId >= specialTokenCount ? 1 : 0);
    if (unknownId !== NO_ID) idf[unknownId] = termCount > 0 ? sum / termCount : 1;
    return idf;
  }
}

function computeRowNorm({ values, size }: WeightedRow, kind: Recipe['norm']): number {
  if (kind === 'none') return 1;
  let sum = 0;
  for (let index = 0; index < size; index++)
    sum += kind === 'l2' ? values[index] * values[index] : Math.abs(values[index]);
  return kind === 'l2' ? Math.sqrt(sum) : sum;
}

function normalizeRow({ values, size, norm }: WeightedRow): void {
  for (let index = 0; index < size; index++) values[index] /= norm;
}

export interface RankedTerm {
  id: TermId;
  score: number;
}

/** Returns up to `limit` terms of a row with positive scores, highest first. Ties are ordered by ascending id. */
export function selectTopTerms(
  { ids, values, size }: Pick<WeightedRow, 'ids' | 'values' | 'size'>,
  limit: number,
): RankedTerm[] {
  const compareByRank = (a: RankedTerm, b: RankedTerm) => b.score - a.score || a.id - b.id;
  let candidates: RankedTerm[] = [];
  let minScore = Number.MIN_VALUE;
  for (let index = 0; index < size; index++) {
    if (values[index] < minScore) continue;
    if (candidates.push({ id: ids[index], score: values[index] }) < 2 * limit + 32) continue;
    candidates = candidates.sort(compareByRank).slice(0, limit);
    minScore = candidates[limit - 1].score;
  }
  return candidates.sort(compareByRank).slice(0, limit);
}
