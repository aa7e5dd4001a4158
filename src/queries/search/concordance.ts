import { getLineAndColumn } from '../../core/corpus/lines.ts';
import {
  type Concordance,
  type ConcordanceOrder,
  computeLogDice,
  findCollocates,
  type Occurrence,
} from '../../core/search/concordance.ts';
import type { TermCounts } from '../../core/tokenization/term-counter.ts';
import { ensureCapacity } from '../../core/util/arrays.ts';
import type { YieldPoint } from '../../core/util/yield-point.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';
import { toSourceRange } from '../selection.ts';
import { getConcordance, type SearchQuery } from './search-query.ts';

export interface ConcordanceOptions {
  order: ConcordanceOrder;
  /** Keeps only the lines that have this term in their context window. */
  collocate?: string;
}

const CONTEXT_LENGTH = 80;

function createConcordanceLine({ document, match }: Occurrence) {
  const { text, source, name } = document;
  const range = toSourceRange(document, match);
  return {
    document: name,
    ...getLineAndColumn(source, range.start),
    left: text.slice(Math.max(0, match.start - CONTEXT_LENGTH), match.start).replace(/^[\udc00-\udfff]/, ''),
    match: text.slice(match.start, match.end),
    right: text.slice(match.end, match.end + CONTEXT_LENGTH).replace(/[\ud800-\udbff]$/, ''),
    range,
  };
}

const memoizeSortedOccurrences = createWeakMemo<Concordance, Promise<Occurrence[]>>();

function filterAndSortOccurrences(
  concordance: Concordance,
  { order, collocate }: ConcordanceOptions,
  yieldIfDue: YieldPoint,
): Promise<Occurrence[]> {
  return memoizeSortedOccurrences(concordance, [order, collocate], async () => {
    const occurrences = await concordance.getAllOccurrences(yieldIfDue);
    const key = collocate === undefined ? undefined : concordance.searcher.unigramAnalyzer.terms.findKey(collocate);
    const filtered =
      key === undefined ? occurrences : occurrences.filter(({ match }) => key >= 0 && match.contextKeys.includes(key));
    return order === 'text' ? filtered : concordance.sortOccurrences(filtered, order, yieldIfDue);
  });
}

/** Returns lines [`from`, `to`). In unfiltered text order the search stops at `to`, so `totalCount` is undefined. */
export function getConcordancePage(
  corpusIndex: CorpusIndex,
  search: SearchQuery,
  options: ConcordanceOptions,
  from: number,
  to: number,
) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const { concordance } = await getConcordance(fitted, search);
    const needsFullScan = options.order !== 'text' || options.collocate !== undefined;
    const occurrences = needsFullScan ? await filterAndSortOccurrences(concordance, options, yieldIfDue) : undefined;
    const page = occurrences?.slice(from, to) ?? (await concordance.getOccurrences(from, to, yieldIfDue));
    return { from, totalCount: occurrences?.length, rows: page.map(createConcordanceLine) };
  });
}

export function getConcordanceSummary(corpusIndex: CorpusIndex, search: SearchQuery) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const { concordance, parsedQuery } = await getConcordance(fitted, search);
    const counts = await concordance.countMatches(yieldIfDue);
    return {
      ...parsedQuery,
      totalCount: counts.reduce((sum, count) => sum + count, 0),
      documentCount: counts.reduce((sum, count) => sum + Math.sign(count), 0),
      searchedDocumentCount: counts.length,
    };
  });
}

/** Maps a document's n-gram counts to its unigram counts. */
const unigramCountsCache = new WeakMap<TermCounts, TermCounts>();

async function computeUnigramTotals(
  { analyzer }: FittedCorpus,
  { documents, searcher: { unigramAnalyzer } }: Concordance,
  yieldIfDue: YieldPoint,
) {
  let totals = new Int32Array(0);
  for (const document of documents) {
    let unigramCounts = unigramAnalyzer === analyzer ? document.counts : unigramCountsCache.get(document.counts);
    if (!unigramCounts) {
      unigramCounts = await unigramAnalyzer.countTerms(document.text);
      unigramCountsCache.set(document.counts, unigramCounts);
      await yieldIfDue();
    }
    totals = ensureCapacity(totals, unigramAnalyzer.terms.size);
    for (let index = 0; index < unigramCounts.keys.length; index++)
      totals[unigramCounts.keys[index]] += unigramCounts.counts[index];
  }
  return totals;
}

const memoizeCollocates = createWeakMemo<Concordance, ReturnType<typeof rankCollocates>>();

async function rankCollocates(fitted: FittedCorpus, concordance: Concordance, yieldIfDue: YieldPoint) {
  const occurrences = await concordance.getAllOccurrences(yieldIfDue);
  const totals = await computeUnigramTotals(fitted, concordance, yieldIfDue);
  return {
    ...findCollocates(occurrences, concordance.searcher.unigramAnalyzer, totals),
    totals,
    occurrenceCount: occurrences.length,
  };
}

/** Returns rows [`from`, `to`) of the collocates, by descending logDice. */
export function getCollocatePage(corpusIndex: CorpusIndex, search: SearchQuery, from: number, to: number) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const { concordance } = await getConcordance(fitted, search);
    const ranking = await memoizeCollocates(concordance, [], () => rankCollocates(fitted, concordance, yieldIfDue));
    const { keys, cooccurrenceCounts, totals, occurrenceCount } = ranking;
    const rows = Array.from(keys.subarray(from, to), (key) => ({
      term: concordance.searcher.unigramAnalyzer.terms.getText(key),
      cooccurrenceCount: cooccurrenceCounts[key],
      count: totals[key],
      logDice: computeLogDice(cooccurrenceCounts[key], occurrenceCount, totals[key]),
    }));
    return { from, totalCount: keys.length, occurrenceCount, rows };
  });
}
