import { ensureCapacity } from '../util/arrays.ts';
import { getCodePoint, getUtf16Length } from '../util/unicode.ts';
import type { PreTokenResolver } from './packed-token-cache.ts';
import { hashSubstring, StringTable } from './string-table.ts';
import { TokenList } from './token-list.ts';

/** Longer words rarely repeat, so their n-grams are not cached. Offsets in a cached word fit in one byte. */
const MAX_CACHED_WORD_LENGTH = 24;
const UNCACHED_HANDLE = -1;
const BATCH_SIZE = 256;

/**
 * Generates the character n-grams of each word, padded with a space on both sides, like scikit-learn's `char_wb`. The
 * cached n-grams of word `w` are entries `[entryStarts[w], entryStarts[w + 1])` of `keys` and `packedSpans`.
 */
export class WordBoundedNgramGenerator implements PreTokenResolver {
  private readonly words = new StringTable();
  private cachedWordCount = 0;
  private entryStarts = new Int32Array(256);
  private keys = new Int32Array(1024);
  /** Offsets within the word: the start in the high byte, the end in the low byte. */
  private packedSpans = new Uint16Array(1024);
  private readonly scratchTokens = new TokenList();
  /** N-grams that are not yet interned. `keys` holds their hashes. */
  private readonly batch = new TokenList(BATCH_SIZE);
  private readonly terms: StringTable;
  private readonly ngramRange: [number, number];

  constructor(terms: StringTable, ngramRange: [number, number]) {
    this.terms = terms;
    this.ngramRange = ngramRange;
  }

  resolve(text: string, start: number, end: number): number {
    if (end - start > MAX_CACHED_WORD_LENGTH) return UNCACHED_HANDLE;
    const wordKey = this.words.intern(text, start, end);
    if (wordKey === this.cachedWordCount) this.addCacheEntry(text.slice(start, end));
    return wordKey;
  }

  emitTokens(wordKey: number, text: string, start: number, end: number, tokens: TokenList): void {
    if (wordKey === UNCACHED_HANDLE) {
      this.generateNgrams(text.slice(start, end), start, tokens);
      return;
    }
    const { keys, packedSpans } = this;
    for (
      let entryIndex = this.entryStarts[wordKey], entryEnd = this.entryStarts[wordKey + 1];
      entryIndex < entryEnd;
      entryIndex++
    ) {
      tokens.push(keys[entryIndex], start + (packedSpans[entryIndex] >> 8), start + (packedSpans[entryIndex] & 0xff));
    }
  }

  private addCacheEntry(word: string): void {
    let entryIndex = this.entryStarts[this.cachedWordCount];
    const maxNgramCount = (word.length + 2) * (this.ngramRange[1] - this.ngramRange[0] + 1);
    this.keys = ensureCapacity(this.keys, entryIndex + maxNgramCount);
    this.packedSpans = ensureCapacity(this.packedSpans, entryIndex + maxNgramCount);
    const { scratchTokens } = this;
    scratchTokens.length = 0;
    this.generateNgrams(word, 0, scratchTokens);
    for (let ngramIndex = 0; ngramIndex < scratchTokens.length; ngramIndex++, entryIndex++) {
      this.keys[entryIndex] = scratchTokens.keys[ngramIndex];
      this.packedSpans[entryIndex] = (scratchTokens.starts[ngramIndex] << 8) | scratchTokens.ends[ngramIndex];
    }
    this.entryStarts = ensureCapacity(this.entryStarts, this.cachedWordCount + 2);
    this.entryStarts[++this.cachedWordCount] = entryIndex;
  }

  /** Appends the n-grams of `word` to `tokens`. `offset` is the word's start in the text. */
  private generateNgrams(word: string, offset: number, tokens: TokenList): void {
    const paddedWord = [' ', word, ' '].join('');
    const { batch } = this;
    for (let size = this.ngramRange[0]; size <= this.ngramRange[1]; size++) {
      let from = 0;
      let to = 0;
      for (let characterCount = 0; characterCount < size && to < paddedWord.length; characterCount++)
        to = getNextOffset(paddedWord, to);
      const isWholeWord = to === paddedWord.length;
      for (; to <= paddedWord.length; from = getNextOffset(paddedWord, from), to = getNextOffset(paddedWord, to)) {
        if (batch.length === BATCH_SIZE) this.internBatch(paddedWord, offset, tokens);
        batch.push(hashSubstring(paddedWord, from, to), from, to);
      }
      // A word that fits in one n-gram is emitted once, not again for each larger size.
      if (isWholeWord) break;
    }
    this.internBatch(paddedWord, offset, tokens);
  }

  /** Interns `batch` and appends it to `tokens`. Spans exclude the padding, which is not in the text. */
  private internBatch(paddedWord: string, offset: number, tokens: TokenList): void {
    const { keys: hashes, starts, ends, length } = this.batch;
    this.batch.length = 0;
    this.terms.prefetchEntries(hashes, length);
    for (let index = 0; index < length; index++) {
      const key = this.terms.intern(paddedWord, starts[index], ends[index], hashes[index]);
      tokens.push(
        key,
        offset + Math.max(0, starts[index] - 1),
        offset + Math.min(paddedWord.length - 2, ends[index] - 1),
      );
    }
  }
}

const getNextOffset = (text: string, offset: number) =>
  offset + (offset < text.length ? getUtf16Length(getCodePoint(text, offset)) : 1);
