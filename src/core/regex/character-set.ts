import { getCodePoint, getUtf16Length } from '../util/unicode.ts';

/** Python's `\s`, as the body of a character class. JavaScript's `\s` differs in six characters. */
export const PYTHON_WHITESPACE_CLASS = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;

/** Python's `\w`. It excludes combining marks, so it splits Hindi and Tamil words. */
export const PYTHON_WORD_RULE = { member: /[\p{L}\p{N}_]/u };

export const NON_WHITESPACE_RULE = { member: new RegExp(`[^${PYTHON_WHITESPACE_CLASS}]`, 'u') };

export type CodePointPredicate = (codePoint: number) => boolean;
export type CodePointRange = [first: number, last: number];

const UNKNOWN = 0;
const MEMBER = 1;
const NON_MEMBER = 2;

/** A set of code points defined by a predicate. Results are cached, so a repeated test costs one table lookup. */
export class CharacterSet {
  /** Indexed by UTF-16 code unit. Surrogates stay `UNKNOWN`, so they take the slow path, which decodes the pair. */
  private readonly membershipCache = new Uint8Array(0x10000);
  readonly contains: CodePointPredicate;

  constructor(predicate: CodePointPredicate) {
    this.contains = predicate;
  }

  /** Returns the length in UTF-16 code units of the code point at `offset` if it is a member, and otherwise 0. */
  getMatchWidth(text: string, offset: number): number {
    if (offset >= text.length) return 0;
    const membership = this.membershipCache[text.charCodeAt(offset)];
    if (membership === UNKNOWN) return this.testAndCache(getCodePoint(text, offset));
    return membership === MEMBER ? 1 : 0;
  }

  /** Returns the number of code units from `from` to the next member, or to the end of `text`. */
  getDistanceToMember(text: string, from: number): number {
    const { membershipCache } = this;
    for (let offset = from; offset < text.length; offset++) {
      if (membershipCache[text.charCodeAt(offset)] === NON_MEMBER) continue;
      if (this.getMatchWidth(text, offset) > 0) return offset - from;
      offset += getUtf16Length(getCodePoint(text, offset)) - 1;
    }
    return text.length - from;
  }

  private testAndCache(codePoint: number): number {
    const isMember = this.contains(codePoint);
    if (codePoint < 0xd800 || (codePoint > 0xdfff && codePoint <= 0xffff))
      this.membershipCache[codePoint] = isMember ? MEMBER : NON_MEMBER;
    return isMember ? getUtf16Length(codePoint) : 0;
  }
}

/** Returns the start offset of the code point that ends at `offset`. */
export const getPreviousOffset = (text: string, offset: number): number =>
  offset > 1 && (text.charCodeAt(offset - 1) & 0xfc00) === 0xdc00
    ? offset - getUtf16Length(getCodePoint(text, offset - 2))
    : offset - 1;

const SHORTHAND_CLASSES = {
  unicode: { d: /\p{Nd}/u, w: PYTHON_WORD_RULE.member, S: NON_WHITESPACE_RULE.member },
  ascii: { d: /\d/, w: /\w/, S: /[^\t-\r ]/ },
};

/** Creates the predicate for `\d`, `\s`, `\w` or their negations. `letter` is the character after the backslash. */
export function createClassPredicate(letter: string, isAscii: boolean): CodePointPredicate {
  const [name, pattern] =
    Object.entries(SHORTHAND_CLASSES[isAscii ? 'ascii' : 'unicode']).find(
      ([className]) => className.toLowerCase() === letter.toLowerCase(),
    ) ?? [];
  return (codePoint) => pattern?.test(String.fromCodePoint(codePoint)) === (name === letter);
}

const MAX_CASED_CODE_POINT = 0x1e943;
let caseVariantsByKey: Map<string, number[]> | undefined;

/** Returns the uppercase of the lowercase form, by which Python's `re` compares letters: i, I, ı and İ are equal. */
const getCaseFoldKey = (codePoint: number) =>
  String.fromCodePoint(getCodePoint(String.fromCodePoint(codePoint).toLowerCase(), 0)).toUpperCase();

/** Returns every code point that equals `codePoint` when case is ignored, including `codePoint` itself. */
export function getCaseVariants(codePoint: number, isAscii: boolean): number[] {
  if (isAscii) return /[a-z]/i.test(String.fromCodePoint(codePoint)) ? [codePoint, codePoint ^ 32] : [codePoint];
  if (!caseVariantsByKey) {
    caseVariantsByKey = new Map();
    for (let candidate = 0; candidate <= MAX_CASED_CODE_POINT; candidate++) {
      if (!/\p{Changes_When_Casemapped}/u.test(String.fromCodePoint(candidate))) continue;
      caseVariantsByKey.set(getCaseFoldKey(candidate), [
        ...(caseVariantsByKey.get(getCaseFoldKey(candidate)) ?? []),
        candidate,
      ]);
    }
  }
  const variants = caseVariantsByKey.get(getCaseFoldKey(codePoint));
  return variants?.includes(codePoint) ? variants : [codePoint];
}
