import type { CountedDocument } from '../corpus/corpus.ts';
import type { Analyzer } from '../tokenization/analyzer.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import type { Vocabulary } from '../vectorization/vocabulary.ts';

/** Returns ranks from 1 to `maxRank`, evenly spaced on a logarithmic axis. */
export function createLogSpacedRanks(maxRank: number): number[] {
  const ranks: number[] = [];
  for (let rank = 1; rank < maxRank; rank = Math.ceil(rank * 1.08)) ranks.push(rank);
  return maxRank > 0 ? [...ranks, maxRank] : [];
}

const GROWTH_POINT_COUNT = 80;

/** Returns the type-token curve: the number of distinct terms against the number of tokens read, in document order. */
export async function computeVocabularyGrowth(
  documents: readonly CountedDocument[],
  vocabulary: Vocabulary,
  analyzer: Analyzer,
  yieldIfDue?: YieldPoint,
) {
  const tokensPerPoint = documents.reduce((sum, { counts }) => sum + counts.tokenCount, 0) / GROWTH_POINT_COUNT;
  const isSeen = new Uint8Array(vocabulary.size);
  const points: { tokenCount: number; termCount: number; document: CountedDocument }[] = [];
  let tokenCount = 0;
  let termCount = 0;
  const markSeen = (keys: Int32Array) => {
    for (let index = 0; index < keys.length; index++) {
      const id = vocabulary.getId(keys[index]);
      if (id >= vocabulary.specialTokenCount && isSeen[id] === 0) termCount += isSeen[id] = 1;
    }
  };
  const advanceCurve = (document: CountedDocument, addedCount: number) => {
    tokenCount += addedCount;
    if (addedCount > 0 && tokenCount >= (points.at(-1)?.tokenCount ?? 0) + tokensPerPoint)
      points.push({ tokenCount, termCount, document });
  };
  for (const document of documents) {
    const { counts, text } = document;
    if (counts.tokenCount <= 2 * tokensPerPoint) {
      markSeen(counts.keys);
      advanceCurve(document, counts.tokenCount);
    } else {
      // Counts have no token order, so a long document is tokenized again to get points within it.
      const { keys, length } = await analyzer.tokenize(text);
      for (let from = 0; from < length; from += Math.ceil(tokensPerPoint)) {
        const chunk = keys.subarray(from, Math.min(length, from + Math.ceil(tokensPerPoint)));
        markSeen(chunk);
        advanceCurve(document, chunk.length);
      }
    }
    const pendingYield = yieldIfDue?.();
    if (pendingYield) await pendingYield;
  }
  if (points.at(-1)?.tokenCount !== tokenCount)
    points.push({ tokenCount, termCount, document: documents[documents.length - 1] });
  return points;
}

/** Returns a histogram of document token counts, with power-of-two bins: 0, 1, 2 to 3, 4 to 7, and so on. */
export function computeLengthHistogram(documents: readonly CountedDocument[]) {
  const bins = Array.from({ length: 32 }, (_, bin) => ({
    from: Math.floor(2 ** (bin - 1)),
    to: 2 ** bin - 1,
    documentCount: 0,
    longestDocument: undefined as CountedDocument | undefined,
  }));
  for (const document of documents) {
    const { tokenCount } = document.counts;
    const bin = bins[32 - Math.clz32(tokenCount)];
    bin.documentCount++;
    if (tokenCount > (bin.longestDocument?.counts.tokenCount ?? -1)) bin.longestDocument = document;
  }
  const isNonEmpty = (bin: { documentCount: number }) => bin.documentCount > 0;
  return bins.slice(bins.findIndex(isNonEmpty), bins.findLastIndex(isNonEmpty) + 1);
}
