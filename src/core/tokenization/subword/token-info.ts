import { escapeInvisibleCharacters, formatCount } from '../../util/format.ts';
import type { TokenList } from '../token-list.ts';
import { hasByteEscape } from './byte-level.ts';
import { isAddedToken, type SubwordTokenizer } from './tokenizer.ts';

/** Metadata of a subword token. It is empty for a token that is an ordinary substring of the text. */
export interface SubwordTokenInfo {
  kind?: 'added' | 'special' | 'unknown' | 'continuation' | 'bytes';
  /** An explanatory sentence. It can contain user text, so render it as plain text. */
  note?: string;
}

export function describeSubwordToken(
  tokenizer: SubwordTokenizer,
  tokens: TokenList,
  index: number,
  text: string,
): SubwordTokenInfo {
  const id = tokens.keys[index];
  const term = tokenizer.terms[id];
  if (isAddedToken(tokenizer, tokens, index))
    return { kind: 'added', note: 'A special token that the tokenizer adds to every text.' };
  if (id === tokenizer.unknownId)
    return {
      kind: 'unknown',
      note: 'The unknown token: the model gets it in place of text that it has no pieces for.',
    };
  if (tokenizer.specialTokenIds.has(id))
    return { kind: 'special', note: 'The text spells this special token, and is read as it.' };
  if (hasByteEscape(term)) return { kind: 'bytes', note: formatByteTokenNote(tokenizer, tokens, index, text) };
  if (
    tokenizer.continuationPrefix &&
    term.startsWith(tokenizer.continuationPrefix) &&
    term !== tokenizer.continuationPrefix
  )
    return { kind: 'continuation', note: `${tokenizer.continuationPrefix} marks a piece that continues a word.` };
  return {};
}

/**
 * Lists the tokens that share a character with token `index`. A character has at most 4 bytes, so they are within 3.
 */
function formatByteTokenNote(
  tokenizer: SubwordTokenizer,
  { keys, starts, ends, length }: TokenList,
  index: number,
  text: string,
): string {
  const tokenLabels: string[] = [];
  let start = starts[index];
  let end = ends[index];
  for (let otherIndex = Math.max(0, index - 3); otherIndex < Math.min(length, index + 4); otherIndex++) {
    if (otherIndex !== index && (starts[otherIndex] >= ends[index] || ends[otherIndex] <= starts[index])) continue;
    tokenLabels.push(`${escapeInvisibleCharacters(tokenizer.terms[keys[otherIndex]])} (${keys[otherIndex]})`);
    start = Math.min(start, starts[otherIndex]);
    end = Math.max(end, ends[otherIndex]);
  }
  const surfaceForm = escapeInvisibleCharacters(text.slice(start, end).trim() || text.slice(start, end) || ' ');
  return tokenLabels.length > 1
    ? `The UTF-8 bytes of ${surfaceForm} are split over ${formatCount(tokenLabels.length)} tokens: ${tokenLabels.join(', ')}.`
    : `This is the UTF-8 byte of ${surfaceForm}.`;
}
