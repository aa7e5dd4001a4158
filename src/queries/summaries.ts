import { diagnoseEmptyVocabulary, type EmptyVocabularyDiagnosis } from '../core/diagnostics/empty-vocabulary.ts';
import type { CorpusIndex, FittedCorpus } from './corpus-index.ts';
import type { EditorState, InspectionTarget } from './editor-state.ts';
import { createWeakMemo } from './memo.ts';
import { getVocabularyName, tokenizeText } from './tokenization/encoded-text.ts';

const memoizeEmptyDiagnosis = createWeakMemo<FittedCorpus, Promise<EmptyVocabularyDiagnosis>>();

/** Explains why the vocabulary has no terms. Returns `undefined` if it has any besides the special tokens. */
export function diagnoseIfEmpty(fitted: FittedCorpus): Promise<EmptyVocabularyDiagnosis> | undefined {
  const { vocabulary, documents, recipe } = fitted;
  if (vocabulary.size > vocabulary.specialTokenCount) return undefined;
  return memoizeEmptyDiagnosis(fitted, [], () => diagnoseEmptyVocabulary(documents, recipe, vocabulary.pruning));
}

export async function getTextSummary(editor: EditorState) {
  const text = await editor.getEncodedText();
  if (!text) return undefined;
  const { fitted, tokens, sequence, spans, source } = text;
  const textDocuments = text.textCorpus.documents;
  const diagnoseNoTokens = () =>
    diagnoseEmptyVocabulary(textDocuments, fitted.recipe, { ...fitted.vocabulary.pruning, candidateCount: 0 });
  return {
    name: source.name,
    selectionCount: text.isSelection ? spans.length : 0,
    firstLine: textDocuments[0].line,
    tokenCount: tokens.length,
    termCount: text.counts.keys.length,
    rowCount: sequence.ids.length,
    columnCount: fitted.vocabulary.size,
    vocabularyName: getVocabularyName(text),
    emptyDiagnosis: await (tokens.length === 0 ? diagnoseNoTokens() : diagnoseIfEmpty(fitted)),
  };
}

export async function getCorpusSummary(corpusIndex: CorpusIndex) {
  const fitted = await corpusIndex.getFittedCorpus();
  const { vocabulary, documents } = fitted;
  let tokenCount = 0;
  let occupiedCellCount = 0;
  for (const { counts } of documents) tokenCount += counts.tokenCount;
  for (let id = 0; id < vocabulary.size; id++) occupiedCellCount += vocabulary.documentFrequency[id];
  return {
    documentCount: documents.length,
    tokenCount,
    termCount: vocabulary.size - vocabulary.specialTokenCount,
    columnCount: vocabulary.size - vocabulary.firstColumn,
    /** The number of cells in the document-term matrix whose term occurs in the document. */
    occupiedCellCount,
    pruning: vocabulary.pruning,
    emptyDiagnosis: documents.length === 0 ? undefined : await diagnoseIfEmpty(fitted),
  };
}

export async function getSelectionCounts(editor: EditorState, { sourceId, spans }: InspectionTarget) {
  const source = editor.getSource(sourceId);
  if (!source) return undefined;
  const { counts } = await tokenizeText(editor.corpusIndex.corpus.analyzer, source, spans);
  return { tokenCount: counts.tokenCount, termCount: counts.keys.length };
}

/** Lists the sources that produced at least one document, in the index range [`from`, `to`). */
export async function getCorpusFilePage(corpusIndex: CorpusIndex, from: number, to: number) {
  await corpusIndex.getFittedCorpus();
  const { corpus } = corpusIndex;
  const sourceIds = corpus.sourceIds.filter((sourceId) => corpus.getSourceDocuments(sourceId).length > 0);
  const rows = sourceIds.slice(from, to).map((sourceId) => {
    const documents = corpus.getSourceDocuments(sourceId);
    const tokenCount = documents.reduce((sum, { counts }) => sum + counts.tokenCount, 0);
    return { id: sourceId, name: documents[0].source.name, documentCount: documents.length, tokenCount };
  });
  return { from, totalCount: sourceIds.length, rows };
}
