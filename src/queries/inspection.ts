import type { CountedDocument } from '../core/corpus/corpus.ts';
import { STAGE_LABELS, type TermDiagnosis } from '../core/diagnostics/diagnosis.ts';
import { diagnoseCountedTerm, findDropStage, occursInCorpus } from '../core/diagnostics/vocabulary-stages.ts';
import type { TermKey } from '../core/tokenization/string-table.ts';
import type { TermCounts } from '../core/tokenization/term-counter.ts';
import { findPartitionPoint } from '../core/util/arrays.ts';
import { truncateText } from '../core/util/format.ts';
import { NO_ID, type TermId, UNKNOWN_TERM, type Vocabulary } from '../core/vectorization/vocabulary.ts';
import { type Score, Weighting } from '../core/vectorization/weighting.ts';
import type { CorpusIndex, FittedCorpus } from './corpus-index.ts';
import { createDiagnosisContext } from './diagnostics/context.ts';
import type { EditorState } from './editor-state.ts';
import { createWeakMemo } from './memo.ts';
import { getDocumentRange, type Selection, type SourceRange, toSourceRange } from './selection.ts';
import { type EncodedText, getTextName, getVocabularyName } from './tokenization/encoded-text.ts';
import { type EncodedToken, getToken } from './tokenization/tokens.ts';

/** The details of the selected token, term or matrix cell. */
export interface Inspection {
  term: string;
  id: TermId;
  /** True if the term is out of vocabulary and `id` is the unknown token's. */
  isUnknown: boolean;
  vocabulary: { name: string; size: number };
  inText?: { name: string; count: number };
  token?: EncodedToken & SourceRange & { index: number; rowIndex?: number; surfaceForm: string };
  /** Why the term is out of vocabulary. Set only if the term occurs. */
  dropDiagnosis?: TermDiagnosis;
  inCorpus: CorpusTermScore | { note: string };
}

export interface CorpusTermScore {
  id: TermId;
  /** True if the statistics are the unknown token's, which aggregates all out-of-vocabulary terms. */
  isUnknownToken: boolean;
  totalCount: number;
  documentName: string;
  /** Absent for a text outside the corpus, which is weighted as a new document. */
  document?: SourceRange;
  /** `score` is the document-term matrix cell. It equals `tfidf` unless `recipe.weight` selects another weighting. */
  score: Score;
  tfidf: Score;
}

export async function inspectSelection(editor: EditorState, selection: Selection): Promise<Inspection | undefined> {
  const text = await editor.getEncodedText(selection.token?.sourceId);
  const tokenIndex = text && selection.token ? findTokenIndex(text, selection.token, selection.term) : -1;
  const token = text && tokenIndex >= 0 ? inspectToken(text, tokenIndex) : undefined;
  const term = token?.term ?? selection.term;
  if (term === undefined) return undefined;

  const fitted = text?.fitted ?? (await editor.corpusIndex.getFittedCorpus());
  const { vocabulary, analyzer } = fitted;
  const context = createDiagnosisContext(editor.corpusIndex, fitted, text);
  const diagnosis = occursInCorpus(context, term) ? diagnoseCountedTerm(context, term) : undefined;
  const key = analyzer.terms.findKey(term);
  const id = vocabulary.getIdByTerm(term);
  const isUnknownToken = term === UNKNOWN_TERM && id === vocabulary.unknownId;
  const count = text && (isUnknownToken ? getCountById(text.counts, vocabulary, id) : getCountByKey(text.counts, key));
  const fittedCorpus = await editor.corpusIndex.tryGetFittedCorpus();
  return {
    term,
    id,
    isUnknown: id !== NO_ID && id === vocabulary.unknownId && !isUnknownToken,
    vocabulary: { name: getVocabularyName(text, fitted.recipe), size: vocabulary.size },
    inText: text && { name: getTextName(text), count: count ?? 0 },
    token,
    dropDiagnosis: diagnosis?.stage ? diagnosis : undefined,
    inCorpus: fittedCorpus
      ? await scoreTermInCorpus(editor.corpusIndex, fittedCorpus, term, selection.document ?? token, text)
      : { note: 'Scores follow when the corpus is indexed.' },
  };
}

/**
 * Returns the index of the first token that contains the range and matches `term` (if given), or -1. For a cursor, a
 * token that contains it takes precedence over one that ends at it, and over a zero-width token.
 */
export function findTokenIndex({ tokens, fitted }: EncodedText, { start, end }: SourceRange, term?: string): number {
  const { keys, starts, ends, length } = tokens;
  const key = term === undefined ? undefined : fitted.analyzer.terms.findKey(term);
  let adjacentIndex = -1;
  for (let index = 0; index < length; index++) {
    if (starts[index] > start || ends[index] < end || (key !== undefined && keys[index] !== key)) continue;
    if (start < ends[index] || (key !== undefined && starts[index] === ends[index])) return index;
    if (adjacentIndex < 0 && starts[index] < ends[index]) adjacentIndex = index;
  }
  return adjacentIndex;
}

function inspectToken(text: EncodedText, index: number): Inspection['token'] {
  const token = getToken(text, index);
  const { tokenIndexByRow } = text.sequence;
  const rowIndex = findPartitionPoint(tokenIndexByRow.length, (candidateRow) => tokenIndexByRow[candidateRow] < index);
  const surfaceForm = truncateText(text.source.text.slice(token.start, token.end), 200);
  return {
    ...token,
    sourceId: text.source.id,
    index,
    rowIndex: tokenIndexByRow[rowIndex] === index ? rowIndex : undefined,
    surfaceForm,
  };
}

export const getCountByKey = ({ keys, counts }: TermCounts, key: TermKey): number => counts[keys.indexOf(key)] ?? 0;

export function getCountById({ keys, counts }: TermCounts, vocabulary: Vocabulary, id: TermId): number {
  return keys.reduce((sum, key, index) => (vocabulary.getId(key) === id ? sum + counts[index] : sum), 0);
}

export function findContainingDocument(
  corpusIndex: CorpusIndex,
  { sourceId, start }: SourceRange,
): CountedDocument | undefined {
  const documents = corpusIndex.corpus.getSourceDocuments(sourceId);
  const document = documents[findPartitionPoint(documents.length, (index) => documents[index].start <= start) - 1];
  return document && start <= document.end ? document : undefined;
}

const memoizeTfidfWeighting = createWeakMemo<FittedCorpus, Weighting>();
export const getTfidfWeighting = (fitted: FittedCorpus) =>
  memoizeTfidfWeighting(fitted, [], () => new Weighting(fitted.vocabulary, { ...fitted.recipe, weight: 'tfidf' }));

async function scoreTermInCorpus(
  corpusIndex: CorpusIndex,
  fitted: FittedCorpus,
  term: string,
  range: SourceRange | undefined,
  text: EncodedText | undefined,
): Promise<Inspection['inCorpus']> {
  const { vocabulary, weighting, analyzer } = fitted;
  const id = vocabulary.getIdByTerm(term);
  if (id === NO_ID) {
    const context = createDiagnosisContext(corpusIndex, fitted);
    const stage = occursInCorpus(context, term) && findDropStage(context, analyzer.terms.findKey(term));
    const cause = stage ? ` (${STAGE_LABELS[stage].toLowerCase()})` : '';
    return { note: `It is not in the corpus’s vocabulary${cause}, so it has no score.` };
  }
  if (id === vocabulary.paddingId)
    return { note: 'Padding fills short sequences. It is in no document, so it has no score.' };

  // Without a `range`, use the first document that contains the term, searching the inspected source first.
  const key = analyzer.terms.findKey(term);
  const hasTerm = ({ counts }: CountedDocument) => counts.keys.includes(key);
  const document = range
    ? findContainingDocument(corpusIndex, range)
    : (corpusIndex.corpus.getSourceDocuments(text?.source.id ?? '').find(hasTerm) ??
      fitted.documents.find(hasTerm) ??
      fitted.documents[0]);
  const counts = document?.counts ?? (text?.fitted.analyzer === analyzer ? text.counts : undefined);
  if (!counts) return { note: 'There is no document to score it in.' };
  const score = weighting.explain(counts, id);
  return {
    id,
    isUnknownToken: id === vocabulary.unknownId,
    totalCount: vocabulary.totalCount[id],
    documentName: document?.name ?? `${text && getTextName(text)}, as a new document`,
    document: document && getDocumentRange(document),
    score,
    tfidf: score.weight === 'tfidf' ? score : getTfidfWeighting(fitted).explain(counts, id),
  };
}

/**
 * Returns the next (`step` = 1) or previous (`step` = -1) occurrence of the selected term, wrapping around. Searches
 * the selected document if there is one, otherwise the inspected text.
 */
export async function findAdjacentOccurrence(
  editor: EditorState,
  { term = '', token, document }: Selection,
  step: 1 | -1,
): Promise<SourceRange | undefined> {
  const selectedDocument = document && findContainingDocument(editor.corpusIndex, document);
  const container = selectedDocument ?? (await editor.getEncodedText(token?.sourceId));
  const key = editor.corpusIndex.corpus.analyzer.terms.findKey(term);
  const ranges = await findTokenRanges(editor.corpusIndex, (candidateKey) => candidateKey === key, container);
  const currentIndex = ranges.findIndex(({ start }) => start === token?.start);
  return ranges.at(currentIndex < 0 ? Math.min(0, step) : (currentIndex + step) % ranges.length);
}

/** Returns the source range of each token of `container` whose key satisfies `matchesKey`. */
export async function findTokenRanges(
  corpusIndex: CorpusIndex,
  matchesKey: (key: TermKey) => boolean,
  container?: CountedDocument | EncodedText,
) {
  const ranges: SourceRange[] = [];
  if (!container) return ranges;
  const { analyzer } = corpusIndex.corpus;
  const { keys, starts, ends, length } =
    'tokens' in container ? container.tokens : await analyzer.tokenize(container.text);
  for (let index = 0; index < length; index++) {
    if (!matchesKey(keys[index])) continue;
    const span = { start: starts[index], end: ends[index] };
    ranges.push('tokens' in container ? { sourceId: container.source.id, ...span } : toSourceRange(container, span));
  }
  return ranges;
}
