import type { CountedDocument } from '../../core/corpus/corpus.ts';
import { type DocumentGroup, filterDocuments, formatGroupName } from '../../core/corpus/document-filter.ts';
import { computeTruncatedSvd, type SvdComponent } from '../../core/linalg/svd.ts';
import { createRange } from '../../core/util/arrays.ts';
import { selectTopTerms } from '../../core/vectorization/weighting.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange } from '../selection.ts';
import { getDocumentVectors } from '../vectorization/document-term-matrix.ts';

/** The SVD uses all documents, but the plot is sampled: more points would render slowly and overlap. */
const MAX_POINT_COUNT = 10_000;
const MAX_AXIS_TERM_COUNT = 5;

const memoizeComponents = createWeakMemo<FittedCorpus, Promise<SvdComponent[]>>();

function describeAxis({ vocabulary }: FittedCorpus, { singularValue, loadings }: SvdComponent) {
  const ids = createRange(0, loadings.length);
  const getTopLoadings = (values: Float64Array) =>
    selectTopTerms({ ids, values, size: ids.length }, MAX_AXIS_TERM_COUNT)
      // Loadings below this threshold are rounding error.
      .filter(({ score }) => score > 1e-4)
      .map(({ id, score }) => ({ term: vocabulary.getTerm(id), loading: score }));
  return {
    value: singularValue,
    positiveTerms: getTopLoadings(loadings),
    negativeTerms: getTopLoadings(loadings.map((loading) => -loading)),
  };
}

/** Returns a function that names a document's colour group: its label, or whether it is in `highlightedGroup`. */
function createGroupClassifier(
  documents: readonly CountedDocument[],
  highlightedGroup?: DocumentGroup,
): (document: CountedDocument) => string {
  if (!highlightedGroup) return ({ label }) => label ?? '';
  const members = new Set(filterDocuments(documents, { include: highlightedGroup }));
  return (document) => (members.has(document) ? formatGroupName(highlightedGroup) : 'the rest');
}

function runWithProjection<Result>(
  corpusIndex: CorpusIndex,
  callback: (fitted: FittedCorpus, components: SvdComponent[]) => Result,
): Promise<Result> {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const computeSvd = async () => computeTruncatedSvd(await getDocumentVectors(fitted, yieldIfDue), 2, { yieldIfDue });
    return callback(fitted, await memoizeComponents(fitted, [], computeSvd));
  });
}

function createPoints(
  { documents }: FittedCorpus,
  [xComponent, yComponent]: SvdComponent[],
  documentIndices: Int32Array,
  highlightedGroup?: DocumentGroup,
) {
  const getGroupName = createGroupClassifier(documents, highlightedGroup);
  return Array.from(documentIndices, (documentIndex) => ({
    name: documents[documentIndex].name,
    group: getGroupName(documents[documentIndex]),
    range: getDocumentRange(documents[documentIndex]),
    x: xComponent?.coordinates[documentIndex] ?? 0,
    y: yComponent?.coordinates[documentIndex] ?? 0,
  }));
}

/** Projects the documents onto the first two SVD components of the document-term matrix. */
export function getDocumentProjection(
  corpusIndex: CorpusIndex,
  { highlightedGroup }: { highlightedGroup?: DocumentGroup } = {},
) {
  return runWithProjection(corpusIndex, (fitted, components) => {
    const documentCount = fitted.documents.length;
    const pointCount = Math.min(documentCount, MAX_POINT_COUNT);
    const documentIndices = createRange(0, pointCount).map((index) => Math.floor((index * documentCount) / pointCount));
    return {
      documentCount,
      axes: components.map((component) => describeAxis(fitted, component)),
      points: createPoints(fitted, components, documentIndices, highlightedGroup),
    };
  });
}

/** Returns points [`from`, `to`) of the projection, without sampling. */
export function getProjectionPage(corpusIndex: CorpusIndex, from: number, to: number) {
  return runWithProjection(corpusIndex, (fitted, components) => ({
    from,
    totalCount: fitted.documents.length,
    rows: createPoints(fitted, components, createRange(from, Math.min(to, fitted.documents.length))),
  }));
}
