import { findPartitionPoint } from '../../util/arrays.ts';
import { ignoreRejection } from '../../util/errors.ts';
import type { SubwordEncoding, SubwordTokenizer } from './tokenizer.ts';
import { concatenateSlices, encodeInWindows, findOverlapIndex, WINDOW_OVERLAP_TOKENS } from './windowed-encoding.ts';

const MIN_CACHED_TEXT_LENGTH = 10_000;
const MAX_CACHE_ENTRY_COUNT = 4;

interface EncodingCacheEntry {
  text: string;
  encoding: Promise<SubwordEncoding>;
}

/** The lengths of the common prefix and the non-overlapping common suffix of two texts, in UTF-16 code units. */
interface CommonAffixes {
  prefixLength: number;
  suffixLength: number;
}

/**
 * Encodes only the region around an edit, and splices the result into the cached encoding of the previous text. If the
 * two encodings do not match in the overlap on both sides of the edit, it encodes the whole text again.
 */
export class IncrementalEncoder {
  private cacheEntries: EncodingCacheEntry[] = [];
  private readonly tokenizer: Pick<SubwordTokenizer, 'encode'>;

  constructor(tokenizer: Pick<SubwordTokenizer, 'encode'>) {
    this.tokenizer = tokenizer;
  }

  encode(text: string): Promise<SubwordEncoding> {
    if (text.length < MIN_CACHED_TEXT_LENGTH) return this.tokenizer.encode(text);
    const exactMatch = this.cacheEntries.find((entry) => entry.text === text);
    if (exactMatch) return exactMatch.encoding;
    const partialMatch = this.cacheEntries
      .map((entry) => ({ entry, affixes: findCommonAffixes(entry.text, text) }))
      .find(({ affixes }) => affixes.prefixLength + affixes.suffixLength > text.length / 2);
    const encoding = partialMatch
      ? this.encodeIncrementally(partialMatch.entry, text, partialMatch.affixes)
      : encodeInWindows(this.tokenizer, text);
    const otherEntries = this.cacheEntries.filter((entry) => entry !== partialMatch?.entry);
    this.cacheEntries = [{ text, encoding }, ...otherEntries].slice(0, MAX_CACHE_ENTRY_COUNT);
    return encoding;
  }

  private async encodeIncrementally(
    previousEntry: EncodingCacheEntry,
    text: string,
    { prefixLength, suffixLength }: CommonAffixes,
  ): Promise<SubwordEncoding> {
    const previous = await ignoreRejection(previousEntry.encoding);
    if (!previous) return encodeInWindows(this.tokenizer, text);
    const { length } = previous.ids;
    const lengthDelta = text.length - previousEntry.text.length;
    const firstIndex =
      findPartitionPoint(length, (index) => previous.ends[index] < prefixLength) - WINDOW_OVERLAP_TOKENS;
    const lastIndex =
      findPartitionPoint(length, (index) => previous.starts[index] <= previousEntry.text.length - suffixLength) +
      WINDOW_OVERLAP_TOKENS;
    const from = firstIndex > 0 ? previous.starts[firstIndex] : 0;
    const to = lastIndex < length ? previous.ends[lastIndex] + lengthDelta : text.length;
    const reencoded = await encodeInWindows(this.tokenizer, text.slice(from, to));

    const previousLeftIndex = firstIndex > 0 ? firstIndex + WINDOW_OVERLAP_TOKENS / 2 : 0;
    const previousRightIndex = lastIndex < length ? lastIndex - WINDOW_OVERLAP_TOKENS / 2 : length;
    const leftIndex = firstIndex > 0 ? findOverlapIndex(previous, previousLeftIndex, reencoded, from) : 0;
    const rightIndex =
      lastIndex < length
        ? findOverlapIndex(previous, previousRightIndex, reencoded, from - lengthDelta)
        : reencoded.ids.length;
    if (leftIndex < 0 || rightIndex < leftIndex) return encodeInWindows(this.tokenizer, text);

    return concatenateSlices([
      { encoding: previous, from: 0, to: previousLeftIndex, shift: 0 },
      { encoding: reencoded, from: leftIndex, to: rightIndex, shift: from },
      { encoding: previous, from: previousRightIndex, to: length, shift: lengthDelta },
    ]);
  }
}

function findCommonAffixes(a: string, b: string): CommonAffixes {
  const minLength = Math.min(a.length, b.length);
  const prefixLength = findMatchLength(minLength, (from, to) => a.slice(from, to) === b.slice(from, to));
  const sliceFromEnd = (text: string, from: number, to: number) => text.slice(text.length - to, text.length - from);
  return {
    prefixLength,
    suffixLength: findMatchLength(
      minLength - prefixLength,
      (from, to) => sliceFromEnd(a, from, to) === sliceFromEnd(b, from, to),
    ),
  };
}

/** Returns the length of the matching prefix, up to `limit`. Comparing blocks is much faster than a character loop. */
function findMatchLength(limit: number, matchesRange: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const blockLength of [4096, 64, 1])
    while (length + blockLength <= limit && matchesRange(length, length + blockLength)) length += blockLength;
  return length;
}
