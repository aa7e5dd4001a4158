// Traces a word or phrase through the pipeline stages, to the first stage that drops it.

import { getTokenizer } from '../recipe/tokenizers.ts';
import { getTermSeparator } from '../tokenization/scanner-factory.ts';
import type { SubwordTokenizer } from '../tokenization/subword/tokenizer.ts';
import { loadStopWords } from '../tokenization/token-filters.ts';
import { createTokenNormalizer, toLowerCase } from '../tokenization/token-normalizers.ts';
import { UserError } from '../util/errors.ts';
import { formatCount, formatPlural } from '../util/format.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import { NO_ID } from '../vectorization/vocabulary.ts';
import { type AnalyzedToken, analyzeText, type DiagnosisContext, getUnigramAnalyzer } from './context.ts';
import { createDropDiagnosis, createMessage, quoteList, quoteText, type TermDiagnosis } from './diagnosis.ts';
import { KEEP_STOP_WORDS } from './empty-vocabulary.ts';
import { findSurfaceForm, findTokenSequence, type TextMatch } from './text-search.ts';
import { createNgramFix, diagnoseTokenizerStage, diagnoseUnsplitToken, findUncoveredText } from './tokenizer-stage.ts';
import { diagnoseCountedTerm, occursInCorpus } from './vocabulary-stages.ts';

const MAX_QUERY_LENGTH = 1000;

/**
 * Diagnoses `rawQuery`, which need not occur in the documents. `match` is its first occurrence, if one was searched
 * for.
 */
export async function traceQuery(
  context: DiagnosisContext,
  rawQuery: string,
  yieldIfDue: YieldPoint,
): Promise<TermDiagnosis & { match?: TextMatch }> {
  const { recipe } = context;
  const { unit } = getTokenizer(recipe);
  const query = unit === 'word' ? rawQuery.replace(/[\t-\r ]+/g, ' ').replace(/^ | $/g, '') : rawQuery;
  if (query === '') throw new UserError('EMPTY_QUERY', 'The query is empty. Enter a word or a phrase.');
  if (query.length > MAX_QUERY_LENGTH)
    throw new UserError(
      'QUERY_TOO_LONG',
      `The query has ${formatCount(query.length)} characters; the limit is ${formatCount(MAX_QUERY_LENGTH)}. Enter a shorter phrase.`,
    );

  const analyzer = await getUnigramAnalyzer(context);
  const tokens = await analyzeText(analyzer, query);
  const terms = tokens.flatMap(({ term }) => term ?? []);
  const areAllTokensKept = terms.length > 0 && terms.length === tokens.length;
  const term = terms.join(getTermSeparator(recipe));
  // An exact vocabulary term is not normalized again, because stemming is not idempotent.
  if (terms.length === tokens.length && occursInCorpus(context, query)) return diagnoseCountedTerm(context, query);
  const isSingleTerm =
    areAllTokensKept &&
    (!analyzer.subwordTokenizer || (terms.length === 1 && !isUnknownToken(analyzer.subwordTokenizer, term))) &&
    findUncoveredText(query, tokens).length === 0;
  if (isSingleTerm && occursInCorpus(context, term)) return diagnoseCountedTerm(context, term, query);
  if (analyzer.subwordTokenizer) {
    // Many subword tokenizers have different tokens for a word with and without a leading space.
    const [spacedToken, ...extraTokens] = await analyzeText(analyzer, ` ${query}`);
    if (
      spacedToken?.term &&
      extraTokens.length === 0 &&
      !isUnknownToken(analyzer.subwordTokenizer, spacedToken.term) &&
      occursInCorpus(context, spacedToken.term)
    )
      return diagnoseCountedTerm(context, spacedToken.term, query);
  }

  const earlyDiagnosis = await diagnoseEarlyStages(context, query, tokens);
  const surfaceMatch = await findSurfaceForm(context, query, yieldIfDue);
  if (!earlyDiagnosis && surfaceMatch)
    return { ...(await diagnoseUnsplitToken(context, query, surfaceMatch)), match: surfaceMatch };
  if (!earlyDiagnosis) return diagnoseAbsentTerm(context, query, term);
  const match =
    surfaceMatch ??
    (earlyDiagnosis.stage === 'ngrams' ? await findTokenSequence(context, terms, yieldIfDue) : undefined);
  if (match) return { ...earlyDiagnosis, match };
  const message = createMessage`${quoteText(query)} does not occur in ${context.name}. It would not be kept if it did. ${earlyDiagnosis.message}`;
  return { status: 'absent', stage: null, message };
}

const isUnknownToken = ({ terms, unknownId }: SubwordTokenizer, term?: string) =>
  unknownId !== undefined && terms[unknownId] === term;

/**
 * Diagnoses the stages before counting (tokenizer, stop words, n-grams). Returns `undefined` if `text` passes them all.
 */
export async function diagnoseEarlyStages(
  context: DiagnosisContext,
  text: string,
  tokens: AnalyzedToken[],
): Promise<TermDiagnosis | undefined> {
  const { recipe } = context;
  const { unit } = getTokenizer(recipe);
  const { subwordTokenizer } = context.corpus.analyzer;
  if (subwordTokenizer && tokens.length === 1 && isUnknownToken(subwordTokenizer, tokens[0].term))
    return createDropDiagnosis(
      'tokenizer',
      createMessage`The model has no pieces for ${quoteText(text)}, and gets its unknown token instead.`,
    );
  for (const { 0: word, index } of text.matchAll(unit === 'word' ? /\S+/g : /.+/gs)) {
    const wordTokens = tokens
      .filter(({ start, end }) => start < index + word.length && end > index)
      .map((token) => ({ ...token, start: Math.max(0, token.start - index), end: token.end - index }));
    const diagnosis = await diagnoseTokenizerStage(context, word, wordTokens);
    if (diagnosis) return diagnosis;
  }
  if (getTokenizer(recipe).preTokenizer === 'word-bounded-ngrams' && /\S\s+\S/.test(text))
    return createDropDiagnosis(
      'tokenizer',
      createMessage`${quoteText(text)} has a space inside, and these n-grams stay within one word.`,
    );

  const stopWords = tokens.filter(({ stage }) => stage === 'stop-words').map(({ surfaceForm }) => surfaceForm);
  if (stopWords.length > 0) return diagnoseStopWords(context, [...new Set(stopWords)], tokens.length > 1);

  const [minSize, maxSize] = recipe.ngrams;
  if (tokens.length >= minSize && tokens.length <= maxSize) return undefined;
  const sizeText = formatPlural(tokens.length, unit === 'character' ? 'character' : 'token');
  const limitText = tokens.length > maxSize ? `longest n-gram has ${maxSize}` : `shortest n-gram has ${minSize}`;
  return createDropDiagnosis(
    'ngrams',
    createMessage`${quoteText(text)} has ${sizeText}; the ${limitText}.`,
    createNgramFix(recipe.ngrams, tokens.length),
  );
}

async function diagnoseStopWords(
  { recipe }: DiagnosisContext,
  words: string[],
  isPhrase: boolean,
): Promise<TermDiagnosis> {
  const { stopWords } = recipe;
  const stopList = await loadStopWords(recipe);
  const normalize = createTokenNormalizer(recipe);
  const foldCase = (word: string) => toLowerCase(normalize(word));
  const removedWords = new Set(words.map(foldCase));
  const remainingWords = stopList.filter((word) => !removedWords.has(foldCase(word)));
  const listName = Array.isArray(stopWords)
    ? 'your'
    : stopWords === 'scikit-learn'
      ? 'scikit-learn’s English'
      : `the ${stopWords[0].toUpperCase()}${stopWords.slice(1)}`;
  const [verb, pronoun] = words.length > 1 ? ['are', 'them'] : ['is', 'it'];
  const note = isPhrase ? ' Stop words go before n-grams are made.' : '';
  const message = createMessage`${quoteList(words)} ${verb} on ${listName} stop list of ${formatPlural(stopList.length, 'word')}.${note}`;
  const fix =
    remainingWords.length < stopList.length
      ? { label: `Take ${pronoun} off the list`, change: { stopWords: remainingWords } }
      : KEEP_STOP_WORDS;
  return createDropDiagnosis('stop-words', message, fix);
}

function diagnoseAbsentTerm(context: DiagnosisContext, query: string, term: string): TermDiagnosis {
  const { vocabulary, name } = context;
  const subjectPhrase =
    term === query ? quoteText(query) : createMessage`${quoteText(query)} becomes ${quoteText(term)}, which`;
  const id = vocabulary.getIdByTerm(term);
  const otherCase = [term.toLowerCase(), term.replace(/^./u, (first) => first.toUpperCase()), term.toUpperCase()].find(
    (variant) => occursInCorpus(context, variant),
  );
  const indexNote = id === NO_ID || id === vocabulary.unknownId ? '' : ` The fixed vocabulary has it at index ${id}.`;
  const hint = otherCase ? createMessage` ${quoteText(otherCase)} does, and this recipe keeps case.` : '';
  return {
    status: 'absent',
    stage: null,
    message: createMessage`${subjectPhrase} does not occur in ${name}.${hint}${indexNote}`,
    term,
  };
}
