import { ensureCapacity } from './arrays.ts';

const INSERTION_SORT_THRESHOLD = 40;
const bucketStarts = new Int32Array(2 ** 11);
let scratchRanks = new Int32Array(0);
let scratchItems = new Int32Array(0);

/**
 * Stable in-place LSD radix sort of the first `length` entries of `ranks`, which lie in `[0, maxRank]`. Applies the
 * same permutation to `items`.
 */
export function sortByRank(ranks: Int32Array, items: Int32Array, length: number, maxRank: number): void {
  if (length <= INSERTION_SORT_THRESHOLD) {
    sortByInsertion(ranks, items, length);
    return;
  }
  scratchRanks = ensureCapacity(scratchRanks, length);
  scratchItems = ensureCapacity(scratchItems, length);
  // Passes run in pairs, to the scratch arrays and back, so that the result is in `ranks` and `items`.
  const totalBits = 32 - Math.clz32(maxRank);
  const digitBits = Math.ceil(totalBits / (totalBits > 22 ? 4 : 2));
  for (let shift = 0; shift < totalBits; shift += 2 * digitBits) {
    scatterByDigit(ranks, items, scratchRanks, scratchItems, length, shift, digitBits);
    scatterByDigit(scratchRanks, scratchItems, ranks, items, length, shift + digitBits, digitBits);
  }
}

/** Returns a copy of `items`, stably sorted by `getRank`, which must return a non-negative 32-bit integer. */
export function toSortedByRank(items: Int32Array, getRank: (item: number) => number, isDescending = false): Int32Array {
  const ranks = new Int32Array(items.length);
  let maxRank = 0;
  for (let index = 0; index < items.length; index++) {
    ranks[index] = getRank(items[index]);
    maxRank = Math.max(maxRank, ranks[index]);
  }
  if (isDescending) for (let index = 0; index < ranks.length; index++) ranks[index] = maxRank - ranks[index];
  const sorted = items.slice();
  sortByRank(ranks, sorted, sorted.length, maxRank);
  return sorted;
}

function scatterByDigit(
  ranks: Int32Array,
  items: Int32Array,
  outputRanks: Int32Array,
  outputItems: Int32Array,
  length: number,
  shift: number,
  digitBits: number,
): void {
  const mask = (1 << digitBits) - 1;
  bucketStarts.fill(0, 0, mask + 1);
  for (let index = 0; index < length; index++) bucketStarts[(ranks[index] >> shift) & mask]++;
  for (let bucketIndex = 0, start = 0; bucketIndex <= mask; bucketIndex++) {
    const bucketSize = bucketStarts[bucketIndex];
    bucketStarts[bucketIndex] = start;
    start += bucketSize;
  }
  for (let index = 0; index < length; index++) {
    const outputIndex = bucketStarts[(ranks[index] >> shift) & mask]++;
    outputRanks[outputIndex] = ranks[index];
    outputItems[outputIndex] = items[index];
  }
}

function sortByInsertion(ranks: Int32Array, items: Int32Array, length: number): void {
  for (let nextIndex = 1; nextIndex < length; nextIndex++) {
    const rank = ranks[nextIndex];
    const item = items[nextIndex];
    let index = nextIndex;
    for (; index > 0 && ranks[index - 1] > rank; index--) {
      ranks[index] = ranks[index - 1];
      items[index] = items[index - 1];
    }
    ranks[index] = rank;
    items[index] = item;
  }
}

const MAX_BUCKET_COUNT = 256;

/**
 * One pass of an MSD radix sort: partitions a range of `keys` into buckets by the parallel array `digits`. Each loop is
 * a separate method, because V8 repeatedly deoptimizes a function that contains several.
 */
export class RadixPartitioner {
  bucketCount = 0;
  readonly bucketEnds = new Int32Array(MAX_BUCKET_COUNT);
  private readonly scratchKeys: Int32Array;
  private minDigit = 0;
  private maxDigit = 0;
  private readonly keys: Int32Array;
  private readonly digits: Int32Array;

  constructor(keys: Int32Array, digits: Int32Array) {
    this.keys = keys;
    this.digits = digits;
    this.scratchKeys = new Int32Array(keys.length);
  }

  /**
   * Partitions `keys[from, to)` in place and sets `bucketCount` and `bucketEnds`. Returns whether each bucket holds a
   * single digit value, which is false if the digit range exceeds `MAX_BUCKET_COUNT`.
   */
  partitionByDigit(from: number, to: number): boolean {
    this.computeDigitRange(from, to);
    const shift = Math.max(0, 24 - Math.clz32(this.maxDigit - this.minDigit));
    this.bucketCount = ((this.maxDigit - this.minDigit) >> shift) + 1;
    this.bucketEnds.fill(0, 0, this.bucketCount);
    this.countBucketSizes(from, to, shift);
    this.computeBucketStarts(from);
    this.scatterKeys(from, to);
    this.copyFromScratch(from, to);
    return shift === 0;
  }

  private computeDigitRange(from: number, to: number): void {
    const { digits } = this;
    let minDigit = digits[from];
    let maxDigit = minDigit;
    for (let index = from; index < to; index++) {
      this.minDigit = minDigit = Math.min(minDigit, digits[index]);
      this.maxDigit = maxDigit = Math.max(maxDigit, digits[index]);
    }
  }

  private countBucketSizes(from: number, to: number, shift: number): void {
    const { digits, bucketEnds, minDigit } = this;
    for (let index = from; index < to; index++) {
      digits[index] = (digits[index] - minDigit) >> shift;
      bucketEnds[digits[index]]++;
    }
  }

  /** Converts the sizes in `bucketEnds` to start indices, which `scatterKeys` then advances to the end indices. */
  private computeBucketStarts(from: number): void {
    const { bucketEnds, bucketCount } = this;
    for (let bucketIndex = 0, start = from; bucketIndex < bucketCount; bucketIndex++) {
      const bucketSize = bucketEnds[bucketIndex];
      bucketEnds[bucketIndex] = start;
      start += bucketSize;
    }
  }

  private scatterKeys(from: number, to: number): void {
    const { keys, digits, bucketEnds, scratchKeys } = this;
    for (let index = from; index < to; index++) scratchKeys[bucketEnds[digits[index]]++] = keys[index];
  }

  private copyFromScratch(from: number, to: number): void {
    const { keys, scratchKeys } = this;
    for (let index = from; index < to; index++) keys[index] = scratchKeys[index];
  }
}

/** Returns `items` stably sorted by descending `scores[item]`. Scores must not be negative. */
export function sortByScoreDescending(items: Int32Array, scores: Float64Array): Int32Array {
  // Non-negative doubles have the order of their bit patterns, so a radix sort on 16-bit digits replaces comparisons.
  const digits = new Uint16Array(scores.buffer, scores.byteOffset, 4 * scores.length);
  let sorted = items;
  for (let digitIndex = 0; digitIndex < 4; digitIndex++)
    sorted = toSortedByRank(sorted, (item) => digits[4 * item + digitIndex], true);
  return sorted;
}
