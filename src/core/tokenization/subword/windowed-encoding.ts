// A token depends only on nearby text. Overlapping windows can therefore be encoded separately, and joined in the
// middle of the overlap, at a token sequence that is identical in both encodings.

import { createYieldPoint } from '../../util/yield-point.ts';
import { allocateEncoding, type SubwordEncoding, type SubwordTokenizer } from './tokenizer.ts';

/** Half of the overlap exceeds WordPiece's maximum word length, above which a whole word becomes the unknown token. */
export const WINDOW_OVERLAP_TOKENS = 256;
const OVERLAP_MATCH_LENGTH = 16;

/** Tokens `[from, to)` of `encoding`. `shift` is added to their spans. */
interface EncodingSlice {
  encoding: SubwordEncoding;
  from: number;
  to: number;
  shift: number;
}

/**
 * Returns the index in `next` of the `OVERLAP_MATCH_LENGTH` tokens that start at `previousIndex` in `previous`, or -1.
 * Ids must be equal, and so must start offsets after `shift` is added to those of `next`.
 */
export function findOverlapIndex(
  previous: SubwordEncoding,
  previousIndex: number,
  next: SubwordEncoding,
  shift: number,
): number {
  const expectedIds = previous.ids.subarray(previousIndex, previousIndex + OVERLAP_MATCH_LENGTH);
  const matchesOverlap = (index: number) =>
    expectedIds.every(
      (id, relativeIndex) =>
        next.ids[index + relativeIndex] === id &&
        next.starts[index + relativeIndex] + shift === previous.starts[previousIndex + relativeIndex],
    );
  return next.ids.findIndex((_, index) => matchesOverlap(index));
}

export function concatenateSlices(slices: EncodingSlice[]): SubwordEncoding {
  const joined = allocateEncoding(slices.reduce((sum, { from, to }) => sum + to - from, 0));
  let outputIndex = 0;
  for (const { encoding, from, to, shift } of slices) {
    joined.ids.set(encoding.ids.subarray(from, to), outputIndex);
    for (let index = from; index < to; index++, outputIndex++) {
      joined.starts[outputIndex] = encoding.starts[index] + shift;
      joined.ends[outputIndex] = encoding.ends[index] + shift;
    }
  }
  return joined;
}

/**
 * Encodes `text` in overlapping windows of `windowLength` code units, because the tokenizer libraries use up to 150
 * bytes per character. Falls back to a single call if two windows do not match in their overlap.
 */
export async function encodeInWindows(
  tokenizer: Pick<SubwordTokenizer, 'encode'>,
  text: string,
  windowLength = 2 ** 17,
): Promise<SubwordEncoding> {
  if (text.length <= windowLength) return tokenizer.encode(text);
  const slices: EncodingSlice[] = [];
  const yieldIfDue = createYieldPoint();
  for (let end = windowLength, start = 0; ; end += windowLength) {
    const encoding = await tokenizer.encode(text.slice(start, end));
    const previousSlice = slices.at(-1);
    const from = previousSlice
      ? findOverlapIndex(previousSlice.encoding, previousSlice.to, encoding, start - previousSlice.shift)
      : 0;
    const { length } = encoding.ids;
    const isLast = end >= text.length;
    if (from < 0 || (!isLast && length - WINDOW_OVERLAP_TOKENS < from)) return tokenizer.encode(text);
    slices.push({ encoding, from, to: isLast ? length : length - WINDOW_OVERLAP_TOKENS / 2, shift: start });
    if (isLast) return concatenateSlices(slices);
    start += encoding.starts[length - WINDOW_OVERLAP_TOKENS];
    await yieldIfDue();
  }
}
