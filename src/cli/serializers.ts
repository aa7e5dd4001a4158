// The CLI's JSON output is a public format. Each serializer lists its keys explicitly, in output order, so that
// renaming or adding a field of an internal type cannot change the output. Only recipe fields pass through.

import { renderMessage } from '../core/diagnostics/diagnosis.ts';
import type { DropSummary } from '../core/diagnostics/drop-summary.ts';
import type { RecipeFix } from '../core/diagnostics/empty-vocabulary.ts';
import type { TermGroup } from '../core/diagnostics/vocabulary-change.ts';
import { computeScoreSteps, formatScoreStep } from '../core/vectorization/score-steps.ts';
import type { Score } from '../core/vectorization/weighting.ts';
import type { KeynessComparison } from '../queries/analysis/keyness.ts';
import type { getKeywordPage } from '../queries/analysis/keywords.ts';
import type { getNearDuplicatePage, rankByCosine } from '../queries/analysis/similarity.ts';
import type { compareConventions } from '../queries/diagnostics/conventions.ts';
import type { diagnoseQuery } from '../queries/diagnostics/dropped-text.ts';
import type { RecipeChange } from '../queries/diagnostics/recipe-change.ts';
import type { getConcordancePage } from '../queries/search/concordance.ts';
import type { compareTokenizersOnFiles, FileTotals } from '../queries/subword/comparison.ts';
import type { describePair } from '../queries/subword/training.ts';
import type { decodeIds } from '../queries/vectorization/decoding.ts';
import type { getDocumentUnknownRate, summarizeUnknownTerms } from '../queries/vectorization/unknown-terms.ts';

type ResultType<Query extends (...args: never[]) => unknown> = NonNullable<Awaited<ReturnType<Query>>>;

const serializeTermCounts = (entries: TermGroup['topTerms']) =>
  entries.map((entry) => ({ term: entry.term, count: entry.count }));

const serializeFix = (fix: RecipeFix | undefined) => fix && { label: fix.label, change: fix.change };

/** Returns one token of `encode` as JSON text. `termJson` is already quoted, so the caller can cache it by id. */
export const serializeEncodedToken = (termJson: string, id: number, start: number, end: number): string =>
  `{"term":${termJson},"id":${id},"start":${start},"end":${end}}`;

export function serializeKeywords(result: ResultType<typeof getKeywordPage>) {
  return {
    documents: result.rows.map((document) => ({
      name: document.name,
      terms: document.terms.map((keyword) => ({ term: keyword.term, score: keyword.score })),
    })),
  };
}

export function serializeTermDiagnosis(diagnosis: ResultType<typeof diagnoseQuery>) {
  return {
    status: diagnosis.status,
    stage: diagnosis.stage,
    message: renderMessage(diagnosis.message),
    term: diagnosis.term,
    fix: serializeFix(diagnosis.fix),
    firstAt: diagnosis.firstMatch?.name,
  };
}

export function serializeDropSummary(summary: DropSummary) {
  return {
    stages: summary.stages.map((loss) => ({
      stage: loss.stage,
      rule: loss.rule,
      tokens: loss.tokenCount,
      terms: loss.termCount,
      commonest: serializeTermCounts(loss.topTerms),
    })),
    kept: { tokens: summary.kept.tokenCount, terms: summary.kept.termCount },
    cut: summary.truncatedTokenCount,
    scripts: summary.scripts.map((damage) => ({
      script: damage.script,
      words: damage.wordCount,
      damaged: damage.errorCount,
      fix: serializeFix(damage.fix),
      message: renderMessage(damage.message),
    })),
  };
}

/** The inputs of the TF and IDF formulas. The table output of `explain` prints the same keys. */
export function serializeScoreInputs(score: Score) {
  return { count: score.values.count, length: score.values.length, N: score.values.N, df: score.values.df };
}

/** `stepDetails` holds one description for each step of the walk in `comparison`. */
export function serializeExplanation(
  term: string | undefined,
  documentName: string,
  score: Score,
  comparison: ResultType<typeof compareConventions>,
  stepDetails: string[],
) {
  return {
    term,
    document: documentName,
    ...serializeScoreInputs(score),
    tf: score.tf.value,
    idf: score.idf.value,
    norm: score.norm.value,
    value: score.value,
    steps: computeScoreSteps(score).map((step) => formatScoreStep(step)),
    formulasOnly: comparison.formulasOnly,
    conventions: Object.fromEntries(comparison.values.map((entry) => [entry.convention, entry.score?.value ?? null])),
    walk: comparison.steps.map((step, index) => ({
      label: step.label,
      value: step.score?.value ?? null,
      detail: stepDetails[index],
    })),
  };
}

export function serializeRecipeChange(change: RecipeChange) {
  const serializeTermGroup = (group: TermGroup) => ({
    size: group.termCount,
    commonest: serializeTermCounts(group.topTerms),
  });
  return {
    parts: change.changedFields,
    gained: serializeTermGroup(change.gained),
    lost: serializeTermGroup(change.lost),
    moved: change.movedCount,
    unmoved: change.unmovedCount,
  };
}

export function serializeConcordanceLine(line: ResultType<typeof getConcordancePage>['rows'][number]) {
  return {
    document: line.document,
    line: line.line,
    column: line.column,
    left: line.left,
    match: line.match,
    right: line.right,
  };
}

export function serializeSimilarDocuments(rows: ReturnType<ResultType<typeof rankByCosine>['getRows']>) {
  return { documents: rows.map((row) => ({ name: row.name, score: row.score })) };
}

export function serializeNearDuplicates(result: ResultType<typeof getNearDuplicatePage>) {
  return {
    total: result.totalCount,
    copies: result.rows.map((row) => ({ name: row.duplicate.name, original: row.original.name, score: row.cosine })),
  };
}

export function serializeGroupComparison(rows: ReturnType<KeynessComparison['getRows']>) {
  return {
    terms: rows.map((row) => ({
      term: row.term,
      target: row.target,
      reference: row.reference,
      g2: row.g2,
      logRatio: row.logRatio,
    })),
  };
}

export function serializeUnknownTerms(
  summary: ResultType<typeof summarizeUnknownTerms>,
  documents: ResultType<typeof getDocumentUnknownRate>[],
) {
  return {
    tokens: summary.tokenCount,
    unknown: summary.unknownCount,
    rate: summary.unknownCount / (summary.tokenCount || 1),
    terms: summary.terms.map((entry) => ({ term: entry.term, count: entry.count })),
    documents: documents.map((document) => ({
      name: document.name,
      tokens: document.tokenCount,
      unknown: document.unknownCount,
      rate: document.rate,
    })),
  };
}

/** `code` is the label's rank or its one-hot row. */
export function serializeDocumentLabel(name: string, label: string | undefined, code: number | number[] | null) {
  return { name, label: label ?? null, code };
}

export const serializePythonScript = (script: string) => ({ script });

export function serializeDecodedIds(result: ResultType<typeof decodeIds>) {
  return { text: result.text, tokens: result.tokens.map((token) => ({ id: token.id, term: token.term })) };
}

/** `file` is `null` for a built-in tokenizer. */
export function serializeTokenizerList(tokenizers: { name: string; file: string | null }[]) {
  return { tokenizers: tokenizers.map((tokenizer) => ({ name: tokenizer.name, file: tokenizer.file })) };
}

export function serializeTokenizerComparison(result: ResultType<typeof compareTokenizersOnFiles>) {
  const serializeTotals = (file: FileTotals) =>
    file.totals.map((totals) => ({ tokens: totals.tokenCount, unknown: totals.unknownCount }));
  return {
    tokenizers: result.names,
    all: { characters: result.corpusTotals.characterCount, totals: serializeTotals(result.corpusTotals) },
    files: result.rows.map((file) => ({
      name: file.name,
      characters: file.characterCount,
      totals: serializeTotals(file),
    })),
  };
}

/** `byteCount` and `tokenCount` are the corpus length before and after merging. Ids start at `firstMergeId`. */
export function serializeTraining(
  byteCount: number,
  tokenCount: number,
  pairs: ResultType<typeof describePair>[],
  firstMergeId: number,
) {
  return {
    bytes: byteCount,
    tokens: tokenCount,
    merges: pairs.map((pair, index) => ({
      id: firstMergeId + index,
      left: pair.left,
      right: pair.right,
      count: pair.count,
    })),
  };
}
