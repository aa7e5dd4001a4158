import { findNearDuplicates, type NearDuplicate } from '../../core/analysis/near-duplicates.ts';
import { computeCosineContributions, computeCosines, toUnitVector } from '../../core/analysis/similarity.ts';
import type { CountedDocument } from '../../core/corpus/corpus.ts';
import type { TermCounts } from '../../core/tokenization/term-counter.ts';
import { createRange, filterInt32 } from '../../core/util/arrays.ts';
import { sortByScoreDescending } from '../../core/util/radix-sort.ts';
import type { YieldPoint } from '../../core/util/yield-point.ts';
import { selectTopTerms } from '../../core/vectorization/weighting.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { findContainingDocument } from '../inspection.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange, type SourceRange } from '../selection.ts';
import { getDocumentVectors } from '../vectorization/document-term-matrix.ts';

/**
 * The query is `text` if set, otherwise the inspected text. In a source with several documents, `cursor` selects one.
 */
export interface SimilarityQuery {
  text?: string;
  cursor?: SourceRange;
}

/** The text to rank documents against. Documents for which `overlapsDocument` is true are excluded from the results. */
export interface QueryDocument {
  name: string;
  counts: TermCounts;
  overlapsDocument(document: CountedDocument): boolean;
}

const MAX_SHARED_TERM_COUNT = 5;

const describeDocument = (document: CountedDocument) => ({ name: document.name, range: getDocumentRange(document) });

/** Ranks the other documents by descending cosine similarity. The first `matchCount` share a term with the query. */
export async function rankByCosine(
  fitted: FittedCorpus,
  { counts, overlapsDocument }: QueryDocument,
  yieldIfDue?: YieldPoint,
) {
  const { documents, vocabulary, weighting } = fitted;
  const vectors = await getDocumentVectors(fitted, yieldIfDue);
  const unitVector = toUnitVector(weighting.transformRow(counts), vocabulary.size);
  const cosines = computeCosines(vectors, unitVector);
  const candidateIndices = filterInt32(
    createRange(0, documents.length),
    (documentIndex) => !overlapsDocument(documents[documentIndex]),
  );
  const createResultRow = (documentIndex: number) => {
    const termContributions = computeCosineContributions(vectors, documentIndex, unitVector);
    return {
      ...describeDocument(documents[documentIndex]),
      score: cosines[documentIndex],
      sharedTermCount: termContributions.values.reduce((sum, value) => sum + Math.sign(value), 0),
      terms: selectTopTerms(termContributions, MAX_SHARED_TERM_COUNT).map(({ id, score }) => ({
        term: vocabulary.getTerm(id),
        score,
      })),
    };
  };
  const rankedIndices = sortByScoreDescending(candidateIndices, cosines);
  return {
    matchCount: candidateIndices.reduce((sum, documentIndex) => sum + Math.sign(cosines[documentIndex]), 0),
    getRows: (from: number, to: number) => Array.from(rankedIndices.subarray(from, to), createResultRow),
  };
}

async function resolveQueryDocument(
  editor: EditorState,
  fitted: FittedCorpus,
  { text: queryText, cursor }: SimilarityQuery,
): Promise<QueryDocument | undefined> {
  if (queryText)
    return {
      name: 'the typed text',
      counts: await fitted.analyzer.countTerms(queryText),
      overlapsDocument: () => false,
    };
  const { inspectionTarget } = editor;
  const { corpus } = editor.corpusIndex;
  if (!inspectionTarget) return undefined;
  const cursorDocument =
    cursor?.sourceId === inspectionTarget.sourceId ? findContainingDocument(editor.corpusIndex, cursor) : undefined;
  const inspectedDocument = inspectionTarget.spans
    ? undefined
    : (cursorDocument ?? corpus.getSourceDocuments(inspectionTarget.sourceId)[0]);
  if (inspectedDocument)
    return {
      name: inspectedDocument.name,
      counts: inspectedDocument.counts,
      overlapsDocument: (document) => document === inspectedDocument,
    };
  const text = await editor.getEncodedText();
  if (text?.fitted.analyzer !== fitted.analyzer) return undefined;
  return {
    name: text.isSelection ? 'the selection' : text.source.name,
    counts: text.counts,
    overlapsDocument: ({ source, start, end }) =>
      source.id === inspectionTarget.sourceId && text.spans.some((span) => span.start < end && start < span.end),
  };
}

/**
 * Returns rows [`from`, `to`) of the most similar documents, each with the terms that contribute most to its cosine.
 */
export function getSimilarDocumentPage(editor: EditorState, query: SimilarityQuery, from: number, to: number) {
  return editor.corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const queryDocument = await resolveQueryDocument(editor, fitted, query);
    if (!queryDocument) return { from, totalCount: 0, rows: [] };
    const { matchCount, getRows } = await rankByCosine(fitted, queryDocument, yieldIfDue);
    return { name: queryDocument.name, from, totalCount: matchCount, rows: getRows(from, Math.min(to, matchCount)) };
  });
}

const memoizeNearDuplicates = createWeakMemo<FittedCorpus, Promise<NearDuplicate[]>>();

/** Returns rows [`from`, `to`) of the documents within `minCosine` of an earlier one, by descending cosine. */
export function getNearDuplicatePage(corpusIndex: CorpusIndex, minCosine: number, from: number, to: number) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const pairs = await memoizeNearDuplicates(fitted, [minCosine], async () => {
      const duplicates = await findNearDuplicates(
        await getDocumentVectors(fitted, yieldIfDue),
        fitted.vocabulary.documentFrequency,
        minCosine,
        yieldIfDue,
      );
      return duplicates.sort((a, b) => b.cosine - a.cosine);
    });
    const rows = pairs.slice(from, to).map(({ duplicateRow, originalRow, cosine }) => ({
      duplicate: describeDocument(fitted.documents[duplicateRow]),
      original: describeDocument(fitted.documents[originalRow]),
      cosine,
    }));
    return { from, totalCount: pairs.length, rows };
  });
}
