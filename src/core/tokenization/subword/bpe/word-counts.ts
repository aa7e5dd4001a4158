import { R50K_TOKEN_SPLIT_REGEX } from 'gpt-tokenizer/encodingParams/constants';
import { ensureCapacity } from '../../../util/arrays.ts';
import { StringTable } from '../../string-table.ts';
import { BYTE_TO_ID } from '../byte-level.ts';
import { catchRegexOverflow } from '../tokenizer.ts';

/**
 * Applies GPT-2's pre-tokenizer: a word is a sequence of letters, digits or punctuation, with its leading space. Merges
 * do not cross word boundaries.
 */
export const splitGpt2Words = (text: string): string[] =>
  catchRegexOverflow(() => text.match(R50K_TOKEN_SPLIT_REGEX)) ?? [];

const utf8Encoder = new TextEncoder();
export const toByteIds = (word: string): number[] => Array.from(utf8Encoder.encode(word), (byte) => BYTE_TO_ID[byte]);

/** A space or line break after a non-whitespace character always ends a word, so a text can be chunked there. */
const CHUNK_BOUNDARY = /[^\s\x85](?=[ \r\n])/g;
const CHUNK_LENGTH = 50_000;

/** The distinct words of the training text, and their frequencies. */
export class WordCounts {
  readonly words = new StringTable();
  counts = new Int32Array(256);

  /** Counts the words of `text`. Yields after each chunk, so that the caller can yield to the event loop. */
  *addText(text: string): Generator<void> {
    for (let from = 0; from < text.length; ) {
      CHUNK_BOUNDARY.lastIndex = from + CHUNK_LENGTH;
      const to = CHUNK_BOUNDARY.test(text) ? CHUNK_BOUNDARY.lastIndex : text.length;
      for (const word of splitGpt2Words(text.slice(from, to))) {
        const key = this.words.intern(word);
        if (key === this.counts.length) this.counts = ensureCapacity(this.counts, key + 1);
        this.counts[key]++;
      }
      from = to;
      yield;
    }
  }
}
