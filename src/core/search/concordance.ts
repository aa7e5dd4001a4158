import type { CountedDocument } from '../corpus/corpus.ts';
import type { Analyzer } from '../tokenization/analyzer.ts';
import { NO_KEY } from '../tokenization/string-table.ts';
import { createRange, filterInt32 } from '../util/arrays.ts';
import { UserError } from '../util/errors.ts';
import { formatCount } from '../util/format.ts';
import { sortByScoreDescending, toSortedByRank } from '../util/radix-sort.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import { CONTEXT_WINDOW_SIZE, type TokenMatch, type TokenSearcher, UNKNOWN_COUNT } from './token-searcher.ts';

export type ConcordanceOrder = 'text' | 'left' | 'right';

export interface Occurrence {
  document: CountedDocument;
  match: TokenMatch;
}

/** Limits sorting and collocation analysis, which hold all occurrences in memory. */
const MAX_OCCURRENCE_COUNT = 5_000_000;

/** The occurrences of a pattern in `documents`. Documents are tokenized lazily, when a result depends on them. */
export class Concordance {
  /** The match count of each document, or `UNKNOWN_COUNT` until it is searched. */
  private readonly matchCounts: Int32Array;
  readonly searcher: TokenSearcher;
  readonly documents: readonly CountedDocument[];

  constructor(searcher: TokenSearcher, documents: readonly CountedDocument[]) {
    this.searcher = searcher;
    this.documents = documents;
    this.matchCounts = new Int32Array(documents.length).map((_, documentIndex) =>
      searcher.pattern.countMatches(documents[documentIndex].counts),
    );
  }

  /** Returns the match count of each document. */
  async countMatches(yieldIfDue?: YieldPoint): Promise<Int32Array> {
    for (let documentIndex = 0; documentIndex < this.matchCounts.length; documentIndex++)
      if (this.matchCounts[documentIndex] === UNKNOWN_COUNT) await this.searchDocument(documentIndex, yieldIfDue);
    return this.matchCounts;
  }

  /** Returns the occurrences with index in `[from, to)`, in text order. */
  async getOccurrences(from: number, to: number, yieldIfDue?: YieldPoint): Promise<Occurrence[]> {
    const { matchCounts, documents } = this;
    const occurrences: Occurrence[] = [];
    for (
      let documentIndex = 0, precedingCount = 0;
      documentIndex < matchCounts.length && precedingCount < to;
      precedingCount += matchCounts[documentIndex++]
    ) {
      if (
        matchCounts[documentIndex] === 0 ||
        (matchCounts[documentIndex] !== UNKNOWN_COUNT && precedingCount + matchCounts[documentIndex] <= from)
      )
        continue;
      const matches = await this.searchDocument(documentIndex, yieldIfDue);
      for (const match of matches.slice(Math.max(0, from - precedingCount), to - precedingCount))
        occurrences.push({ document: documents[documentIndex], match });
    }
    return occurrences;
  }

  async getAllOccurrences(yieldIfDue?: YieldPoint): Promise<Occurrence[]> {
    const totalCount = (await this.countMatches(yieldIfDue)).reduce((sum, count) => sum + count, 0);
    if (totalCount > MAX_OCCURRENCE_COUNT) {
      throw new UserError(
        'TOO_MANY_MATCHES',
        `Sorting and neighbours are limited to ${formatCount(MAX_OCCURRENCE_COUNT)} occurrences, and there are ${formatCount(totalCount)}. Search for a longer phrase.`,
      );
    }
    return this.getOccurrences(0, totalCount, yieldIfDue);
  }

  /** Sorts by the context tokens on `side`, with the nearest token as the primary key. */
  async sortOccurrences(
    occurrences: Occurrence[],
    side: 'left' | 'right',
    yieldIfDue?: YieldPoint,
  ): Promise<Occurrence[]> {
    const { termOrder, terms } = this.searcher.unigramAnalyzer;
    const rankByKey = new Int32Array(terms.size);
    for (const [rank, key] of termOrder.getSortedKeys().entries()) rankByKey[key] = rank + 1;
    let sortedIndices = createRange(0, occurrences.length);
    for (let distance = CONTEXT_WINDOW_SIZE - 1; distance >= 0; distance--) {
      const contextIndex = side === 'left' ? distance : CONTEXT_WINDOW_SIZE + distance;
      const keys = sortedIndices.map((_, index) => occurrences[index].match.contextKeys[contextIndex]);
      sortedIndices = toSortedByRank(sortedIndices, (index) => (keys[index] === NO_KEY ? 0 : rankByKey[keys[index]]));
      await yieldIfDue?.();
    }
    return Array.from(sortedIndices, (index) => occurrences[index]);
  }

  private async searchDocument(documentIndex: number, yieldIfDue?: YieldPoint): Promise<TokenMatch[]> {
    await yieldIfDue?.();
    const matches = await this.searcher.findMatches(this.documents[documentIndex]);
    this.matchCounts[documentIndex] = matches.length;
    return matches;
  }
}

/**
 * Rychlý's logDice association score. It is 14 if the words always co-occur, and falls by 1 when co-occurrences halve.
 */
export const computeLogDice = (cooccurrenceCount: number, firstCount: number, secondCount: number): number =>
  14 + Math.log2((2 * cooccurrenceCount) / (firstCount + secondCount));

/**
 * Returns the collocates of `occurrences` by descending Dice score. `totalCounts` has the corpus frequency of each key.
 */
export function findCollocates(occurrences: Occurrence[], unigramAnalyzer: Analyzer, totalCounts: Int32Array) {
  const cooccurrenceCounts = new Int32Array(unigramAnalyzer.terms.size);
  for (const { match } of occurrences) {
    const { contextKeys } = match;
    // A word that appears twice in one context window counts once, so that its count is a number of concordance lines.
    for (let index = 0; index < contextKeys.length; index++)
      if (contextKeys[index] !== NO_KEY && contextKeys.indexOf(contextKeys[index]) === index)
        cooccurrenceCounts[contextKeys[index]]++;
  }
  const sortedKeys = unigramAnalyzer.termOrder.getSortedKeys();
  const keys = filterInt32(sortedKeys, (key) => cooccurrenceCounts[key] > 0);
  const diceScores = new Float64Array(keys.length).map(
    (_, index) => cooccurrenceCounts[keys[index]] / (occurrences.length + totalCounts[keys[index]]),
  );
  return {
    keys: sortByScoreDescending(createRange(0, keys.length), diceScores).map((index) => keys[index]),
    cooccurrenceCounts,
  };
}
