/** Returns the number of UTF-16 code units that encode `codePoint`. */
export const getUtf16Length = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);
/** Returns the code point at `offset`, or 0 if `offset` is out of range. */
export const getCodePoint = (text: string, offset: number): number => text.codePointAt(offset) ?? 0;

/** Maps a UTF-16 code unit to a rank in code point order: surrogates, which encode U+10000 and above, rank last. */
export const getCodeUnitRank = (codeUnit: number): number =>
  codeUnit < 0xd800 ? codeUnit : codeUnit < 0xe000 ? codeUnit + 0x2000 : codeUnit - 0x800;

/** Compares strings by code point, as Python does. JavaScript compares code units, which differs above U+FFFF. */
export function compareCodePoints(a: string, b: string): number {
  for (let offset = 0; offset < a.length && offset < b.length; offset++) {
    if (a.charCodeAt(offset) !== b.charCodeAt(offset))
      return getCodeUnitRank(a.charCodeAt(offset)) - getCodeUnitRank(b.charCodeAt(offset));
  }
  return a.length - b.length;
}
