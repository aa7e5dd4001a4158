import type { Corpus, CountedDocument } from '../corpus/corpus.ts';
import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer } from '../recipe/tokenizers.ts';
import { Analyzer } from '../tokenization/analyzer.ts';
import type { DropStage, Span } from '../tokenization/token-list.ts';
import type { Vocabulary } from '../vectorization/vocabulary.ts';

/** The input of a diagnosis: the documents, the recipe, and the vocabulary fitted on them. */
export interface DiagnosisContext {
  /** The noun phrase for messages, such as "the corpus" or "this file". */
  name: string;
  recipe: Recipe;
  /** Also provides the frequencies of terms that are not in `vocabulary`. */
  corpus: Corpus;
  documents: readonly CountedDocument[];
  vocabulary: Vocabulary;
}

const analyzerCache = new WeakMap<Analyzer, Map<string, Promise<Analyzer>>>();

/**
 * Returns a cached unigram analyzer for the context's recipe with `overrides` applied. It does not affect the corpus
 * counts.
 */
export function getUnigramAnalyzer(
  { recipe, corpus: { analyzer } }: DiagnosisContext,
  overrides: Partial<Recipe> = {},
) {
  // The word-bounded character tokenizer would add padding spaces that are not in the text.
  const tokenizer =
    getTokenizer(recipe).preTokenizer === 'word-bounded-ngrams' ? 'scikit-learn-characters' : recipe.tokenizer;
  const cacheKey = JSON.stringify(overrides);
  if (cacheKey === '{}' && recipe.ngrams[1] === 1 && tokenizer === recipe.tokenizer) return Promise.resolve(analyzer);
  const cache = analyzerCache.get(analyzer) ?? new Map<string, Promise<Analyzer>>();
  const unigramAnalyzer =
    cache.get(cacheKey) ??
    Analyzer.create({ ...recipe, tokenizer, ngrams: [1, 1], vocabulary: null, ...overrides }, analyzer.platform);
  analyzerCache.set(analyzer, cache.set(cacheKey, unigramAnalyzer));
  return unigramAnalyzer;
}

/** A token with its surface form. It has either the `term` that it became or the `stage` that dropped it. */
export interface AnalyzedToken extends Span {
  surfaceForm: string;
  term?: string;
  stage?: DropStage;
}

/** Returns the kept and dropped tokens of a short text, in order. Omits special tokens, which have an empty span. */
export async function analyzeText(analyzer: Analyzer, text: string): Promise<AnalyzedToken[]> {
  const { keys, starts, ends, length, droppedTokens = [] } = await analyzer.tokenize(text, { includeDropped: true });
  const tokens = Array.from({ length }, (_, index) => ({
    start: starts[index],
    end: ends[index],
    term: analyzer.terms.getText(keys[index]),
  }));
  return [...tokens, ...droppedTokens]
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start)
    .map((token) => ({ ...token, surfaceForm: text.slice(token.start, token.end) }));
}
