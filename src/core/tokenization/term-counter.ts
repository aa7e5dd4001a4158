import { ensureCapacity } from '../util/arrays.ts';
import type { StringTable } from './string-table.ts';
import { TokenList } from './token-list.ts';

/** A bag of words: term `keys[i]` occurs `counts[i]` times. Terms are in order of first occurrence. */
export interface TermCounts {
  readonly keys: Int32Array;
  readonly counts: Int32Array;
  /** The sum of `counts`. */
  readonly tokenCount: number;
}

const POOL_SIZE = 2 ** 14;

/** Counts a stream of tokens in batches of 4,096, so that a text's full token list is never in memory. */
export class TermCounter {
  private readonly tokens = new TokenList(4096, (batch) => this.countBatch(batch));
  private countByKey = new Int32Array(256);
  private distinctKeys = new Int32Array(256);
  private distinctCount = 0;
  private tokenCount = 0;
  private pool = new Int32Array(0);
  private poolOffset = 0;
  private readonly terms: StringTable;

  constructor(terms: StringTable) {
    this.terms = terms;
  }

  countTerms(emitTokens: (tokens: TokenList) => void): TermCounts {
    try {
      emitTokens(this.tokens);
    } catch (error) {
      this.takeCounts();
      throw error;
    }
    return this.takeCounts();
  }

  private countBatch({ keys, length: batchLength }: TokenList): void {
    this.countByKey = ensureCapacity(this.countByKey, this.terms.size);
    this.distinctKeys = ensureCapacity(this.distinctKeys, this.distinctCount + batchLength);
    const { countByKey, distinctKeys } = this;
    let { distinctCount } = this;
    for (let index = 0; index < batchLength; index++) {
      // Branch-free to avoid mispredictions: `distinctCount` advances only if the key's previous count was 0.
      distinctKeys[distinctCount] = keys[index];
      distinctCount += (countByKey[keys[index]]++ - 1) >>> 31;
    }
    this.distinctCount = distinctCount;
    this.tokenCount += batchLength;
  }

  private takeCounts(): TermCounts {
    this.countBatch(this.tokens);
    const { countByKey, distinctKeys, distinctCount, tokenCount } = this;
    const keys = this.allocateArray(distinctCount);
    const counts = this.allocateArray(distinctCount);
    for (let index = 0; index < distinctCount; index++) {
      const key = distinctKeys[index];
      keys[index] = key;
      counts[index] = countByKey[key];
      countByKey[key] = 0;
    }
    this.tokens.length = 0;
    this.distinctCount = 0;
    this.tokenCount = 0;
    return { keys, counts, tokenCount };
  }

  /** Allocates small arrays from a shared pool, because creating a buffer takes longer than counting a sentence. */
  private allocateArray(length: number): Int32Array {
    if (length > POOL_SIZE / 8) return new Int32Array(length);
    if (this.poolOffset + length > this.pool.length) {
      this.pool = new Int32Array(POOL_SIZE);
      this.poolOffset = 0;
    }
    this.poolOffset += length;
    return this.pool.subarray(this.poolOffset - length, this.poolOffset);
  }
}
