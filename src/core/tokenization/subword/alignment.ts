import type { Span, TokenList } from '../token-list.ts';

/** A span whose start and end are token boundaries in every token list. */
export interface AlignedSpan extends Span {
  /** For each token list, the half-open range of its token indices in the span. */
  tokenRanges: [from: number, to: number][];
}

/**
 * Splits a text at every offset that no token of `tokenLists` crosses. A token with an empty span is grouped with the
 * following text, unless `isStandalone` returns true for it, as for an added special token.
 */
export function* alignTokenLists(
  tokenLists: TokenList[],
  isStandalone: (listIndex: number, tokenIndex: number) => boolean,
): Generator<AlignedSpan> {
  const nextIndices = tokenLists.map(() => 0);
  const getNextStart = (listIndex: number) =>
    nextIndices[listIndex] < tokenLists[listIndex].length
      ? tokenLists[listIndex].starts[nextIndices[listIndex]]
      : Infinity;
  for (;;) {
    const start = Math.min(...tokenLists.map((_, listIndex) => getNextStart(listIndex)));
    if (start === Infinity) return;
    const firstIndices = [...nextIndices];
    tokenLists.forEach((_, listIndex) => {
      while (getNextStart(listIndex) === start && isStandalone(listIndex, nextIndices[listIndex]))
        nextIndices[listIndex]++;
    });
    let end = start;
    for (
      let isGrowing = nextIndices.every((tokenIndex, listIndex) => tokenIndex === firstIndices[listIndex]);
      isGrowing;
    ) {
      isGrowing = false;
      tokenLists.forEach(({ ends }, listIndex) => {
        while (getNextStart(listIndex) < Math.max(end, start + 1) && !isStandalone(listIndex, nextIndices[listIndex])) {
          end = Math.max(end, ends[nextIndices[listIndex]++]);
          isGrowing = true;
        }
      });
    }
    yield {
      start,
      end,
      tokenRanges: firstIndices.map((firstIndex, listIndex) => [firstIndex, nextIndices[listIndex]]),
    };
  }
}
