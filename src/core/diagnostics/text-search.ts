// Searches the document text, because tokens that are dropped before counting are not in the index.

import type { Document } from '../corpus/corpus.ts';
import { getTokenizer } from '../recipe/tokenizers.ts';
import { Concordance } from '../search/concordance.ts';
import { createPhrasePattern, TokenSearcher } from '../search/token-searcher.ts';
import { UNSPACED_SCRIPTS } from '../tokenization/pre-token-rules.ts';
import type { Span } from '../tokenization/token-list.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import { type DiagnosisContext, getUnigramAnalyzer } from './context.ts';

/** A match in a document's text. */
export interface TextMatch {
  document: Document;
  span: Span;
}

/** Returns a sticky pattern that matches at an offset between two characters of the same word. */
function createMidWordPattern(wordCharacterClass = String.raw`\p{L}\p{M}\p{N}`): RegExp {
  const letter = `(?![${UNSPACED_SCRIPTS}])[${wordCharacterClass}]`;
  return new RegExp(`(?<=${letter})${letter}`, 'uy');
}

const CASE_BOUNDARY = /(?<=[\p{Ll}\p{N}])\p{Lu}|(?<=\p{Lu})\p{Lu}\p{Ll}/uy;

function matchesAtOffset(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** Returns the first whole-word match of `query`. The search is case-insensitive if the recipe lowercases. */
export async function findSurfaceForm(
  { documents, recipe }: DiagnosisContext,
  query: string,
  yieldIfDue: YieldPoint,
): Promise<TextMatch | undefined> {
  const { unit, preTokenizer, wordCharacterClass } = getTokenizer(recipe);
  const source = [...new Set([query, query.normalize('NFC'), query.normalize('NFD')])]
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
    .join('|')
    .replace(/['’]/g, "['’]")
    .replace(/ /g, unit === 'word' ? '\\s+' : ' ');
  const pattern = new RegExp(source, recipe.case === 'lower' ? 'giu' : 'gu');
  const midWordPattern = createMidWordPattern(wordCharacterClass);
  const isWordBoundary = (text: string, offset: number) =>
    unit === 'character' ||
    !matchesAtOffset(midWordPattern, text, offset) ||
    (preTokenizer === 'identifiers' && matchesAtOffset(CASE_BOUNDARY, text, offset));
  for (const document of documents) {
    const { text } = document;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const span = { start: match.index, end: pattern.lastIndex };
      if (isWordBoundary(text, span.start) && isWordBoundary(text, span.end)) return { document, span };
    }
    await yieldIfDue();
  }
  return undefined;
}

/** Returns the first occurrence of `terms` as consecutive tokens, whatever their surface forms. */
export async function findTokenSequence(
  context: DiagnosisContext,
  terms: string[],
  yieldIfDue: YieldPoint,
): Promise<TextMatch | undefined> {
  const { documents, recipe, corpus } = context;
  const analyzer = await getUnigramAnalyzer(context);
  const phraseKeys = terms.map((term) => analyzer.terms.intern(term));
  // If unigrams are counted, a document whose counts lack one of the terms is skipped without tokenizing.
  const indexedKeys = recipe.ngrams[0] === 1 ? terms.map((term) => corpus.analyzer.terms.findKey(term)) : [];
  const searcher = new TokenSearcher(createPhrasePattern(analyzer, phraseKeys, indexedKeys), analyzer);
  const [occurrence] = await new Concordance(searcher, documents).getOccurrences(0, 1, yieldIfDue);
  return occurrence && { document: occurrence.document, span: occurrence.match };
}

const MAX_WORD_LENGTH = 200;
const isSpace = (character: string) => /\s/.test(character);

/**
 * Expands `span` to whitespace on both sides, so that it tokenizes as it does in context. The result stays inside
 * `bounds`.
 */
export function expandToWhitespace(text: string, span: Span, bounds: Span = { start: 0, end: text.length }): Span {
  let { start, end } = span;
  while (start > Math.max(bounds.start, span.start - MAX_WORD_LENGTH) && !isSpace(text[start - 1])) start--;
  while (end < Math.min(bounds.end, span.end + MAX_WORD_LENGTH) && !isSpace(text[end])) end++;
  return { start, end };
}

const CHUNK_LENGTH = 2 ** 16;

/** Splits `text` at whitespace into chunks of about `CHUNK_LENGTH` code units, to bound the size of each token list. */
export function* splitIntoChunks(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const minEnd = Math.min(text.length, start + CHUNK_LENGTH);
    const { end } = expandToWhitespace(text, { start: minEnd, end: minEnd });
    yield text.slice(start, end);
    start = end;
  }
}
