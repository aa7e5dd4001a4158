import { describeSubwordToken, type SubwordTokenInfo } from '../../core/tokenization/subword/token-info.ts';
import type { Span } from '../../core/tokenization/token-list.ts';
import { findPartitionPoint } from '../../core/util/arrays.ts';
import { truncateText } from '../../core/util/format.ts';
import { NO_ID, type TermId } from '../../core/vectorization/vocabulary.ts';
import type { EditorState } from '../editor-state.ts';
import type { SourceRange } from '../selection.ts';
import type { EncodedText } from './encoded-text.ts';

export interface EncodedToken extends Span, SubwordTokenInfo {
  term: string;
  id: TermId;
  /** `skipped` has no id, `unknown` has the unknown token's id, and `cut` is truncated by `recipe.maxLength`. */
  status: 'kept' | 'unknown' | 'skipped' | 'cut';
}

export function getToken({ tokens, fitted, sequence, source }: EncodedText, index: number): EncodedToken {
  const { vocabulary, analyzer } = fitted;
  const { subwordTokenizer } = analyzer;
  const key = tokens.keys[index];
  const id = vocabulary.getId(key);
  const isTruncated = index >= sequence.truncationStart && index < sequence.truncationEnd;
  const isUnknown = id === (subwordTokenizer?.unknownId ?? vocabulary.unknownId);
  return {
    term: analyzer.terms.getText(key),
    id,
    status: id === NO_ID ? 'skipped' : isTruncated ? 'cut' : isUnknown ? 'unknown' : 'kept',
    start: tokens.starts[index],
    end: tokens.ends[index],
    ...(subwordTokenizer && describeSubwordToken(subwordTokenizer, tokens, index, source.text)),
  };
}

/** Returns the tokens in the index range [`from`, `to`), each with the untokenized text that precedes it. */
export async function getTokenPage(editor: EditorState, { from, to }: { from: number; to: number }) {
  const text = await editor.getEncodedText();
  if (!text) return undefined;
  const { tokens, spans, source } = text;
  const findSpan = (offset: number) =>
    spans[Math.max(0, findPartitionPoint(spans.length, (spanIndex) => spans[spanIndex].start <= offset) - 1)];
  const getGapText = (start: number, end: number) => truncateText(source.text.slice(start, end), 200);
  const getPrecedingGap = (index: number) => {
    const start = tokens.starts[index];
    const span = findSpan(start);
    if (index === 0) return getGapText(span.start, start);
    const previousEnd = tokens.ends[index - 1];
    // N-grams are ordered by size, so each size restarts at the beginning of the text.
    if (start < tokens.starts[index - 1] && start <= tokens.starts[0] && !text.fitted.analyzer.subwordTokenizer)
      return '\n\n';
    if (previousEnd >= span.start) return getGapText(previousEnd, start);
    return `${getGapText(previousEnd, findSpan(tokens.starts[index - 1]).end)}\n${getGapText(span.start, start)}`;
  };
  const endIndex = Math.min(to, tokens.length);
  const page = Array.from({ length: Math.max(0, endIndex - from) }, (_, pageIndex) => ({
    ...getToken(text, from + pageIndex),
    precedingText: getPrecedingGap(from + pageIndex),
  }));
  const trailingText =
    page.length > 0 && endIndex === tokens.length
      ? getGapText(tokens.ends[endIndex - 1], spans[spans.length - 1].end)
      : '';
  return { sourceId: source.id, from, tokens: page, trailingText };
}

const MAX_VISIBLE_TOKEN_COUNT = 5000;

/**
 * Returns the tokens in an editor's `visibleRange`, at most `MAX_VISIBLE_TOKEN_COUNT`. Tokens with `isPrimary` do not
 * overlap: among overlapping n-grams the first is primary, and a byte-level token covers the characters that start in
 * it.
 */
export async function getVisibleTokens(editor: EditorState, visibleRange: SourceRange) {
  const text = await editor.getEncodedText(visibleRange.sourceId);
  const visibleTokens: (EncodedToken & { isPrimary: boolean })[] = [];
  if (!text) return visibleTokens;
  const { starts, ends, length } = text.tokens;
  const isSubword = text.fitted.analyzer.subwordTokenizer !== undefined;
  let coveredEnd = 0;
  for (let index = 0; index < length && visibleTokens.length < MAX_VISIBLE_TOKEN_COUNT; index++) {
    if (ends[index] < visibleRange.start || starts[index] > visibleRange.end) continue;
    const isEmpty = starts[index] === ends[index];
    if (!isEmpty && (ends[index] === visibleRange.start || starts[index] === visibleRange.end)) continue;
    const isPrimary = isSubword ? !isEmpty && ends[index] > coveredEnd : starts[index] >= coveredEnd;
    const token = { ...getToken(text, index), isPrimary };
    if (isPrimary) {
      token.start = Math.max(token.start, coveredEnd);
      coveredEnd = token.end;
    }
    visibleTokens.push(token);
  }
  return visibleTokens;
}

/** Returns the spans of a source that `recipe.maxLength` truncates. */
export async function getTruncatedSpans(editor: EditorState, sourceId: string): Promise<Span[]> {
  const text = await editor.getEncodedText(sourceId);
  if (!text || text.sequence.truncationStart === text.sequence.truncationEnd) return [];
  const { truncationStart } = text.sequence;
  const truncationOffset = text.tokens.ends
    .subarray(0, truncationStart)
    .reduce((maxEnd, end) => Math.max(maxEnd, end), 0);
  return text.spans
    .filter(({ end }) => end > truncationOffset)
    .map(({ start, end }) => ({ start: Math.max(start, truncationOffset), end }));
}
