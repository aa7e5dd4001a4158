import type { CountedDocument } from '../corpus/corpus.ts';
import type { Analyzer } from '../tokenization/analyzer.ts';
import { NO_KEY, type TermKey } from '../tokenization/string-table.ts';
import type { TermCounts } from '../tokenization/term-counter.ts';
import type { Span, TokenList } from '../tokenization/token-list.ts';
import { findPartitionPoint } from '../util/arrays.ts';
import type { Vocabulary } from '../vectorization/vocabulary.ts';

/** A sequence of tokens to search for. */
export interface TokenPattern {
  /** The analyzer whose term keys the pattern uses. */
  analyzer: Analyzer;
  length: number;
  matchesAtIndex(keys: Int32Array, index: number): boolean;
  /** Returns the match count of a document from its `counts`, or `UNKNOWN_COUNT` if the text must be searched. */
  countMatches(counts: TermCounts): number;
}

export const UNKNOWN_COUNT = -1;

export const createTermPattern = (analyzer: Analyzer, key: TermKey): TokenPattern => ({
  analyzer,
  length: 1,
  matchesAtIndex: (keys, index) => keys[index] === key,
  countMatches: ({ keys, counts }) => counts[keys.indexOf(key)] ?? 0,
});

/** Matches any token that maps to the vocabulary's unknown token. */
export function createUnknownTokenPattern(analyzer: Analyzer, vocabulary: Vocabulary): TokenPattern {
  const matchesAtIndex = (keys: Int32Array, index: number) => vocabulary.getId(keys[index]) === vocabulary.unknownId;
  return {
    analyzer,
    length: 1,
    matchesAtIndex,
    countMatches: ({ keys, counts }) =>
      counts.reduce((sum, count, index) => (matchesAtIndex(keys, index) ? sum + count : sum), 0),
  };
}

/**
 * A document whose counts lack one of `requiredKeys` is skipped without tokenizing. These are keys of the
 * corpus's analyzer, which can differ from `analyzer`.
 */
export const createPhrasePattern = (analyzer: Analyzer, phrase: TermKey[], requiredKeys: TermKey[]): TokenPattern => ({
  analyzer,
  length: phrase.length,
  matchesAtIndex: (keys, index) =>
    keys[index] === phrase[0] && phrase.every((key, offset) => keys[index + offset] === key),
  countMatches: ({ keys }) => (requiredKeys.every((key) => keys.includes(key)) ? UNKNOWN_COUNT : 0),
});

/** The number of context tokens recorded on each side of a match. */
export const CONTEXT_WINDOW_SIZE = 3;

/** One match. The span is relative to its document's text. */
export interface TokenMatch extends Span {
  /**
   * `CONTEXT_WINDOW_SIZE` keys to the left, nearest first, then as many to the right. `NO_KEY` pads at the document's
   * boundaries.
   */
  contextKeys: TermKey[];
}

/**
 * Finds a pattern in documents. The corpus has no positional index, so each document is tokenized again and its matches
 * are cached.
 */
export class TokenSearcher {
  /** Keyed by a document's `counts`, whose identity changes only when its text changes. */
  private readonly matchCache = new WeakMap<TermCounts, TokenMatch[]>();
  readonly pattern: TokenPattern;
  /** Produces the context tokens: the recipe's tokens before n-gram generation. */
  readonly unigramAnalyzer: Analyzer;

  constructor(pattern: TokenPattern, unigramAnalyzer: Analyzer) {
    this.pattern = pattern;
    this.unigramAnalyzer = unigramAnalyzer;
  }

  async findMatches({ text, counts }: CountedDocument): Promise<TokenMatch[]> {
    const cachedMatches = this.matchCache.get(counts);
    if (cachedMatches) return cachedMatches;
    const { analyzer } = this.pattern;
    const tokens = await analyzer.tokenize(text);
    const matches = this.matchTokens(
      tokens,
      analyzer === this.unigramAnalyzer ? tokens : await this.unigramAnalyzer.tokenize(text),
    );
    this.matchCache.set(counts, matches);
    return matches;
  }

  private matchTokens(tokens: TokenList, unigrams: TokenList): TokenMatch[] {
    const { length, matchesAtIndex } = this.pattern;
    const matches: TokenMatch[] = [];
    for (let tokenIndex = 0; tokenIndex + length <= tokens.length; tokenIndex++) {
      if (!matchesAtIndex(tokens.keys, tokenIndex)) continue;
      const start = tokens.starts[tokenIndex];
      const end = Math.max(start, tokens.ends[tokenIndex + length - 1]);
      const startIndex =
        unigrams === tokens
          ? tokenIndex
          : findPartitionPoint(unigrams.length, (index) => unigrams.starts[index] < start);
      const endIndex =
        unigrams === tokens
          ? tokenIndex + length
          : findPartitionPoint(unigrams.length, (index) => unigrams.ends[index] <= end);
      matches.push({ start, end, contextKeys: getContextKeys(unigrams, startIndex, endIndex) });
    }
    // N-grams are emitted by size, and the unknown token can match n-grams of several sizes.
    return unigrams === tokens ? matches : matches.sort((a, b) => a.start - b.start);
  }
}

function getContextKeys({ keys, length }: TokenList, startIndex: number, endIndex: number): TermKey[] {
  const contextKeys = new Array<TermKey>(2 * CONTEXT_WINDOW_SIZE);
  for (let distance = 0; distance < CONTEXT_WINDOW_SIZE; distance++) {
    contextKeys[distance] = startIndex - distance > 0 ? keys[startIndex - distance - 1] : NO_KEY;
    contextKeys[CONTEXT_WINDOW_SIZE + distance] = endIndex + distance < length ? keys[endIndex + distance] : NO_KEY;
  }
  return contextKeys;
}
