// Finds the pipeline stage that dropped text: for a query, for an editor position, and for the whole corpus.

import { getLineAndColumn } from '../../core/corpus/lines.ts';
import { analyzeText, type DiagnosisContext, getUnigramAnalyzer } from '../../core/diagnostics/context.ts';
import type { TermDiagnosis } from '../../core/diagnostics/diagnosis.ts';
import { type DropSummary, summarizeDrops } from '../../core/diagnostics/drop-summary.ts';
import { expandToWhitespace } from '../../core/diagnostics/text-search.ts';
import { diagnoseEarlyStages, traceQuery } from '../../core/diagnostics/trace.ts';
import { getTokenizer, isSubwordRecipe, TOKENIZERS } from '../../core/recipe/tokenizers.ts';
import type { Span } from '../../core/tokenization/token-list.ts';
import { NO_ID } from '../../core/vectorization/vocabulary.ts';
import type { EditorState } from '../editor-state.ts';
import { findTokenIndex } from '../inspection.ts';
import { createWeakMemo } from '../memo.ts';
import { type SourceRange, toSourceRange } from '../selection.ts';
import type { EncodedText } from '../tokenization/encoded-text.ts';
import { createDiagnosisContext, getDiagnosisContext, startExclusiveJob } from './context.ts';

/** Diagnoses the word or phrase `query`. If it occurs in the text but was never counted, `firstMatch` locates it. */
export async function diagnoseQuery(editor: EditorState, query: string) {
  const { match, ...diagnosis } = await traceQuery(
    await getDiagnosisContext(editor),
    query,
    startExclusiveJob(editor.corpusIndex, 'query'),
  );
  if (!match) return { ...diagnosis, firstMatch: undefined };
  const { source } = match.document;
  const range = toSourceRange(match.document, match.span);
  return { ...diagnosis, firstMatch: { range, name: `${source.name}:${getLineAndColumn(source, range.start).line}` } };
}

/**
 * Retokenizes a span of the inspected text, because indexing does not store dropped tokens. Offsets are in the source.
 */
async function traceSpanTokens(context: DiagnosisContext, { source }: EncodedText, { start, end }: Span) {
  const tracedTokens = await analyzeText(await getUnigramAnalyzer(context), source.text.slice(start, end));
  return tracedTokens.map((tracedToken) => ({
    ...tracedToken,
    start: start + tracedToken.start,
    end: start + tracedToken.end,
  }));
}

/** Matches a word, including internal apostrophes, or else a run of one repeated symbol. */
const WORD_OR_SYMBOLS = /[\p{L}\p{M}\p{N}_\u200c\u200d]+(?:['’][\p{L}\p{M}]+)*|(\S)(?:\1|\p{M})*/gu;

/** Explains why the text at `cursor` produced no token. Returns `undefined` if it produced one. */
export async function diagnoseCursor(
  editor: EditorState,
  cursor: SourceRange,
): Promise<(TermDiagnosis & { range: SourceRange }) | undefined> {
  const text = await editor.getEncodedText(cursor.sourceId);
  const containingSpan = text?.spans.find(({ start, end }) => start <= cursor.start && cursor.start <= end);
  if (!text || !containingSpan || isSubwordRecipe(text.fitted.recipe)) return undefined;
  const context = createDiagnosisContext(editor.corpusIndex, text.fitted, text);
  const wordSpan = expandToWhitespace(text.source.text, cursor, containingSpan);
  const tracedTokens = await traceSpanTokens(context, text, wordSpan);
  const isAtCursor = ({ start, end }: Span) => start <= cursor.start && cursor.start < end;
  const tracedToken = tracedTokens.find(isAtCursor) ?? tracedTokens.find(({ end }) => end === cursor.start);
  const cursorWord = [...text.source.text.slice(wordSpan.start, wordSpan.end).matchAll(WORD_OR_SYMBOLS)]
    .map(({ 0: surfaceForm, index }) => ({
      start: wordSpan.start + index,
      end: wordSpan.start + index + surfaceForm.length,
    }))
    .find(tracedToken?.stage ? ({ start, end }) => start <= tracedToken.start && tracedToken.end <= end : isAtCursor);
  // A cursor at the end of a token selects that token, unless the word continues past the token.
  const isOnToken =
    tracedToken && !tracedToken.stage && (isAtCursor(tracedToken) || !cursorWord || cursorWord.start === cursor.start);
  if (isOnToken && findTokenIndex(text, cursor) >= 0) return undefined;

  // If the tokenizer split a word, diagnose the whole word instead of the fragment.
  const isWordTokenizer = TOKENIZERS[context.recipe.tokenizer].unit === 'word';
  const span =
    tracedToken?.stage === 'stop-words' || isOnToken || !isWordTokenizer
      ? (tracedToken ?? cursorWord)
      : (cursorWord ?? tracedToken);
  if (!span) return undefined;
  const surfaceForm = text.source.text.slice(span.start, span.end);
  const overlappingTokens = tracedTokens
    .filter(({ start, end }) => start < span.end && end > span.start)
    .map((token) => ({ ...token, start: Math.max(0, token.start - span.start), end: token.end - span.start }));
  const diagnosis = await diagnoseEarlyStages(context, surfaceForm, overlappingTokens);
  return diagnosis && { ...diagnosis, range: { sourceId: cursor.sourceId, start: span.start, end: span.end } };
}

const MAX_VISIBLE_LENGTH = 40_000;

/** Returns the non-whitespace spans of `visibleRange` that no in-vocabulary token covers. */
export async function getVisibleDroppedSpans(editor: EditorState, visibleRange: SourceRange): Promise<Span[]> {
  const text = await editor.getEncodedText(visibleRange.sourceId);
  if (!text || isSubwordRecipe(text.fitted.recipe)) return [];
  const { fitted, source, tokens } = text;
  const { vocabulary, recipe } = fitted;
  const startOffset = visibleRange.start;
  const droppedMask = new Uint8Array(
    Math.max(0, Math.min(visibleRange.end, source.text.length, startOffset + MAX_VISIBLE_LENGTH) - startOffset),
  );
  const endOffset = startOffset + droppedMask.length;
  const setDropped = (start: number, end: number, value: number) =>
    droppedMask.fill(value, Math.max(0, start - startOffset), Math.max(0, end - startOffset));

  const spans = text.spans.filter(({ start, end }) => start < endOffset && end > startOffset);
  for (const { start, end } of spans) setDropped(start, end, 1);
  for (let tokenIndex = 0; tokenIndex < tokens.length; tokenIndex++) {
    if (tokens.ends[tokenIndex] <= startOffset || tokens.starts[tokenIndex] >= endOffset) continue;
    const id = vocabulary.getId(tokens.keys[tokenIndex]);
    if (id !== NO_ID && id !== vocabulary.unknownId) setDropped(tokens.starts[tokenIndex], tokens.ends[tokenIndex], 0);
  }
  // An n-gram's span also covers the words dropped between its tokens, so mark those gaps again.
  if (recipe.ngrams[1] > 1 && getTokenizer(recipe).unit === 'word') {
    for (const span of spans) {
      const visibleSpan = { start: Math.max(startOffset, span.start), end: Math.min(endOffset, span.end) };
      let previousEnd = visibleSpan.start;
      const wordSpan = expandToWhitespace(source.text, visibleSpan, span);
      for (const { start, end, stage } of await traceSpanTokens(
        createDiagnosisContext(editor.corpusIndex, fitted, text),
        text,
        wordSpan,
      )) {
        if (stage) continue;
        setDropped(previousEnd, start, 1);
        previousEnd = end;
      }
    }
  }
  const droppedSpans: Span[] = [];
  for (let offset = startOffset; offset < endOffset; offset++) {
    if (!droppedMask[offset - startOffset] || /\s/.test(source.text[offset])) continue;
    const lastSpan = droppedSpans.at(-1);
    if (lastSpan?.end === offset) lastSpan.end++;
    else droppedSpans.push({ start: offset, end: offset + 1 });
  }
  return droppedSpans;
}

const memoizeDropSummary = createWeakMemo<EditorState, Promise<DropSummary>>();

export async function getDropSummary(editor: EditorState): Promise<DropSummary> {
  const context = await getDiagnosisContext(editor);
  const { vocabulary, recipe } = context;
  return memoizeDropSummary(editor, [vocabulary, recipe.maxLength], () =>
    summarizeDrops(context, startExclusiveJob(editor.corpusIndex, 'drops')),
  );
}
