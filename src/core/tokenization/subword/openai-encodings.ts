import type { EncodingName } from '../../recipe/subword-names.ts';
import { getCodePoint, getUtf16Length } from '../../util/unicode.ts';
import { decodeUtf8, formatTokenBytes, isContinuationByte } from './byte-level.ts';
import {
  allocateEncoding,
  catchRegexOverflow,
  type SubwordEncoding,
  type SubwordTokenizer,
  toDistinctTerms,
} from './tokenizer.ts';

/** Indexed by id: a token's text, or its bytes if they are not complete UTF-8 characters. */
type BpeRanks = readonly (string | readonly number[])[];

const ENCODING_LOADERS = {
  gpt2: () => Promise.all([import('gpt-tokenizer/encoding/r50k_base'), import('gpt-tokenizer/bpeRanks/r50k_base')]),
  cl100k_base: () =>
    Promise.all([import('gpt-tokenizer/encoding/cl100k_base'), import('gpt-tokenizer/bpeRanks/cl100k_base')]),
  o200k_base: () =>
    Promise.all([import('gpt-tokenizer/encoding/o200k_base'), import('gpt-tokenizer/bpeRanks/o200k_base')]),
};

/** The special token ids of tiktoken. The highest id determines the vocabulary size. */
const SPECIAL_TOKEN_IDS: Record<EncodingName, Record<string, number>> = {
  gpt2: { endoftext: 50256 },
  cl100k_base: { endoftext: 100257, fim_prefix: 100258, fim_middle: 100259, fim_suffix: 100260, endofprompt: 100276 },
  o200k_base: { endoftext: 199999, endofprompt: 200018 },
};

export async function loadOpenAiEncoding(name: EncodingName): Promise<SubwordTokenizer> {
  const [{ encode }, { default: ranks }] = await ENCODING_LOADERS[name]();
  const tokenTexts = ranks.map((token) => (typeof token === 'string' ? token : formatTokenBytes(token)));
  for (const [tokenName, id] of Object.entries(SPECIAL_TOKEN_IDS[name])) tokenTexts[id] = `<|${tokenName}|>`;
  const addSpans = createSpanMapper(ranks);
  // Encode a literal such as "<|endoftext|>" as ordinary text.
  const options = { disallowedSpecial: new Set<string>() };
  const utf8Encoder = new TextEncoder();
  const getTokenBytes = (token: BpeRanks[number] = '') =>
    typeof token === 'string' ? [...utf8Encoder.encode(token)] : token;
  return {
    terms: toDistinctTerms(tokenTexts),
    prefixTokenIds: [],
    suffixTokenIds: [],
    specialTokenIds: new Set(Object.values(SPECIAL_TOKEN_IDS[name])),
    encode: async (text) =>
      addSpans(
        catchRegexOverflow(() => encode(text, options)),
        text,
      ),
    decode: async (ids) => {
      const bytesById: (readonly number[])[] = [];
      return decodeUtf8(ids.flatMap((id) => (bytesById[id] ??= getTokenBytes(ranks[id] ?? tokenTexts[id]))));
    },
  };
}

/**
 * Creates a function that adds spans to token ids. Tokens cover the text without gaps, so spans are the cumulative sums
 * of token lengths. Tokens that split a character each include its whole span.
 */
function createSpanMapper(ranks: BpeRanks): (ids: number[], text: string) => SubwordEncoding {
  // Indexed by id: `2 * length + flag`. `length` is the UTF-16 length of the characters that start in the token, and
  // `flag` is 1 if the token starts inside a character.
  const packedLengths = new Uint16Array(ranks.length);
  const addCodeUnitCount = (sum: number, byte: number) => sum + (isContinuationByte(byte) ? 0 : byte >= 0xf0 ? 2 : 1);
  ranks.forEach((token, id) => {
    packedLengths[id] =
      typeof token === 'string'
        ? 2 * token.length
        : 2 * token.reduce(addCodeUnitCount, 0) + Number(isContinuationByte(token[0]));
  });
  return (tokenIds, text) => {
    const encoding = allocateEncoding(tokenIds.length);
    const { ids, starts, ends } = encoding;
    for (let index = 0, offset = 0; index < tokenIds.length; index++) {
      const packedLength = packedLengths[tokenIds[index]];
      ids[index] = tokenIds[index];
      starts[index] = packedLength & 1 ? offset - getUtf16Length(getCodePoint(text, offset - 2)) : offset;
      offset += packedLength >> 1;
      ends[index] = offset;
    }
    return encoding;
  };
}
