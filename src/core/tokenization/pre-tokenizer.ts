import { getCodePoint, getUtf16Length } from '../util/unicode.ts';
import { PackedTokenCache, type PreTokenResolver, SHARED_CODE } from './packed-token-cache.ts';
import type { TokenList } from './token-list.ts';

/** Defines the characters of a pre-token. Patterns are tested on one code point, except the two sticky ones. */
export interface CharacterClassRule {
  member: Pick<RegExp, 'test'>;
  /** Continues a pre-token but cannot start one, like a combining accent. */
  mark?: RegExp;
  /** Continues a pre-token only if the sticky pattern `context` matches at its offset. */
  joiner?: { character: RegExp; context: RegExp };
  /** Starts a separate pre-token, which extends over the match of the sticky pattern `extent`. */
  symbol?: { character: RegExp; extent: RegExp };
}

// A character class has these flags in its low byte and the character's `PackedTokenCache` code in its high byte. It is
// 0 until the character is first classified.
const STARTS_TOKEN = 1;
const CONTINUES_TOKEN = 2;
/** The class does not depend on the adjacent characters. */
const CONTEXT_FREE = 4;
const JOINER = 8;
const SYMBOL = 16;

const BLOCK_LENGTH = 4096;

/**
 * Returns the boundary count after a character, branch-free. An even `count` (outside a pre-token) is incremented if
 * the class has `STARTS_TOKEN`; an odd one is incremented unless the class has `CONTINUES_TOKEN`.
 */
const advanceBoundaryCount = (characterClass: number, count: number): number =>
  (count + (((characterClass >> (count & 1)) ^ count) & 1)) | 0;

/** Splits text into pre-tokens with one table lookup per character. The patterns of `rule` only fill the table. */
export class PreTokenizer {
  /** Indexed by code point. Surrogates remain 0, which selects the slow path, where pairs are decoded. */
  private readonly classTable = new Uint16Array(0x110000);
  /** Alternating start and end offsets of the block's pre-tokens. An odd `boundaryCount` means that one is open. */
  private readonly boundaries = new Int32Array(2 * BLOCK_LENGTH + 2);
  private boundaryCount = 0;
  private readonly cache: PackedTokenCache;
  private readonly rule: CharacterClassRule;

  constructor(rule: CharacterClassRule, resolver: PreTokenResolver) {
    this.rule = rule;
    this.cache = new PackedTokenCache(BLOCK_LENGTH, resolver);
  }

  scan(text: string, tokens: TokenList): void {
    const { boundaries } = this;
    this.boundaryCount = 0;
    for (let blockStart = 0, offset = 0; blockStart < text.length; blockStart = offset) {
      const blockEnd = Math.min(text.length, blockStart + BLOCK_LENGTH);
      while (offset < blockEnd) {
        offset = this.scanFastPath(text, blockStart, offset, blockEnd);
        if (offset < blockEnd) offset = this.scanSlowPath(text, blockStart, offset);
      }
      if (offset === text.length && this.boundaryCount & 1) boundaries[this.boundaryCount++] = offset;
      this.cache.emitBlock(text, blockStart, boundaries, this.boundaryCount >> 1, tokens);
      boundaries[0] = boundaries[this.boundaryCount & ~1];
      this.boundaryCount &= 1;
    }
  }

  /**
   * Writes the pre-token boundaries in `text[from, to)` to `boundaries`, branch-free to avoid mispredictions. Returns
   * the offset of the first character without the `CONTEXT_FREE` flag, or `to`.
   */
  private scanFastPath(text: string, blockStart: number, from: number, to: number): number {
    const { classTable, boundaries } = this;
    const { codes } = this.cache;
    let { boundaryCount } = this;
    let offset = from;
    for (; offset < to; offset++) {
      const characterClass = classTable[text.charCodeAt(offset)];
      if ((characterClass & CONTEXT_FREE) === 0) break;
      codes[(offset - blockStart) | 0] = characterClass >> 8;
      boundaries[boundaryCount] = offset;
      boundaryCount = advanceBoundaryCount(characterClass, boundaryCount);
    }
    this.boundaryCount = boundaryCount;
    return offset;
  }

  /** Scans one unclassified, surrogate or context-dependent character. Returns the offset at which to resume. */
  private scanSlowPath(text: string, blockStart: number, offset: number): number {
    const { boundaries } = this;
    const characterClass = this.getCharacterClass(text, offset);
    const extent = characterClass & SYMBOL ? this.rule.symbol?.extent : undefined;
    this.cache.codes[offset - blockStart] = characterClass >> 8;
    boundaries[this.boundaryCount] = offset;
    this.boundaryCount = advanceBoundaryCount(characterClass, this.boundaryCount);
    if (!extent) return offset + 1;

    extent.lastIndex = offset;
    const end = extent.test(text) ? extent.lastIndex : offset + 1;
    if (end > offset + 1) this.cache.codes[offset - blockStart] = SHARED_CODE;
    boundaries[this.boundaryCount++] = offset;
    boundaries[this.boundaryCount++] = end;
    return end;
  }

  /** Returns the class at `offset`. Both halves of a surrogate pair have the class of their code point. */
  private getCharacterClass(text: string, offset: number): number {
    const previousCodePoint = offset > 0 ? getCodePoint(text, offset - 1) : 0;
    const codePoint = previousCodePoint > 0xffff ? previousCodePoint : getCodePoint(text, offset);
    const characterClass = this.classTable[codePoint] || this.classifyCodePoint(codePoint);
    const { joiner } = this.rule;
    if (!joiner || (this.boundaryCount & 1) === 0 || (characterClass & JOINER) === 0) return characterClass;
    joiner.context.lastIndex = offset;
    return joiner.context.test(text) ? (characterClass & ~SYMBOL) | CONTINUES_TOKEN : characterClass;
  }

  private classifyCodePoint(codePoint: number): number {
    const flags = computeClassFlags(String.fromCodePoint(codePoint), this.rule);
    const characterClass = flags === CONTEXT_FREE ? flags : flags | (this.cache.allocateCode(codePoint) << 8);
    if (codePoint < 0xd800 || codePoint > 0xdfff) this.classTable[codePoint] = characterClass;
    return characterClass;
  }
}

function computeClassFlags(character: string, { member, mark, joiner, symbol }: CharacterClassRule): number {
  if (member.test(character)) return CONTEXT_FREE | STARTS_TOKEN | CONTINUES_TOKEN;
  if (mark?.test(character)) return CONTEXT_FREE | CONTINUES_TOKEN;
  return (
    (joiner?.character.test(character) ? JOINER : 0) | (symbol?.character.test(character) ? SYMBOL : 0) || CONTEXT_FREE
  );
}

/** Creates a scanner that treats each code point as one pre-token. */
export function createCharacterScanner(resolver: PreTokenResolver): (text: string, tokens: TokenList) => void {
  const handles = new Int32Array(0x110000);
  const isResolved = new Uint8Array(0x110000);
  return (text, tokens) => {
    for (let start = 0, end = 0; start < text.length; start = end) {
      const codePoint = getCodePoint(text, start);
      end = start + getUtf16Length(codePoint);
      if (!isResolved[codePoint]) handles[codePoint] = resolver.resolve(text, start, end);
      isResolved[codePoint] = 1;
      resolver.emitTokens(handles[codePoint], text, start, end, tokens);
    }
  };
}
