import { ensureCapacity } from '../util/arrays.ts';
import { UserError } from '../util/errors.ts';
import { formatCount } from '../util/format.ts';
import { LIMITS } from '../util/limits.ts';
import type { TermKey } from './string-table.ts';

/** A half-open range of UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** The pipeline stage that discarded a token. */
export type DropStage = 'tokenizer' | 'stop-words';
export interface DroppedToken extends Span {
  stage: DropStage;
}

/** The output buffer of every tokenizer. Token `i` is the term `keys[i]`, with the span `[starts[i], ends[i])`. */
export class TokenList {
  length = 0;
  keys: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  /** Assign an array to collect the discarded tokens too. */
  droppedTokens: DroppedToken[] | undefined = undefined;
  private readonly flushTokens: ((tokens: TokenList) => void) | undefined;

  /** A full list is passed to `flushTokens` and cleared. Without `flushTokens`, it grows. */
  constructor(capacity = 64, flushTokens?: (tokens: TokenList) => void) {
    this.flushTokens = flushTokens;
    this.keys = new Int32Array(capacity);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
  }

  push(key: TermKey, start: number, end: number): void {
    if (this.length === this.keys.length) this.flushOrGrow();
    const index = this.length++;
    this.keys[index] = key;
    this.starts[index] = start;
    this.ends[index] = end;
  }

  private flushOrGrow(): void {
    if (this.flushTokens) {
      this.flushTokens(this);
      this.length = 0;
      return;
    }
    if (this.length >= LIMITS.maxTokenListLength) {
      throw new UserError(
        'TOO_MANY_TOKENS',
        `A text exceeds the limit of ${formatCount(LIMITS.maxTokenListLength)} tokens. Split it or select a smaller range.`,
      );
    }
    this.keys = ensureCapacity(this.keys, this.length + 1);
    this.starts = ensureCapacity(this.starts, this.length + 1);
    this.ends = ensureCapacity(this.ends, this.length + 1);
  }
}

/** Appends the tokens of `text` to `tokens`, in order. */
export type Scanner = (text: string, tokens: TokenList) => void;
