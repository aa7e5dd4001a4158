import type { Encoding, Tokenizer } from 'tokenizers';
import { decodeByteLevelText } from '../../core/tokenization/subword/byte-level.ts';
import {
  allocateEncoding,
  type SubwordEncoding,
  type SubwordTokenizer,
  toDistinctTerms,
} from '../../core/tokenization/subword/tokenizer.ts';
import { getErrorMessage, UserError } from '../../core/util/errors.ts';
import { formatCount, truncateText } from '../../core/util/format.ts';
import { SUBWORD_LIMITS } from '../../core/util/limits.ts';
import { getCodePoint, getUtf16Length } from '../../core/util/unicode.ts';
import { createNativeTokenizer } from './native-tokenizer.ts';

/** The fields of a tokenizer.json that determine how tokens are displayed. The native library validates their types. */
interface TokenizerJson {
  added_tokens?: { content: string; special: boolean }[];
  pre_tokenizer?: unknown;
  decoder?: unknown;
  model: { unk_token?: string; unk_id?: number; continuing_subword_prefix?: string; dropout?: number | null };
}

/** Creates a tokenizer from the text of a tokenizer.json. `name` is used in error messages. */
export async function parseTokenizerJson(json: string, name: string): Promise<SubwordTokenizer> {
  try {
    if (json.startsWith('version https://git-lfs')) throw new Error('it is a Git LFS pointer. Run "git lfs pull".');
    const definition: TokenizerJson | null = JSON.parse(json);
    if (!definition?.model) throw new Error('it has no "model" key');
    // Disable BPE dropout, which skips merges at random and is meant only for training.
    const serializeWithoutDropout = () =>
      JSON.stringify({ ...definition, model: { ...definition.model, dropout: null } });
    return await wrapNativeTokenizer(
      await createNativeTokenizer(definition.model.dropout ? serializeWithoutDropout() : json),
      definition,
      name,
    );
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      'INVALID_TOKENIZER',
      `${name} is not a valid tokenizer.json: ${truncateText(getErrorMessage(error), 200)}`,
    );
  }
}

async function wrapNativeTokenizer(
  tokenizer: Tokenizer,
  definition: TokenizerJson,
  name: string,
): Promise<SubwordTokenizer> {
  const { added_tokens: addedTokens = [], model } = definition;
  const findTokenId = (token: string | undefined) =>
    (typeof token === 'string' ? tokenizer.tokenToId(token) : null) ?? undefined;
  const { prefixTokenIds, suffixTokenIds, surfaceForms } = await readVocabulary(tokenizer, definition);
  return {
    terms: toDistinctTerms(surfaceForms),
    prefixTokenIds,
    suffixTokenIds,
    specialTokenIds: new Set(
      addedTokens.flatMap(({ content, special }) => (special ? (findTokenId(content) ?? []) : [])),
    ),
    unknownId: model.unk_id ?? findTokenId(model.unk_token),
    continuationPrefix: model.continuing_subword_prefix || undefined,
    async encode(text) {
      if (text.length > SUBWORD_LIMITS.maxTextLength) {
        const limit = formatCount(SUBWORD_LIMITS.maxTextLength);
        throw new UserError(
          'TEXT_TOO_LONG',
          `The text has ${formatCount(text.length)} characters; a tokenizer.json encodes at most ${limit} at once. Split the text into paragraphs or lines.`,
        );
      }
      const encoding = await tokenizer.encode(text, null, { addSpecialTokens: false }).catch((error) => {
        throw new UserError('TOKENIZATION_FAILED', `${name} cannot encode this text: ${getErrorMessage(error)}`);
      });
      return convertEncoding(encoding, text);
    },
    decode: (ids) => tokenizer.decode(ids, false),
  };
}

async function readVocabulary(tokenizer: Tokenizer, { added_tokens = [], pre_tokenizer, decoder }: TokenizerJson) {
  const isByteLevel = JSON.stringify([pre_tokenizer, decoder]).includes('"type":"ByteLevel"');
  const addedTokenTexts = new Set(added_tokens.map(({ content }) => content));
  const surfaceForms: string[] = [];
  const registerToken = (id: number, surfaceForm: string) => {
    if (id >= SUBWORD_LIMITS.maxVocabularySize)
      throw new Error(`token id ${id} is above the limit of ${formatCount(SUBWORD_LIMITS.maxVocabularySize)}`);
    surfaceForms[id] ??= surfaceForm;
  };
  const vocabulary = tokenizer.getVocab(true);
  // The library fills this object by assignment, which loses the key "__proto__", so that token is looked up
  // separately.
  for (const token of [...Object.keys(vocabulary), '__proto__']) {
    const id = token === '__proto__' ? tokenizer.tokenToId(token) : vocabulary[token];
    if (id !== null) registerToken(id, isByteLevel && !addedTokenTexts.has(token) ? decodeByteLevelText(token) : token);
  }
  if (surfaceForms.length === 0) throw new Error('its vocabulary is empty');

  // The prefix and suffix tokens are the same for all inputs. Vocabulary entries give an input with at least one token.
  const sample = await tokenizer
    .encode(surfaceForms.filter(Boolean).slice(-3).join(' '))
    .catch(() => tokenizer.encode(surfaceForms.find(Boolean) ?? ''));
  const [ids, tokens, specialTokensMask] = [sample.getIds(), sample.getTokens(), sample.getSpecialTokensMask()];
  ids.forEach((id, index) => {
    registerToken(id, tokens[index]);
  });
  const firstContentIndex = specialTokensMask.includes(0) ? specialTokensMask.indexOf(0) : ids.length;
  return {
    surfaceForms,
    prefixTokenIds: ids.slice(0, firstContentIndex),
    suffixTokenIds: ids.slice(Math.max(firstContentIndex, specialTokensMask.lastIndexOf(0) + 1)),
  };
}

function convertEncoding(encoding: Encoding, text: string): SubwordEncoding {
  const offsets = encoding.getOffsets();
  const converted = allocateEncoding(offsets.length);
  converted.ids.set(encoding.getIds());
  const utf16Offsets = computeUtf16Offsets(text);
  offsets.forEach(([start, end], index) => {
    converted.starts[index] = utf16Offsets ? utf16Offsets[start] : start;
    converted.ends[index] = utf16Offsets ? utf16Offsets[end] : end;
  });
  return converted;
}

/** Maps code point offsets, which the library returns, to UTF-16 offsets. Returns undefined if they are identical. */
function computeUtf16Offsets(text: string): Int32Array | undefined {
  if (!/[\ud800-\udbff]/.test(text)) return undefined;
  const offsets = new Int32Array(text.length + 1).fill(text.length);
  for (
    let codeUnitOffset = 0, codePointIndex = 0;
    codeUnitOffset < text.length;
    codeUnitOffset += getUtf16Length(getCodePoint(text, codeUnitOffset))
  )
    offsets[codePointIndex++] = codeUnitOffset;
  return offsets;
}
