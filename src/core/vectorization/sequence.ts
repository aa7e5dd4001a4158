import { getSuffixTokenCount } from '../tokenization/subword/tokenizer.ts';
import type { TermCounts } from '../tokenization/term-counter.ts';
import type { TokenList } from '../tokenization/token-list.ts';
import { NO_ID, type Vocabulary } from './vocabulary.ts';

/** A text as term ids. It also represents the one-hot matrix: row `r` has a 1 in column `ids[r]` and 0 elsewhere. */
export interface IdSequence {
  ids: Int32Array;
  /** The token index of each row. Tokens without an id, and truncated tokens, have no row. */
  tokenIndexByRow: Int32Array;
  /**
   * The tokens in [`truncationStart`, `truncationEnd`) exceed `maxLength`. A subword tokenizer's suffix tokens follow
   * them, and are kept.
   */
  truncationStart: number;
  truncationEnd: number;
}

export function toSequence(tokens: TokenList, vocabulary: Vocabulary, maxLength: number | null): IdSequence {
  const ids = new Int32Array(Math.min(tokens.length, maxLength ?? tokens.length));
  const tokenIndexByRow = new Int32Array(ids.length);
  let rowCount = 0;
  const appendRows = (from: number, to: number, maxRowCount: number) => {
    let tokenIndex = from;
    for (; tokenIndex < to && rowCount < maxRowCount; tokenIndex++) {
      const id = vocabulary.getId(tokens.keys[tokenIndex]);
      if (id === NO_ID) continue;
      ids[rowCount] = id;
      tokenIndexByRow[rowCount++] = tokenIndex;
    }
    return tokenIndex;
  };
  const suffixLength = Math.min(getSuffixTokenCount(tokens), ids.length);
  const truncationEnd = tokens.length - suffixLength;
  const truncationStart = appendRows(0, truncationEnd, ids.length - suffixLength);
  appendRows(truncationEnd, tokens.length, ids.length);
  return {
    ids: ids.subarray(0, rowCount),
    tokenIndexByRow: tokenIndexByRow.subarray(0, rowCount),
    truncationStart,
    truncationEnd,
  };
}

/** Returns the number of a document's tokens that have an id. */
function computeSequenceLength({ keys, counts }: TermCounts, vocabulary: Vocabulary): number {
  let length = 0;
  for (let index = 0; index < keys.length; index++)
    if (vocabulary.getId(keys[index]) !== NO_ID) length += counts[index];
  return length;
}

/**
 * Returns the size of a batch in which every document is truncated or padded to `rowCount` rows: `maxLength`, or else
 * the longest sequence. The other counts are totals over the batch.
 */
export function computeBatchSize(
  documents: readonly { counts: TermCounts }[],
  vocabulary: Vocabulary,
  maxLength: number | null,
) {
  const lengths = documents.map(({ counts }) => computeSequenceLength(counts, vocabulary));
  const rowCount = maxLength ?? lengths.reduce((max, length) => Math.max(max, length), 0);
  const tokenCount = lengths.reduce((sum, length) => sum + Math.min(length, rowCount), 0);
  const truncatedCount = lengths.reduce((sum, length) => sum + length, 0) - tokenCount;
  return { rowCount, tokenCount, truncatedCount, paddingCount: documents.length * rowCount - tokenCount };
}
