// Diagnoses the tokenizer stage, which can split a word, skip it, or reject it for its length.
// Diagnoses a word that occurs in the text only as a substring of a longer token.

import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer, isSubwordRecipe, TOKENIZERS } from '../recipe/tokenizers.ts';
import { toAscii } from '../tokenization/token-normalizers.ts';
import { formatPlural } from '../util/format.ts';
import { LIMITS } from '../util/limits.ts';
import { type AnalyzedToken, analyzeText, type DiagnosisContext, getUnigramAnalyzer } from './context.ts';
import {
  createDropDiagnosis,
  createMessage,
  type MessageParts,
  quoteList,
  quoteText,
  type TermDiagnosis,
} from './diagnosis.ts';
import { KEEP_ACCENTS, KEEP_PUNCTUATION, type RecipeFix, SPLIT_INTO_WORDS } from './empty-vocabulary.ts';
import { expandToWhitespace, type TextMatch } from './text-search.ts';

const TOKENIZER_FIXES: RecipeFix[] = [
  KEEP_PUNCTUATION,
  { label: 'Split at whitespace only', change: { tokenizer: 'whitespace', pattern: null } },
];
const ONE_LETTER_WORD_FIX: RecipeFix = {
  label: 'Allow one-letter words',
  change: { tokenizer: 'pattern', pattern: String.raw`(?u)\b\w+\b` },
};

/** Leading or trailing punctuation that is not considered part of a word. */
const SENTENCE_PUNCTUATION = /^[\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Ps}\p{Pe}¿¡…\s]*$/u;

/** Returns the significant substrings of `word` that no token covers. Separators between two tokens are ignored. */
export function findUncoveredText(word: string, tokens: AnalyzedToken[]): string[] {
  if (tokens.length === 0) return [word];
  const gaps = [...tokens, undefined].map((token, index) => word.slice(tokens[index - 1]?.end ?? 0, token?.start));
  return gaps.filter((gap, index) =>
    index === 0 || index === tokens.length ? !SENTENCE_PUNCTUATION.test(gap) : /[\p{L}\p{M}\p{N}]/u.test(gap),
  );
}

/** Explains why the whitespace-free `word` does not become exactly one token. Returns `undefined` if it does. */
export async function diagnoseTokenizerStage(
  context: DiagnosisContext,
  word: string,
  tokens: AnalyzedToken[],
): Promise<TermDiagnosis | undefined> {
  const { recipe } = context;
  const uncoveredText = findUncoveredText(word, tokens);
  const rejected = tokens.find(({ stage }) => stage === 'tokenizer');
  const isSplit = tokens.length > 1 && getTokenizer(recipe).unit !== 'character';
  if (!isSplit && !rejected && uncoveredText.length === 0) return undefined;

  const deleted = [...word].filter(
    (character) => recipe.accents === 'ascii' && /\p{L}/u.test(character) && !toAscii(character),
  );
  if (deleted.length > 0 || (recipe.accents === 'ascii' && toAscii(word) === '')) {
    const deletedText =
      deleted.length > 0 && toAscii(word)
        ? createMessage`${quoteList(deleted)} from ${quoteText(word)}`
        : quoteText(word);
    return createDropDiagnosis(
      'tokenizer',
      createMessage`“ASCII only” deletes ${deletedText}, for lack of an ASCII form.`,
      KEEP_ACCENTS,
    );
  }
  const explanation = getTokenizer(recipe).explanations?.rule;
  const rule = explanation ? `: ${explanation}` : '';
  const tokenTexts = tokens.map(({ surfaceForm, term }) => (isSubwordRecipe(recipe) && term) || surfaceForm);
  let splitMessage: MessageParts = [];
  if (isSplit)
    splitMessage = createMessage`The tokenizer splits ${quoteText(word)} into ${quoteList(tokenTexts)}${uncoveredText.length > 0 ? rule : ''}.`;
  else if (tokens.length === 0) splitMessage = createMessage`The tokenizer passes over ${quoteText(word)}${rule}.`;
  else if (uncoveredText.length > 0)
    splitMessage = createMessage`The tokenizer leaves only ${quoteList(tokenTexts)} of ${quoteText(word)}${rule}.`;
  const message = rejected
    ? createMessage`${splitMessage}${splitMessage.length > 0 ? ' The piece ' : ''}${describeRejection(rejected.surfaceForm, recipe)}`
    : splitMessage;
  return createDropDiagnosis('tokenizer', message, await findTokenizerFix(context, word, tokens));
}

function describeRejection(tokenText: string, recipe: Recipe): MessageParts {
  const { minTermLength = 1, maxTermLength, dropsLeadingUnderscore, library } = getTokenizer(recipe);
  const { length } = [...tokenText];
  const lengthMessage = createMessage`${quoteText(tokenText)} has ${formatPlural(length, 'character')}`;
  if (maxTermLength === undefined)
    return createMessage`${lengthMessage}; the tokenizer’s minimum is ${String(minTermLength)}.`;
  const owner = library ?? 'the tokenizer';
  if (length < minTermLength) return createMessage`${lengthMessage}; ${owner}’s minimum is ${String(minTermLength)}.`;
  if (dropsLeadingUnderscore && tokenText.startsWith('_'))
    return createMessage`${quoteText(tokenText)} starts with an underscore, which ${owner} drops.`;
  return createMessage`${lengthMessage}; ${owner}’s maximum is ${String(maxTermLength)}.`;
}

/**
 * Returns the smallest recipe change that keeps `word`. Each candidate tokenizer is verified by running it on the word.
 */
async function findTokenizerFix(
  context: DiagnosisContext,
  word: string,
  tokens: AnalyzedToken[],
): Promise<RecipeFix | undefined> {
  const { tokenizer, ngrams } = context.recipe;
  if (TOKENIZERS[tokenizer].unit !== 'word') return undefined;
  if (TOKENIZERS[tokenizer].preTokenizer === 'python-words' && /^[\p{L}\p{N}_]$/u.test(word))
    return ONE_LETTER_WORD_FIX;
  const keepsWordIntact = async ({ change }: RecipeFix) => {
    const candidateTokens = await analyzeText(await getUnigramAnalyzer(context, change), word);
    return (
      candidateTokens.length === 1 &&
      candidateTokens[0].stage !== 'tokenizer' &&
      findUncoveredText(word, candidateTokens).length === 0
    );
  };
  if (await keepsWordIntact(SPLIT_INTO_WORDS)) return SPLIT_INTO_WORDS;
  const isOnlySplit = tokens.every(({ stage }) => !stage) && findUncoveredText(word, tokens).length === 0;
  const ngramFix = isOnlySplit && createNgramFix(ngrams, tokens.length);
  if (ngramFix) return ngramFix;
  for (const fix of TOKENIZER_FIXES) if (await keepsWordIntact(fix)) return fix;
  return undefined;
}

export function createNgramFix([minSize, maxSize]: Recipe['ngrams'], size: number): RecipeFix | undefined {
  if (size > LIMITS.maxNgramSize || (size >= minSize && size <= maxSize)) return undefined;
  return {
    label: size === 1 ? 'Include single tokens' : `Include ${size}-grams`,
    change: { ngrams: [Math.min(minSize, size), Math.max(maxSize, size)] },
  };
}

const SPLITTING_FIXES: RecipeFix[] = [
  SPLIT_INTO_WORDS,
  { label: 'Split identifiers into their parts', change: { tokenizer: 'code', pattern: null } },
];

export async function diagnoseUnsplitToken(
  context: DiagnosisContext,
  query: string,
  { document, span }: TextMatch,
): Promise<TermDiagnosis> {
  const wordSpan = expandToWhitespace(document.text, span);
  const [start, end] = [span.start - wordSpan.start, span.end - wordSpan.start];
  const getOverlappingTokens = async (change?: RecipeFix['change']) => {
    const tokens = await analyzeText(
      await getUnigramAnalyzer(context, change),
      document.text.slice(wordSpan.start, wordSpan.end),
    );
    return tokens.filter((token) => token.start < end && token.end > start);
  };
  const tokenTexts = (await getOverlappingTokens()).map(({ term, surfaceForm }) => term ?? surfaceForm);
  const outcome = tokenTexts.length > 0 ? createMessage`makes ${quoteList(tokenTexts)} of it` : 'passes over it';
  const message = createMessage`${quoteText(query)} is in the text, but never as a token: where it first occurs, the tokenizer ${outcome}.`;
  for (const fix of TOKENIZERS[context.recipe.tokenizer].unit === 'word' ? SPLITTING_FIXES : []) {
    const tokens = await getOverlappingTokens(fix.change);
    if (tokens[0]?.start === start && tokens.at(-1)?.end === end) return createDropDiagnosis('tokenizer', message, fix);
  }
  return createDropDiagnosis('tokenizer', message);
}
