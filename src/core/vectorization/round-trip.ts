import type { Recipe } from '../recipe/schema.ts';
import type { Analyzer } from '../tokenization/analyzer.ts';
import { getTermSeparator } from '../tokenization/scanner-factory.ts';
import { hasByteEscape } from '../tokenization/subword/byte-level.ts';
import { isAddedToken, type SubwordTokenizer } from '../tokenization/subword/tokenizer.ts';
import type { Span, TokenList } from '../tokenization/token-list.ts';
import { findPartitionPoint } from '../util/arrays.ts';
import { truncateText } from '../util/format.ts';
import type { IdSequence } from './sequence.ts';
import type { Vocabulary } from './vocabulary.ts';

/** A lone surrogate has no UTF-8 encoding, so a subword tokenizer receives U+FFFD instead. */
const LONE_SURROGATE = /\p{Cs}/gu;

/**
 * Decodes `encoded` and compares the result with its text, for any recipe. A subword tokenizer uses its own decoder,
 * and its added special tokens are excluded.
 */
export async function runRoundTrip(
  encoded: EncodedText,
  {
    analyzer: { subwordTokenizer: tokenizer },
    vocabulary,
    recipe,
  }: { analyzer: Analyzer; vocabulary: Vocabulary; recipe: Recipe },
): Promise<RoundTrip> {
  if (!tokenizer) return computeRoundTrip(encoded, vocabulary, getTermSeparator(recipe));
  const { tokens, sequence } = encoded;
  const textTokenIndices = sequence.tokenIndexByRow.filter(
    (tokenIndex) => !isAddedToken(tokenizer, tokens, tokenIndex),
  );
  const decoded = await tokenizer.decode(Array.from(textTokenIndices, (tokenIndex) => tokens.keys[tokenIndex]));
  return compareWithOriginal(encoded, decoded, locateDecodedTokens(tokenizer, encoded, textTokenIndices, decoded), '');
}

/** Locates each token in `decoded`, to determine the whitespace that the decoder inserted before it. */
function* locateDecodedTokens(
  tokenizer: SubwordTokenizer,
  { text, tokens }: EncodedText,
  textTokenIndices: Int32Array,
  decoded: string,
): Generator<DecodedSpan> {
  const whitespacePattern = /\s*/y;
  let decodedOffset = 0;
  let textOffset = 0;
  for (const tokenIndex of textTokenIndices) {
    const id = tokens.keys[tokenIndex];
    const from = Math.max(textOffset, tokens.starts[tokenIndex]);
    const spanText = text.slice(from, tokens.ends[tokenIndex]);
    const surfaceForm = spanText.trim();
    if (surfaceForm === '') continue;
    const start = from + spanText.indexOf(surfaceForm);
    textOffset = start + surfaceForm.length;
    const term = hasByteEscape(tokenizer.terms[id])
      ? surfaceForm.replace(LONE_SURROGATE, '\ufffd')
      : stripSubwordMarkers(tokenizer, tokenizer.terms[id]);
    whitespacePattern.lastIndex = decodedOffset;
    const gap = whitespacePattern.exec(decoded)?.[0] ?? '';
    decodedOffset += gap.length + term.length;
    yield { start, end: textOffset, term, gap, isUnknown: id === tokenizer.unknownId };
  }
}

/** Removes the continuation prefix (##), the word-start marker (▁) and the word-end marker (</w>). */
const stripSubwordMarkers = ({ continuationPrefix }: SubwordTokenizer, term: string): string =>
  (continuationPrefix && term.startsWith(continuationPrefix) ? term.slice(continuationPrefix.length) : term)
    .replace(/▁|<\/w>$/g, ' ')
    .trim();

export type LossKind = 'case' | 'spelling' | 'unknown' | 'words' | 'punctuation' | 'spacing' | 'overlap' | 'cut';

export interface RoundTripLoss {
  kind: LossKind;
  count: number;
  /** The first occurrence: the original text (`before`) and the decoded text (`after`). */
  example: { before: string; after: string };
}

export interface RoundTrip {
  text: string;
  isExact: boolean;
  losses: RoundTripLoss[];
}

/** Joins the terms of `ids` with `separator`, omitting padding. */
export function joinDecodedTerms(ids: Iterable<number>, vocabulary: Vocabulary, separator: string): string {
  const termCache: string[] = [];
  const terms: string[] = [];
  for (const id of ids) {
    termCache[id] ??= vocabulary.getTerm(id);
    if (id !== vocabulary.paddingId) terms.push(termCache[id]);
  }
  return terms.join(separator);
}

/** The `spans` of `text` that were encoded, with the resulting tokens and ids. */
export interface EncodedText {
  text: string;
  spans: Span[];
  tokens: TokenList;
  sequence: IdSequence;
}

/** A span of the original text, with its decoded `term` and the `gap` that decoding inserts before it. */
export interface DecodedSpan extends Span {
  term: string;
  gap: string;
  isUnknown: boolean;
}

/** Decodes the ids of `encoded`, and lists each kind of difference between the result and the original text. */
function computeRoundTrip(encoded: EncodedText, vocabulary: Vocabulary, separator: string): RoundTrip {
  const { tokens, sequence } = encoded;
  function* iterateDecodedSpans(): Generator<DecodedSpan> {
    const termCache: string[] = [];
    for (const [rowIndex, id] of sequence.ids.entries()) {
      const tokenIndex = sequence.tokenIndexByRow[rowIndex];
      termCache[id] ??= vocabulary.getTerm(id);
      const gap = rowIndex === 0 ? '' : separator;
      const isUnknown = id === vocabulary.unknownId;
      yield { start: tokens.starts[tokenIndex], end: tokens.ends[tokenIndex], term: termCache[id], gap, isUnknown };
    }
  }
  return compareWithOriginal(
    encoded,
    joinDecodedTerms(sequence.ids, vocabulary, separator),
    iterateDecodedSpans(),
    separator,
  );
}

/** Classifies the differences between the encoded spans and `decodedText`, whose tokens are `decodedSpans`. */
function compareWithOriginal(
  { text: original, spans, sequence }: EncodedText,
  decodedText: string,
  decodedSpans: Iterable<DecodedSpan>,
  separator: string,
): RoundTrip {
  const sliceOriginal = (from: number, to: number) => {
    const parts: string[] = [];
    for (
      let index = findPartitionPoint(spans.length, (spanIndex) => spans[spanIndex].end < from);
      spans[index]?.start <= to;
      index++
    ) {
      parts.push(original.slice(Math.max(from, spans[index].start), Math.min(to, spans[index].end)));
    }
    return parts.join(separator);
  };
  if (decodedText === sliceOriginal(0, original.length)) return { text: decodedText, isExact: true, losses: [] };

  const losses = new Map<LossKind, RoundTripLoss>();
  const recordLoss = (kind: LossKind, before: string, after: string) => {
    const loss = losses.get(kind);
    if (loss) loss.count++;
    else
      losses.set(kind, {
        kind,
        count: 1,
        example: { before: truncateText(before, 40), after: truncateText(after, 40) },
      });
  };
  const compareGap = (gap: string, expected: string) => {
    if (gap === expected) return;
    if (/[\p{L}\p{N}]/u.test(gap)) recordLoss('words', gap.trim(), '');
    else if (/^\p{M}/u.test(gap)) recordLoss('spelling', gap.trim(), '');
    else if (/\S/.test(gap)) recordLoss('punctuation', gap.trim(), '');
    else recordLoss('spacing', gap, expected);
  };

  let comparedOffset = 0;
  for (const { start, end, term, gap, isUnknown } of decodedSpans) {
    const surfaceForm = original.slice(start, end);
    if (start < comparedOffset) recordLoss('overlap', surfaceForm, term);
    else {
      compareGap(sliceOriginal(comparedOffset, start), gap);
      if (isUnknown) recordLoss('unknown', surfaceForm, term);
      else if (surfaceForm !== term)
        recordLoss(surfaceForm.toLowerCase() === term.toLowerCase() ? 'case' : 'spelling', surfaceForm, term);
    }
    comparedOffset = Math.max(comparedOffset, end);
  }
  if (sequence.truncationStart < sequence.truncationEnd)
    recordLoss('cut', sliceOriginal(comparedOffset, original.length).trim(), '');
  else compareGap(sliceOriginal(comparedOffset, original.length), '');
  return { text: decodedText, isExact: false, losses: [...losses.values()] };
}
