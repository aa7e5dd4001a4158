import type { TermCounts } from '../../core/tokenization/term-counter.ts';
import type { Span } from '../../core/tokenization/token-list.ts';
import type { TermId } from '../../core/vectorization/vocabulary.ts';
import { selectTopTerms } from '../../core/vectorization/weighting.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { findContainingDocument, getTfidfWeighting } from '../inspection.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange, type SourceRange } from '../selection.ts';
import { getVisibleTokens } from '../tokenization/tokens.ts';

/** Returns the `top` highest-weighted terms of each document in the index range [`from`, `to`). */
export async function getKeywordPage(corpusIndex: CorpusIndex, top: number, from: number, to: number) {
  const { documents, weighting, vocabulary } = await corpusIndex.getFittedCorpus();
  return {
    from,
    totalCount: documents.length,
    rows: documents.slice(from, to).map((document) => ({
      name: document.name,
      label: document.label,
      range: getDocumentRange(document),
      tokenCount: document.counts.tokenCount,
      terms: selectTopTerms(weighting.transformRow(document.counts), top).map(({ id, score }) => ({
        term: vocabulary.getTerm(id),
        score,
      })),
    })),
  };
}

/** The minimum score for each highlight level, as a fraction of the document's highest TF-IDF. */
const HIGHLIGHT_THRESHOLDS = [0.3, 0.5, 0.75];

const memoizeRelativeScores = createWeakMemo<TermCounts, Map<TermId, number>>();

/** Maps each highlighted term's id to its TF-IDF divided by the document's highest. */
function getRelativeScores(fitted: FittedCorpus, counts: TermCounts): Map<TermId, number> {
  return memoizeRelativeScores(counts, [fitted], () => {
    const row = getTfidfWeighting(fitted).transformRow(counts);
    const maxScore = selectTopTerms(row, 1)[0]?.score ?? Number.POSITIVE_INFINITY;
    const relativeScores = new Map<TermId, number>();
    for (let index = 0; index < row.size; index++)
      if (row.values[index] / maxScore >= HIGHLIGHT_THRESHOLDS[0])
        relativeScores.set(row.ids[index], row.values[index] / maxScore);
    return relativeScores;
  });
}

/** Returns the keyword spans in `visibleRange`: one list per highlight level, in ascending order of score. */
export async function getVisibleKeywords(editor: EditorState, visibleRange: SourceRange): Promise<Span[][]> {
  const fitted = await editor.corpusIndex.getFittedCorpus();
  const text = await editor.getEncodedText(visibleRange.sourceId);
  if (text?.fitted.analyzer !== fitted.analyzer) return [];
  const isInCorpus = editor.corpusIndex.corpus.getSourceDocuments(visibleRange.sourceId).length > 0;
  const scoredSpans = (await getVisibleTokens(editor, visibleRange)).flatMap(({ term, start, end }) => {
    // A text outside the corpus is weighted as a new document.
    const counts = isInCorpus
      ? findContainingDocument(editor.corpusIndex, { ...visibleRange, start })?.counts
      : text.counts;
    const id = fitted.vocabulary.getIdByTerm(term);
    const relativeScore =
      counts && id >= fitted.vocabulary.specialTokenCount && getRelativeScores(fitted, counts).get(id);
    return relativeScore ? [{ start, end, relativeScore }] : [];
  });

  // Among overlapping n-grams, highlight only the highest-scoring one.
  const spansByLevel = HIGHLIGHT_THRESHOLDS.map((): Span[] => []);
  const coveredMask = new Uint8Array(visibleRange.end - visibleRange.start);
  for (const { start, end, relativeScore } of scoredSpans.sort((a, b) => b.relativeScore - a.relativeScore)) {
    const spanMask = coveredMask.subarray(Math.max(0, start - visibleRange.start), end - visibleRange.start);
    if (spanMask.includes(1)) continue;
    spanMask.fill(1);
    spansByLevel[HIGHLIGHT_THRESHOLDS.findLastIndex((threshold) => relativeScore >= threshold)].push({ start, end });
  }
  return spansByLevel;
}
