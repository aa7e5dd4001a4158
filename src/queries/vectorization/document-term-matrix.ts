import { computeDocumentVectors, type DocumentVectors } from '../../core/analysis/similarity.ts';
import { formatCount } from '../../core/util/format.ts';
import type { YieldPoint } from '../../core/util/yield-point.ts';
import { selectTopTerms } from '../../core/vectorization/weighting.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange } from '../selection.ts';
import { createTraversals, type Matrix } from './matrix.ts';

/** Creates the document-term matrix: one row per document, weighted by the recipe. */
export function createDocumentTermMatrix({ documents, vocabulary, weighting, analyzer }: FittedCorpus): Matrix {
  const { firstColumn, size, specialTokenCount, pruning } = vocabulary;
  const areAllWeightsNonZero =
    !analyzer.fixedVocabulary &&
    size - specialTokenCount === pruning.candidateCount &&
    !weighting.idf.includes(0, specialTokenCount);
  return {
    vocabulary,
    terms: analyzer.terms,
    documents,
    shape: [documents.length, vocabulary.size - firstColumn],
    rowCount: documents.length,
    firstColumnId: firstColumn,
    notes: [],
    async getRowHeading(rowIndex) {
      const document = documents[rowIndex];
      const [topTerm] = selectTopTerms(weighting.transformRow(document.counts), 1);
      return {
        position: formatCount(rowIndex),
        label: document.name,
        isTerm: false,
        selection: { document: getDocumentRange(document) },
        peakId: topTerm?.id,
      };
    },
    getNonZeroCount: areAllWeightsNonZero ? (rowIndex) => documents[rowIndex].counts.keys.length : undefined,
    ...createTraversals(async (from, to, visitRow, sortById) => {
      for (let rowIndex = from; rowIndex < to; rowIndex++)
        visitRow(rowIndex, weighting.transformRow(documents[rowIndex].counts, sortById));
    }),
    async findRow({ document, token }) {
      const range = document ?? token;
      return documents.findIndex(
        ({ source, start, end }) => source.id === range?.sourceId && start <= range.start && range.start <= end,
      );
    },
  };
}

const memoizeDocumentVectors = createWeakMemo<FittedCorpus, Promise<DocumentVectors>>();

/**
 * Returns the document-term matrix, cached per snapshot for similarity, near-duplicate detection and the projection.
 */
export const getDocumentVectors = (fitted: FittedCorpus, yieldIfDue?: YieldPoint): Promise<DocumentVectors> =>
  memoizeDocumentVectors(fitted, [], () => computeDocumentVectors(fitted.documents, fitted.weighting, yieldIfDue));
