// Byte-pair encoding (BPE): starts from bytes, and repeatedly merges the most frequent adjacent pair into a new token.
import { ID_TO_BYTE } from '../byte-level.ts';
import { type PairCount, PairQueue } from './pair-queue.ts';
import { toByteIds, type WordCounts } from './word-counts.ts';

export const BYTE_COUNT = ID_TO_BYTE.length;
const TOP_PAIR_COUNT = 6;
const NO_INDEX = -1;

/** The training state after a number of merges. */
export interface BpeTrainingStep {
  /** The most frequent pairs, in descending order. The first is merged next. */
  pairs: PairCount[];
  /** The length of the training text, in tokens. */
  tokenCount: number;
}

export interface BpeTrainingResult {
  /** Merge `n` creates the token with the id 256 + `n`. */
  merges: PairCount[];
  /** `steps[n]` is the state after `n` merges, so its length is `merges.length + 1`. */
  steps: BpeTrainingStep[];
}

interface IndexedPair extends PairCount {
  /** The ascending positions of the pair's left token. Entries can be stale after a merge. */
  positions: number[];
}

/**
 * Learns up to `maxMergeCount` merges, and stops early if no pair occurs twice. Yields after each merge, so that the
 * caller can yield to the event loop.
 */
export function* trainBpe(words: WordCounts, maxMergeCount: number): Generator<void, BpeTrainingResult> {
  const linkedWords = new LinkedWords(words);
  const merges: PairCount[] = [];
  const steps: BpeTrainingStep[] = [];
  for (;;) {
    const topPairs = linkedWords.getTopPairs(TOP_PAIR_COUNT);
    const pairs = topPairs.map(({ left, right, count }) => ({ left, right, count }));
    steps.push({ pairs, tokenCount: linkedWords.tokenCount });
    if (merges.length === maxMergeCount || pairs.length === 0 || pairs[0].count < 2) return { merges, steps };
    linkedWords.mergePair(topPairs[0], BYTE_COUNT + merges.length);
    merges.push(pairs[0]);
    yield;
  }
}

/** The distinct words, as doubly linked lists of tokens. A merge updates counts only at the positions of its pair. */
class LinkedWords {
  /** The total number of tokens, with each word weighted by its frequency. */
  tokenCount = 0;
  // Indexed by position.
  private readonly ids: Int32Array;
  private readonly previousPositions: Int32Array;
  private readonly nextPositions: Int32Array;
  private readonly wordFrequencies: Int32Array;
  private readonly pairs = new Map<number, IndexedPair>();
  private readonly queue = new PairQueue<IndexedPair>();
  private unqueuedPairs: IndexedPair[] = [];

  constructor({ words, counts }: WordCounts) {
    // A UTF-16 code unit is at most three UTF-8 bytes.
    const allocateArray = () => new Int32Array(3 * words.totalLength);
    [this.ids, this.previousPositions, this.nextPositions, this.wordFrequencies] = [
      allocateArray(),
      allocateArray(),
      allocateArray(),
      allocateArray(),
    ];
    for (let key = 0, position = 0; key < words.size; key++) {
      toByteIds(words.getText(key)).forEach((id, index, wordIds) => {
        this.ids[position] = id;
        this.wordFrequencies[position] = counts[key];
        this.previousPositions[position] = index > 0 ? position - 1 : NO_INDEX;
        this.nextPositions[position] = index + 1 < wordIds.length ? position + 1 : NO_INDEX;
        this.tokenCount += counts[key];
        this.updatePairCount(this.previousPositions[position++], +1);
      });
    }
  }

  getTopPairs(count: number): IndexedPair[] {
    for (const pair of this.unqueuedPairs) this.queue.push(pair);
    this.unqueuedPairs = Array.from({ length: count }, () => this.queue.pop()).filter((pair) => pair !== undefined);
    return [...this.unqueuedPairs];
  }

  mergePair({ left, right, positions }: IndexedPair, mergedId: number): void {
    const { ids, previousPositions, nextPositions } = this;
    for (const position of positions) {
      const rightPosition = nextPositions[position];
      if (ids[position] !== left || rightPosition === NO_INDEX || ids[rightPosition] !== right) continue;
      this.updatePairCount(previousPositions[position], -1);
      this.updatePairCount(position, -1);
      this.updatePairCount(rightPosition, -1);
      ids[position] = mergedId;
      ids[rightPosition] = NO_INDEX;
      nextPositions[position] = nextPositions[rightPosition];
      if (nextPositions[position] !== NO_INDEX) previousPositions[nextPositions[position]] = position;
      this.updatePairCount(previousPositions[position], +1);
      this.updatePairCount(position, +1);
      this.tokenCount -= this.wordFrequencies[position];
    }
  }

  /**
   * Adds (`sign` = 1) or subtracts (-1) the word's frequency for the pair that starts at `position`, if there is one.
   */
  private updatePairCount(position: number, sign: 1 | -1): void {
    if (position === NO_INDEX || this.nextPositions[position] === NO_INDEX) return;
    const left = this.ids[position];
    const right = this.ids[this.nextPositions[position]];
    let pair = this.pairs.get(packPairKey(left, right));
    if (!pair) {
      pair = { left, right, count: 0, positions: [] };
      this.pairs.set(packPairKey(left, right), pair);
      this.unqueuedPairs.push(pair);
    }
    pair.count += sign * this.wordFrequencies[position];
    if (sign > 0) pair.positions.push(position);
  }
}

/** Packs two ids into one integer. The merge limit keeps ids below 2 ** 16. */
export const packPairKey = (left: number, right: number): number => (left << 16) | right;
