import type { StringTable, TermKey } from './string-table.ts';
import { type Scanner, TokenList } from './token-list.ts';

/**
 * Wraps `scanTokens` in a scanner that emits n-grams. As in scikit-learn and Keras, the output is ordered by n-gram
 * size first, and n-grams are formed after dropped tokens are removed.
 */
export function createNgramScanner(
  scanTokens: Scanner,
  [minSize, maxSize]: [number, number],
  terms: StringTable,
  separator: string,
): Scanner {
  if (maxSize === 1) return scanTokens;
  const ngramTable = new NgramTable(terms, separator);
  const sharedUnigrams = new TokenList(2 ** 16);
  return (text, ngrams) => {
    // A long text gets a temporary list, so that the shared list does not retain a large buffer.
    const unigrams = text.length <= 2 ** 16 ? sharedUnigrams : new TokenList(text.length >> 2);
    unigrams.length = 0;
    unigrams.droppedTokens = ngrams.droppedTokens;
    scanTokens(text, unigrams);
    const keys = unigrams.keys.slice(0, unigrams.length);
    for (let size = 1; size <= maxSize; size++) {
      // An n-gram is the (n − 1)-gram at the same index, extended by one token.
      if (size > 1) ngramTable.joinPairs(keys, unigrams.keys, size - 1, unigrams.length - size + 1);
      if (size >= minSize) emitNgrams(keys, unigrams, size, ngrams);
    }
  };
}

function emitNgrams(keys: Int32Array, unigrams: TokenList, size: number, ngrams: TokenList): void {
  for (let index = 0; index + size <= unigrams.length; index++)
    ngrams.push(keys[index], unigrams.starts[index], unigrams.ends[index + size - 1]);
}

const SLOT_SIZE = 3;
const BATCH_SIZE = 128;
/** Approximate number of pairs that fit in the CPU cache. Larger tables are prefetched. */
const PREFETCH_THRESHOLD = 30_000;

/**
 * Maps a pair of term keys to the key of their n-gram, so that each n-gram's text is concatenated only once. It is an
 * open-addressing hash table whose slots are `[left key, right key, n-gram key + 1]`; 0 in the last marks an empty
 * slot.
 */
class NgramTable {
  private pairCount = 0;
  private mask = 255;
  private slots = new Int32Array(SLOT_SIZE * 256);
  private readonly terms: StringTable;
  private readonly separator: string;

  constructor(terms: StringTable, separator: string) {
    this.terms = terms;
    this.separator = separator;
  }

  /** Replaces each `leftKeys[i]` below `count` with the key of its n-gram with `rightKeys[i + offset]`. */
  joinPairs(leftKeys: Int32Array, rightKeys: Int32Array, offset: number, count: number): void {
    for (let from = 0; from < count; from += BATCH_SIZE) {
      const to = Math.min(count, from + BATCH_SIZE);
      if (this.pairCount > PREFETCH_THRESHOLD) this.prefetchSlots(leftKeys, rightKeys, offset, from, to);
      for (let index = from; index < to; index++)
        leftKeys[index] = this.joinPair(leftKeys[index], rightKeys[index + offset]);
    }
  }

  /** Loads the slots of a batch into the CPU cache. Independent reads in a tight loop overlap their cache misses. */
  private prefetchSlots(leftKeys: Int32Array, rightKeys: Int32Array, offset: number, from: number, to: number): void {
    let checksum = 0;
    for (let index = from; index < to; index++)
      checksum ^= this.slots[this.hashPair(leftKeys[index], rightKeys[index + offset]) * SLOT_SIZE + 2];
    this.terms.prefetchSink = checksum;
  }

  private hashPair(left: TermKey, right: TermKey): number {
    const hash = Math.imul(Math.imul(left, 0x9e3779b1) ^ right, 0x85ebca6b);
    return (hash ^ (hash >>> 16)) & this.mask;
  }

  private joinPair(left: TermKey, right: TermKey): TermKey {
    const slot = this.findSlot(left, right);
    const storedValue = this.slots[slot + 2];
    if (storedValue !== 0) return storedValue - 1;
    const key = this.terms.internJoined(left, this.separator, right);
    this.writeSlot(slot, left, right, key + 1);
    if (++this.pairCount > this.mask * 0.7) this.growSlots();
    return key;
  }

  private findSlot(left: TermKey, right: TermKey): number {
    const { slots, mask } = this;
    for (let index = this.hashPair(left, right); ; index = (index + 1) & mask) {
      const slot = index * SLOT_SIZE;
      if (slots[slot + 2] === 0 || (slots[slot] === left && slots[slot + 1] === right)) return slot;
    }
  }

  private writeSlot(slot: number, left: TermKey, right: TermKey, storedValue: number): void {
    this.slots[slot] = left;
    this.slots[slot + 1] = right;
    this.slots[slot + 2] = storedValue;
  }

  private growSlots(): void {
    const oldSlots = this.slots;
    this.slots = new Int32Array(oldSlots.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let oldSlot = 0; oldSlot < oldSlots.length; oldSlot += SLOT_SIZE) {
      if (oldSlots[oldSlot + 2] !== 0)
        this.writeSlot(
          this.findSlot(oldSlots[oldSlot], oldSlots[oldSlot + 1]),
          oldSlots[oldSlot],
          oldSlots[oldSlot + 1],
          oldSlots[oldSlot + 2],
        );
    }
  }
}
