import { UserError } from '../../util/errors.ts';
import { TokenList } from '../token-list.ts';

/** An encoded text. Token `i` has the id `ids[i]` and the span `[starts[i], ends[i])`, in UTF-16 code units. */
export interface SubwordEncoding {
  ids: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

export const allocateEncoding = (tokenCount: number): SubwordEncoding => ({
  ids: new Int32Array(tokenCount),
  starts: new Int32Array(tokenCount),
  ends: new Int32Array(tokenCount),
});

/** A pretrained tokenizer: an OpenAI encoding or a tokenizer.json. */
export interface SubwordTokenizer {
  /** The display text of each token, indexed by id. The entries are distinct. */
  terms: readonly string[];
  /** The special tokens added before and after every text, such as [CLS] and [SEP]. */
  prefixTokenIds: readonly number[];
  suffixTokenIds: readonly number[];
  specialTokenIds: ReadonlySet<number>;
  unknownId?: number;
  /** The prefix of a token that continues a word, such as ##. */
  continuationPrefix?: string;
  /** Encodes `text`, without `prefixTokenIds` and `suffixTokenIds`. */
  encode(text: string): Promise<SubwordEncoding>;
  decode(ids: number[]): Promise<string>;
}

/** Makes `tokenTexts` distinct by appending the id to each duplicate or empty entry. Gaps become `<unused>⟨id⟩`. */
export function toDistinctTerms(tokenTexts: readonly (string | undefined)[]): string[] {
  const usedTerms = new Set<string>(['']);
  return Array.from(tokenTexts, (tokenText = '<unused>', id) => {
    let term = tokenText;
    while (usedTerms.has(term) || term === '<unused>') term += `⟨${id}⟩`;
    usedTerms.add(term);
    return term;
  });
}

/** The tokens of a subword tokenizer; `keys` are token ids. Added special tokens have empty spans at either end. */
export class SubwordTokenList extends TokenList {
  /** The number of special tokens appended to the text. Truncation to `maxLength` keeps them. */
  suffixTokenCount = 0;

  static createFromEncoding(
    { prefixTokenIds, suffixTokenIds }: SubwordTokenizer,
    { ids, starts, ends }: SubwordEncoding,
    textLength: number,
  ): SubwordTokenList {
    const tokens = new SubwordTokenList(prefixTokenIds.length + ids.length + suffixTokenIds.length);
    for (const id of prefixTokenIds) tokens.push(id, 0, 0);
    tokens.keys.set(ids, tokens.length);
    tokens.starts.set(starts, tokens.length);
    tokens.ends.set(ends, tokens.length);
    tokens.length += ids.length;
    for (const id of suffixTokenIds) tokens.push(id, textLength, textLength);
    tokens.suffixTokenCount = suffixTokenIds.length;
    return tokens;
  }
}

/** Whether token `index` is a special token that the tokenizer added, as opposed to one that occurs in the text. */
export const isAddedToken = (
  { prefixTokenIds, suffixTokenIds }: SubwordTokenizer,
  { keys, starts, ends }: TokenList,
  index: number,
): boolean =>
  starts[index] === ends[index] && (prefixTokenIds.includes(keys[index]) || suffixTokenIds.includes(keys[index]));

export const getSuffixTokenCount = (tokens: TokenList): number =>
  tokens instanceof SubwordTokenList ? tokens.suffixTokenCount : 0;

/**
 * Runs `splitText`, and converts a stack overflow to a `UserError`. The pre-tokenizer regular expressions of the GPT
 * encodings overflow on a single word of millions of characters.
 */
export function catchRegexOverflow<Result>(splitText: () => Result): Result {
  try {
    return splitText();
  } catch (error) {
    if (!(error instanceof RangeError && /stack/.test(error.message))) throw error;
    throw new UserError(
      'WORD_TOO_LONG',
      'A word of millions of characters overflowed the stack of the GPT pre-tokenizer. Split it with whitespace.',
    );
  }
}
