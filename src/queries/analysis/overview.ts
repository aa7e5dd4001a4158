import { computeLengthHistogram, computeVocabularyGrowth, createLogSpacedRanks } from '../../core/analysis/overview.ts';
import { createRange, filterInt32 } from '../../core/util/arrays.ts';
import { toSortedByRank } from '../../core/util/radix-sort.ts';
import type { YieldPoint } from '../../core/util/yield-point.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange } from '../selection.ts';

const memoizeRankedIds = createWeakMemo<FittedCorpus, Int32Array>();

/** Returns the term ids by descending count, omitting the zero-count terms that a fixed vocabulary can have. */
function getRankedIds(fitted: FittedCorpus): Int32Array {
  const { specialTokenCount, size, totalCount } = fitted.vocabulary;
  return memoizeRankedIds(fitted, [], () =>
    toSortedByRank(
      filterInt32(createRange(specialTokenCount, size), (id) => totalCount[id] > 0),
      (id) => totalCount[id],
      true,
    ),
  );
}

function getTermByRank(fitted: FittedCorpus, rank: number) {
  const { vocabulary } = fitted;
  const id = getRankedIds(fitted)[rank - 1];
  return { rank, term: vocabulary.getTerm(id), count: vocabulary.totalCount[id], df: vocabulary.documentFrequency[id] };
}

async function computeOverview(fitted: FittedCorpus, yieldIfDue: YieldPoint) {
  const { documents, vocabulary, analyzer } = fitted;
  const ids = getRankedIds(fitted);
  const lengths = Int32Array.from(documents, ({ counts }) => counts.tokenCount).sort();
  const growth = await computeVocabularyGrowth(documents, vocabulary, analyzer, yieldIfDue);
  return {
    documentCount: documents.length,
    tokenCount: lengths.reduce((sum, length) => sum + length, 0),
    termCount: ids.length,
    hapaxCount: filterInt32(ids, (id) => vocabulary.totalCount[id] === 1).length,
    medianLength: (lengths[(lengths.length - 1) >> 1] + lengths[lengths.length >> 1]) / 2,
    ranks: createLogSpacedRanks(ids.length).map((rank) => getTermByRank(fitted, rank)),
    growth: growth.map(({ document, ...point }) => ({
      ...point,
      name: document.name,
      range: getDocumentRange(document),
    })),
    lengths: computeLengthHistogram(documents).map(({ longestDocument, ...bin }) => ({
      ...bin,
      range: longestDocument && getDocumentRange(longestDocument),
    })),
  };
}

const memoizeOverview = createWeakMemo<FittedCorpus, ReturnType<typeof computeOverview>>();

export function getOverview(corpusIndex: CorpusIndex) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) =>
    fitted.documents.length === 0 ? undefined : memoizeOverview(fitted, [], () => computeOverview(fitted, yieldIfDue)),
  );
}

/** Returns terms [`from`, `to`) by descending count. */
export async function getTermFrequencyPage(corpusIndex: CorpusIndex, from: number, to: number) {
  const fitted = await corpusIndex.getFittedCorpus();
  const rankedIds = getRankedIds(fitted);
  const rows = Array.from(rankedIds.subarray(from, to), (_, index) => getTermByRank(fitted, from + index + 1));
  return { from, totalCount: rankedIds.length, rows };
}
