// Detects the Unicode scripts whose words a recipe missegments, by comparing its tokens with those of the "words"
// tokenizer.

import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer, TOKENIZERS, type TokenizerDefinition } from '../recipe/tokenizers.ts';
import { CJK_SCRIPTS, UNSPACED_CHARACTER } from '../tokenization/pre-token-rules.ts';
import type { TokenList } from '../tokenization/token-list.ts';
import { formatCount, formatPercent, formatPlural } from '../util/format.ts';
import { type DiagnosisContext, getUnigramAnalyzer } from './context.ts';
import { createMessage, type MessageParts, quoteList, quoteText } from './diagnosis.ts';
import { KEEP_ACCENTS, type RecipeFix, SPLIT_INTO_WORDS } from './empty-vocabulary.ts';

const SCRIPT_NAMES = `Cyrillic Greek Arabic Hebrew Hangul Devanagari Bengali Gurmukhi Gujarati
  Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Khmer Myanmar Tibetan Georgian Armenian Ethiopic Thaana Syriac`;
const SCRIPTS = [
  { name: 'accented Latin', pattern: /\p{sc=Latin}/u },
  // Japanese uses three scripts, and shares Han with Chinese.
  { name: 'Chinese or Japanese', pattern: new RegExp(`[${CJK_SCRIPTS}]`, 'u') },
  ...SCRIPT_NAMES.split(/\s+/).map((name) => ({ name, pattern: new RegExp(`\\p{sc=${name}}`, 'u') })),
];
const NON_ASCII_LETTER = /(?!\p{ASCII})\p{L}|\p{L}(?=\p{M})/u;

/**
 * Library tokenizers drop one-letter words and split at digits and apostrophes in any script, so these words are
 * ignored.
 */
const SPLIT_IN_ANY_SCRIPT = /^.$|[\p{N}'’_]/u;
/** The minimum proportion of missegmented words for a script to be reported. */
const MIN_ERROR_RATE = 0.01;

export interface ScriptErrorSummary {
  script: string;
  wordCount: number;
  errorCount: number;
  message: MessageParts;
  fix: RecipeFix;
}

/** Only the built-in word pre-tokenizers keep combining marks and also segment unspaced scripts. */
const splitsAllScripts = ({ library, preTokenizer }: TokenizerDefinition) => !library && preTokenizer !== 'whitespace';

export const mayMissegmentScripts = (recipe: Recipe): boolean =>
  getTokenizer(recipe).unit === 'word' && (recipe.accents === 'ascii' || !splitsAllScripts(getTokenizer(recipe)));

export class ScriptSegmentationChecker {
  private readonly countsByScript = new Map<
    string,
    { wordCount: number; errorCount: number; example?: MessageParts }
  >();
  private readonly scriptByLetter = new Map<string, string>();
  private readonly context: DiagnosisContext;

  constructor(context: DiagnosisContext) {
    this.context = context;
  }

  async addText(text: string): Promise<void> {
    if (!/[^\p{ASCII}]/u.test(text) || !NON_ASCII_LETTER.test(text)) return;
    const unfiltered = { stopWords: 'none', stemmer: 'none' } as const;
    const tokenizeWith = async (change: Partial<Recipe>) =>
      (await getUnigramAnalyzer(this.context, change)).tokenize(text);
    const words = await tokenizeWith({ ...unfiltered, ...SPLIT_INTO_WORDS.change, accents: 'keep' });
    const tokens = await tokenizeWith(unfiltered);
    for (let wordIndex = 0, tokenIndex = 0; wordIndex < words.length; wordIndex++) {
      const word = text.slice(words.starts[wordIndex], words.ends[wordIndex]);
      const letter = NON_ASCII_LETTER.exec(word)?.[0];
      if (!letter || (SPLIT_IN_ANY_SCRIPT.test(word) && !UNSPACED_CHARACTER.test(word))) continue;
      while (tokenIndex < tokens.length && tokens.ends[tokenIndex] <= words.starts[wordIndex]) tokenIndex++;
      const counts = this.getScriptCounts(letter);
      counts.wordCount++;
      if (isIntact(words, wordIndex, tokens, tokenIndex)) continue;
      counts.errorCount++;
      counts.example ??= describeSegmentationError(text, words, wordIndex, tokens, tokenIndex);
    }
  }

  getErrorSummaries(): ScriptErrorSummary[] {
    const { accents, tokenizer } = this.context.recipe;
    const fix =
      accents === 'ascii' && splitsAllScripts(TOKENIZERS[tokenizer])
        ? KEEP_ACCENTS
        : {
            ...SPLIT_INTO_WORDS,
            change: { ...SPLIT_INTO_WORDS.change, ...(accents === 'ascii' && KEEP_ACCENTS.change) },
          };
    return [...this.countsByScript]
      .filter(([, { wordCount, errorCount }]) => errorCount >= wordCount * MIN_ERROR_RATE)
      .sort(([, a], [, b]) => b.errorCount - a.errorCount)
      .map(([script, { wordCount, errorCount, example = [] }]) => {
        const wordCountText = formatPlural(wordCount, `${script} word`);
        const share = `${formatCount(errorCount)} of ${wordCountText} (${formatPercent(errorCount, wordCount)})`;
        return {
          script,
          wordCount,
          errorCount,
          message: createMessage`This recipe destroys ${share}: ${example}.`,
          fix,
        };
      });
  }

  private getScriptCounts(letter: string) {
    const script =
      this.scriptByLetter.get(letter) ?? SCRIPTS.find(({ pattern }) => pattern.test(letter))?.name ?? 'other';
    this.scriptByLetter.set(letter, script);
    const counts = this.countsByScript.get(script) ?? { wordCount: 0, errorCount: 0 };
    this.countsByScript.set(script, counts);
    return counts;
  }
}

/** Whether the token at `tokenIndex` covers the word at `wordIndex` and overlaps no directly adjacent word. */
function isIntact(
  { starts, ends, length }: TokenList,
  wordIndex: number,
  tokens: TokenList,
  tokenIndex: number,
): boolean {
  if (
    tokenIndex === tokens.length ||
    tokens.starts[tokenIndex] > starts[wordIndex] ||
    tokens.ends[tokenIndex] < ends[wordIndex]
  )
    return false;
  const overlapsPrevious =
    wordIndex > 0 && ends[wordIndex - 1] === starts[wordIndex] && tokens.starts[tokenIndex] < starts[wordIndex];
  const overlapsNext =
    wordIndex + 1 < length && starts[wordIndex + 1] === ends[wordIndex] && tokens.ends[tokenIndex] > ends[wordIndex];
  return !overlapsPrevious && !overlapsNext;
}

function describeSegmentationError(
  text: string,
  words: TokenList,
  wordIndex: number,
  tokens: TokenList,
  tokenIndex: number,
): MessageParts {
  const word = text.slice(words.starts[wordIndex], words.ends[wordIndex]);
  const fragments: string[] = [];
  for (
    let nextIndex = tokenIndex;
    nextIndex < tokens.length && tokens.starts[nextIndex] < words.ends[wordIndex];
    nextIndex++
  )
    fragments.push(text.slice(tokens.starts[nextIndex], tokens.ends[nextIndex]));
  if (fragments.length === 0) return createMessage`nothing is left of ${quoteText(word)}`;
  if (fragments[0].includes(word))
    return createMessage`${quoteText(word)} runs together with its neighbours, as ${quoteText(fragments[0])}`;
  return createMessage`${quoteText(word)} becomes ${quoteList(fragments)}`;
}
