import { UserError } from '../util/errors.ts';
import { getCodePoint } from '../util/unicode.ts';
import {
  CharacterSet,
  type CodePointPredicate,
  type CodePointRange,
  createClassPredicate,
  getCaseVariants,
} from './character-set.ts';

/** The control character for each backslash escape letter, in Python string literals and regular expressions. */
export const CONTROL_ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/**
 * The parser's cursor. Parses the atoms that match one character: literals, escapes, classes and the dot. The caller
 * prefixes error messages with the name of the pattern parameter.
 */
export class PatternReader {
  offset = 0;
  /** The letters of the active flags. */
  flags = '';
  private readonly setCache = new Map<string, CharacterSet>();
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  /** Consumes the sticky `pattern` if it matches at `offset`. Otherwise returns null. */
  consume(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.source);
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  throwSyntaxError(description: string, offset = this.offset): never {
    throw new UserError('INVALID_PATTERN', `has ${description} at position ${offset}`);
  }

  /** Returns the set cached for `name` and the active flags, so that equal classes share one lookup table. */
  getOrCreateSet(name: string, predicate: CodePointPredicate): CharacterSet {
    const key = `${this.flags} ${name}`;
    const set = this.setCache.get(key) ?? new CharacterSet(predicate);
    this.setCache.set(key, set);
    return set;
  }

  getClassPredicate(letter: string): CodePointPredicate {
    return createClassPredicate(letter, this.flags.includes('a'));
  }

  parseCharacterSet(): CharacterSet {
    const startOffset = this.offset;
    const predicate = this.parseCharacterPredicate();
    return this.getOrCreateSet(this.source.slice(startOffset, this.offset), predicate);
  }

  private parseCharacterPredicate(): CodePointPredicate {
    if (this.consume(/\./y)) return this.flags.includes('s') ? () => true : (codePoint) => codePoint !== 10;
    if (this.consume(/\[/y)) return this.parseBracketClass();
    const item = this.parseClassItem();
    return typeof item === 'number' ? this.createRangePredicate([[item, item]]) : item;
  }

  private parseBracketClass(): CodePointPredicate {
    const startOffset = this.offset - 1;
    const isNegated = this.consume(/\^/y) !== null;
    const ranges: CodePointRange[] = [];
    const predicates = [this.createRangePredicate(ranges)];
    do {
      if (this.offset === this.source.length) this.throwSyntaxError('an unclosed “[”', startOffset);
      const itemOffset = this.offset;
      const first = this.parseClassItem();
      const last = this.consume(/-(?=[^\]])/y) ? this.parseClassItem() : first;
      if (typeof first === 'number' && typeof last === 'number' && first <= last) ranges.push([first, last]);
      else if (typeof first !== 'number' && first === last) predicates.push(first);
      else
        this.throwSyntaxError(
          `the invalid character range “${this.source.slice(itemOffset, this.offset)}”`,
          itemOffset,
        );
    } while (!this.consume(/\]/y));
    return (codePoint) => predicates.some((predicate) => predicate(codePoint)) !== isNegated;
  }

  private createRangePredicate(ranges: CodePointRange[]): CodePointPredicate {
    const { flags } = this;
    const isInRanges: CodePointPredicate = (codePoint) =>
      ranges.some(([first, last]) => first <= codePoint && codePoint <= last);
    return flags.includes('i')
      ? (codePoint) => getCaseVariants(codePoint, flags.includes('a')).some(isInRanges)
      : isInRanges;
  }

  /** Parses a literal or an escape. Returns its code point, or the predicate of a class such as `\w`. */
  private parseClassItem(): number | CodePointPredicate {
    const startOffset = this.offset;
    const [, digits] = this.consume(/\\([0-7]{1,3}|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8})/uy) ?? [];
    if (digits) {
      const isOctal = /^\d/.test(digits);
      const codePoint = isOctal ? Number.parseInt(digits, 8) : Number.parseInt(digits.slice(1), 16);
      return codePoint <= (isOctal ? 0xff : 0x10ffff)
        ? codePoint
        : this.throwSyntaxError(`the invalid escape “\\${digits}”`, startOffset);
    }
    const [, backslash, character = ''] = this.consume(/(\\?)(.)/suy) ?? [];
    if (!backslash && character === '\\') this.throwSyntaxError('a trailing “\\”', startOffset);
    if (!backslash || !/[a-zA-Z\d]/.test(character)) return getCodePoint(character, 0);
    if (/[dsw]/i.test(character)) return this.getClassPredicate(character);
    if (character === 'N')
      this.throwSyntaxError('a named character escape, which Lexiscope does not support,', startOffset);
    const controlCharacter = CONTROL_ESCAPES[character];
    return controlCharacter
      ? getCodePoint(controlCharacter, 0)
      : this.throwSyntaxError(`the unknown escape “\\${character}”`, startOffset);
  }
}
