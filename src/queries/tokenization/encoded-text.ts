import { Corpus, type CountedDocument, type Source } from '../../core/corpus/corpus.ts';
import { segmentSource } from '../../core/corpus/segmentation.ts';
import { getTokenizerDisplayName } from '../../core/recipe/subword-names.ts';
import type { Analyzer } from '../../core/tokenization/analyzer.ts';
import { getSuffixTokenCount, SubwordTokenList } from '../../core/tokenization/subword/tokenizer.ts';
import type { TermCounts } from '../../core/tokenization/term-counter.ts';
import type { Span, TokenList } from '../../core/tokenization/token-list.ts';
import { type IdSequence, toSequence } from '../../core/vectorization/sequence.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import type { VocabularyScope } from '../editor-state.ts';

/** A tokenized file or selection. Spans and token offsets are relative to the whole source. */
export interface TokenizedText {
  source: Source;
  isSelection: boolean;
  spans: Span[];
  tokens: TokenList;
  counts: TermCounts;
  /** A corpus of only this text, with one document per span. */
  textCorpus: Corpus;
}

export interface EncodedText extends TokenizedText {
  fitted: FittedCorpus;
  vocabularyScope: VocabularyScope;
  sequence: IdSequence;
}

export async function tokenizeText(analyzer: Analyzer, source: Source, selectedSpans?: Span[]): Promise<TokenizedText> {
  const documents: CountedDocument[] = [];
  const tokenLists: TokenList[] = [];
  for (const span of selectedSpans ?? [undefined]) {
    const [document] = segmentSource('file', source, undefined, span);
    const tokens = await analyzer.tokenize(document.text);
    tokenLists.push(tokens);
    documents.push({ ...document, counts: analyzer.countTokenList(tokens) });
  }
  const textCorpus = new Corpus(analyzer);
  textCorpus.setCountedDocuments(source.id, documents);
  const tokens = selectedSpans ? concatenateTokenLists(tokenLists, selectedSpans) : tokenLists[0];
  const counts = documents.length === 1 ? documents[0].counts : analyzer.countTokenList(tokens);
  return { source, isSelection: selectedSpans !== undefined, spans: documents, tokens, counts, textCorpus };
}

/** Concatenates one token list per span, converting span-relative offsets to source offsets. */
function concatenateTokenLists(tokenLists: TokenList[], spans: Span[]): TokenList {
  const concatenated = new SubwordTokenList(tokenLists.reduce((sum, { length }) => sum + length, 1));
  tokenLists.forEach((tokenList, spanIndex) => {
    const { keys, starts, ends, length } = tokenList;
    concatenated.suffixTokenCount = getSuffixTokenCount(tokenList);
    const { start } = spans[spanIndex];
    for (let index = 0; index < length; index++)
      concatenated.push(keys[index], start + starts[index], start + ends[index]);
  });
  return concatenated;
}

export function encodeText(text: TokenizedText, fitted: FittedCorpus, vocabularyScope: VocabularyScope): EncodedText {
  const sequence = toSequence(text.tokens, fitted.vocabulary, fitted.recipe.maxLength);
  return { ...text, fitted, vocabularyScope, sequence };
}

/** Returns the noun phrase that refers to `text` in a message. */
export const getTextName = (text: EncodedText): string => (text.isSelection ? 'the selection' : 'this file');

export function getVocabularyName(text: EncodedText | undefined, recipe = text?.fitted.recipe): string {
  if (recipe?.model) return `${getTokenizerDisplayName(recipe.model)}’s vocabulary`;
  return text?.vocabularyScope === 'text' ? `${getTextName(text)}’s vocabulary` : 'the corpus’s vocabulary';
}
