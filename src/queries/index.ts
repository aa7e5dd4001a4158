import { bindMethods, type MethodResult } from '../core/util/method-table.ts';
import { createVocabularyPatch } from '../core/vectorization/vocabulary-format.ts';
import { getDefaultGroup, getGroupSize, getKeynessPage, listGroups } from './analysis/keyness.ts';
import { getKeywordPage, getVisibleKeywords } from './analysis/keywords.ts';
import { getOverview, getTermFrequencyPage } from './analysis/overview.ts';
import { getDocumentProjection, getProjectionPage } from './analysis/projection.ts';
import { getNearDuplicatePage, getSimilarDocumentPage } from './analysis/similarity.ts';
import type { CorpusIndex } from './corpus-index.ts';
import { compareConventions } from './diagnostics/conventions.ts';
import { diagnoseCursor, diagnoseQuery, getDropSummary, getVisibleDroppedSpans } from './diagnostics/dropped-text.ts';
import { getRecipeChange } from './diagnostics/recipe-change.ts';
import { getScoreBreakdown } from './diagnostics/score-breakdown.ts';
import type { EditorState } from './editor-state.ts';
import { getSkipGrams, getWordVector } from './embeddings.ts';
import { findAdjacentOccurrence, inspectSelection } from './inspection.ts';
import { formatMeasure, gradeAnswer } from './lessons/grading.ts';
import { createLessonFromPanel, loadLesson } from './lessons/lesson-files.ts';
import { resolveCellReference } from './lessons/measure.ts';
import type { Page } from './paged-table.ts';
import { getCollocatePage, getConcordancePage, getConcordanceSummary } from './search/concordance.ts';
import { findFirstOccurrence, getDispersionBars, getDispersionPage } from './search/dispersion.ts';
import { getEditorRange } from './selection.ts';
import { compareTokenizersOnFiles, compareTokenizersOnText } from './subword/comparison.ts';
import { getBytePairStep, serializeBytePairTokenizer } from './subword/training.ts';
import { getCorpusFilePage, getCorpusSummary, getSelectionCounts, getTextSummary } from './summaries.ts';
import { getTokenPage, getTruncatedSpans, getVisibleTokens } from './tokenization/tokens.ts';
import { decodeIds, getDecodedText } from './vectorization/decoding.ts';
import {
  freezeVocabulary,
  getActiveFittedCorpus,
  getFrozenVocabularyInfo,
  getLabels,
} from './vectorization/frozen-vocabulary.ts';
import { findMatrixCell, getMatrixInfo, getMatrixThumbnail, getMatrixWindow } from './vectorization/matrix-views.ts';
import { getUnknownPage, getUnknownSummary } from './vectorization/unknown-terms.ts';
import { findVocabularyRow, getVocabularyPage } from './vectorization/vocabulary.ts';

/** Queries that depend only on the corpus and the recipe. Each takes a `CorpusIndex` first. */
const CORPUS_QUERIES = {
  getCorpusSummary,
  getCorpusFilePage,
  getLabels,
  getFrozenVocabularyPatch: async ({ corpus }: CorpusIndex, file: string) =>
    createVocabularyPatch(file, await corpus.analyzer.platform.loadVocabulary(file)),
  compareTokenizersOnFiles,
  getConcordanceSummary,
  getConcordancePage,
  getCollocatePage,
  getDispersionPage,
  getDispersionBars,
  findFirstOccurrence,
  getSkipGrams,
  getWordVector,
  getKeywordPage,
  getNearDuplicatePage,
  listGroups,
  getGroupSize,
  getDefaultGroup,
  getKeynessPage,
  getDocumentProjection,
  getProjectionPage,
  getOverview,
  getTermFrequencyPage,
  importRecipeFromCall: async (_: CorpusIndex, source: string) =>
    (await import('../core/python/recipe-import.ts')).importRecipeFromCall(source),
  loadLesson,
};

/** Queries that also depend on the open texts or the inspection target. Each takes an `EditorState` first. */
const EDITOR_QUERIES = {
  getTextSummary,
  getSelectionCounts,
  getEditorRange,
  inspectSelection,
  findAdjacentOccurrence,
  getTokenPage,
  getVisibleTokens,
  getTruncatedSpans,
  compareTokenizersOnText,
  getBytePairStep,
  serializeBytePairTokenizer,
  getVocabularyPage,
  findVocabularyRow,
  getDecodedText,
  decodeIds,
  getMatrixInfo,
  getMatrixWindow,
  findMatrixCell,
  getMatrixThumbnail,
  serializeFrozenVocabulary: async (editor: EditorState) => freezeVocabulary(await getActiveFittedCorpus(editor)),
  getFrozenVocabularyInfo,
  getUnknownSummary,
  getUnknownPage,
  getVisibleKeywords,
  getSimilarDocumentPage,
  diagnoseQuery,
  diagnoseCursor,
  getVisibleDroppedSpans,
  getDropSummary,
  getScoreBreakdown,
  compareConventions,
  getRecipeChange,
  createLessonFromPanel,
  resolveCellReference,
  formatMeasure,
  gradeAnswer,
};

/** Returns the RPC methods that need no file system. Each returns plain data, which can cross a process boundary. */
export const bindQueries = (editor: EditorState) => ({
  ...bindMethods(editor.corpusIndex, CORPUS_QUERIES),
  ...bindMethods(editor, EDITOR_QUERIES),
});

export type Queries = ReturnType<typeof bindQueries>;

/** The names of the queries that return a `Page`. */
export type PagedQueryName = {
  [Name in keyof Queries]: MethodResult<Queries[Name]> extends Page ? Name : never;
}[keyof Queries];

/** The arguments of a paged query that precede `from` and `to`. */
export type PagedQueryArguments<Name extends PagedQueryName> =
  Parameters<Queries[Name]> extends [...infer Args extends unknown[], number, number] ? Args : never;
