import { type DocumentFilter, filterDocuments } from '../../core/corpus/document-filter.ts';
import { Concordance } from '../../core/search/concordance.ts';
import type { SearchSummary } from '../../core/search/format.ts';
import {
  createPhrasePattern,
  createTermPattern,
  createUnknownTokenPattern,
  TokenSearcher,
} from '../../core/search/token-searcher.ts';
import { Analyzer } from '../../core/tokenization/analyzer.ts';
import { getTermSeparator } from '../../core/tokenization/scanner-factory.ts';
import { NO_KEY, type TermKey } from '../../core/tokenization/string-table.ts';
import { NO_ID, UNKNOWN_TERM } from '../../core/vectorization/vocabulary.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';

export interface SearchQuery {
  text: string;
  /** True if `text` is already a term, such as a stem or a subword token, and must not be tokenized again. */
  isTerm?: boolean;
  filter?: DocumentFilter;
}

type ParsedQuery = Pick<SearchSummary, 'terms' | 'droppedBy' | 'isInVocabulary' | 'differsAfterSpace'>;

const memoizeUnigramAnalyzer = createWeakMemo<Analyzer, Promise<Analyzer>>();
const memoizeSearcher = createWeakMemo<Analyzer, TokenSearcher>();
const memoizeConcordance = createWeakMemo<
  FittedCorpus,
  Promise<{ parsedQuery: ParsedQuery; concordance: Concordance }>
>();

/** Returns an analyzer that produces the recipe's tokens before they are joined into n-grams. */
function getUnigramAnalyzer({ recipe, analyzer }: FittedCorpus): Analyzer | Promise<Analyzer> {
  if (recipe.ngrams[1] === 1) return analyzer;
  return memoizeUnigramAnalyzer(analyzer, [], () =>
    Analyzer.create({ ...recipe, ngrams: [1, 1], vocabulary: null }, analyzer.platform),
  );
}

async function tokenizeQuery(analyzer: Analyzer, text: string) {
  const { keys, starts, ends, length, droppedTokens } = await analyzer.tokenize(text, { includeDropped: true });
  // Strip the zero-width special tokens, such as [CLS], that the tokenizer adds at either end.
  let [from, to] = [0, length];
  while (from < to && starts[from] === ends[from]) from++;
  while (from < to && starts[to - 1] === ends[to - 1]) to--;
  const phrase = Array.from(keys.subarray(from, to));
  return { phrase, droppedBy: phrase.length > 0 ? undefined : (droppedTokens?.[0]?.stage ?? 'tokenizer') };
}

async function parseSearchQuery(
  fitted: FittedCorpus,
  { text, isTerm }: SearchQuery,
): Promise<{ parsedQuery: ParsedQuery; searcher: TokenSearcher }> {
  const { analyzer, vocabulary, documents, recipe } = fitted;
  const unigramAnalyzer = await getUnigramAnalyzer(fitted);
  if (text === UNKNOWN_TERM && vocabulary.unknownId !== NO_ID) {
    const searcher = memoizeSearcher(
      analyzer,
      [vocabulary],
      () => new TokenSearcher(createUnknownTokenPattern(analyzer, vocabulary), unigramAnalyzer),
    );
    return { parsedQuery: { terms: [text], isInVocabulary: true }, searcher };
  }

  const { phrase, droppedBy } = await tokenizeQuery(unigramAnalyzer, text);
  const terms = phrase.map((key) => unigramAnalyzer.terms.getText(key));
  const occursInCorpus = (key: TermKey) => key !== NO_KEY && documents.some(({ counts }) => counts.keys.includes(key));
  // Prefer the tokenized query. If that is not a corpus term, try the raw query, which may be one (such as ##ing).
  const term = isTerm
    ? text
    : [terms.join(getTermSeparator(recipe)), text].find((candidate) =>
        occursInCorpus(analyzer.terms.findKey(candidate)),
      );
  // Several subword tokens can concatenate to a term without being that term; search for those as a phrase.
  if (term !== undefined && (term === text || terms.length === 1 || unigramAnalyzer !== analyzer)) {
    const key = analyzer.terms.findKey(term);
    const searcher = memoizeSearcher(
      analyzer,
      [key],
      () => new TokenSearcher(createTermPattern(analyzer, key), unigramAnalyzer),
    );
    return {
      parsedQuery: { terms: [term], isInVocabulary: vocabulary.getId(key) >= vocabulary.specialTokenCount },
      searcher,
    };
  }
  const searcher = memoizeSearcher(analyzer, [phrase.join()], () => {
    const pattern = droppedBy
      ? createTermPattern(analyzer, NO_KEY)
      : createPhrasePattern(unigramAnalyzer, phrase, unigramAnalyzer === analyzer ? phrase : []);
    return new TokenSearcher(pattern, unigramAnalyzer);
  });
  return { parsedQuery: { terms, droppedBy, isInVocabulary: false }, searcher };
}

/** True if a subword tokenizer encodes the query differently when a space precedes it. */
async function dependsOnLeadingSpace({ analyzer }: FittedCorpus, { text, isTerm }: SearchQuery): Promise<boolean> {
  if (!analyzer.subwordTokenizer || isTerm || /^\s/.test(text)) return false;
  const [withoutSpace, withSpace] = [await tokenizeQuery(analyzer, text), await tokenizeQuery(analyzer, ` ${text}`)];
  return withSpace.phrase.slice(-withoutSpace.phrase.length).join() !== withoutSpace.phrase.join();
}

export function getConcordance(fitted: FittedCorpus, search: SearchQuery) {
  return memoizeConcordance(fitted, [JSON.stringify(search)], async () => {
    const { parsedQuery, searcher } = await parseSearchQuery(fitted, search);
    parsedQuery.differsAfterSpace = await dependsOnLeadingSpace(fitted, search);
    return {
      parsedQuery,
      concordance: new Concordance(searcher, filterDocuments(fitted.documents, search.filter ?? {})),
    };
  });
}
