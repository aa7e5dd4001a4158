import { STEMMERS, STOP_WORD_LISTS } from '../recipe/languages.ts';
import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer, type TokenizerDefinition } from '../recipe/tokenizers.ts';
import type { TermPipeline } from './surface-form-cache.ts';
import { createTokenNormalizer, toLowerCase } from './token-normalizers.ts';

/** Creates the function from a token's text to its term: normalization, length filter, stop word filter, stemming. */
export async function createTermConverter(recipe: Recipe): Promise<TermPipeline['toTerm']> {
  const normalizeToken = getTokenizer(recipe).library
    ? (tokenText: string) => tokenText
    : createTokenNormalizer(recipe);
  const isStopWord = await createStopWordPredicate(recipe, normalizeToken);
  const isValidTerm = createTermValidator(getTokenizer(recipe));
  const stemTerm = await loadStemmer(recipe);
  return (tokenText) => {
    const term = normalizeToken(tokenText);
    if (!isValidTerm(term)) return { dropStage: 'tokenizer' };
    if (isStopWord?.(term)) return { dropStage: 'stop-words' };
    return stemTerm?.(term) || term;
  };
}

/** Measures `term` in code points, as Python does. A code point is one or two UTF-16 code units. */
const hasMinLength = (term: string, minLength: number) =>
  term.length >= 2 * minLength || (term.length >= minLength && [...term].length >= minLength);

function createTermValidator({ minTermLength = 1, maxTermLength, dropsLeadingUnderscore }: TokenizerDefinition) {
  return (term: string): boolean =>
    hasMinLength(term, minTermLength) &&
    (maxTermLength === undefined || !hasMinLength(term, maxTermLength + 1)) &&
    !(dropsLeadingUnderscore && term.startsWith('_'));
}

export async function loadStopWords({ stopWords }: Recipe): Promise<readonly string[]> {
  if (Array.isArray(stopWords)) return stopWords;
  if (stopWords === 'none') return [];
  if (stopWords === 'scikit-learn') return (await import('./scikit-learn-stop-words.ts')).STOP_WORDS;
  return (await import('stopword'))[STOP_WORD_LISTS[stopWords]];
}

/** Library tokenizers match stop words exactly. Built-in tokenizers normalize the list like terms, and ignore case. */
async function createStopWordPredicate(recipe: Recipe, normalizeToken: (tokenText: string) => string) {
  const stopWords = await loadStopWords(recipe);
  if (stopWords.length === 0) return undefined;
  const foldCase = getTokenizer(recipe).library ? (word: string) => word : toLowerCase;
  const stopWordSet = new Set(stopWords.map((word) => foldCase(normalizeToken(word))));
  return (term: string) => stopWordSet.has(foldCase(term));
}

async function loadStemmer({ stemmer }: Recipe) {
  if (stemmer === 'none') return undefined;
  const { stem } = await import('multilingual-stemmer');
  // Terms over 200 code units are not natural-language words, and some stemmers take quadratic time.
  return (term: string) => (term.length > 200 ? term : stem(STEMMERS[stemmer], term));
}
