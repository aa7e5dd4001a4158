import { PatternReader } from './reader.ts';
import { computeLengthBounds, type PatternNode } from './syntax-tree.ts';

const MAX_GROUP_DEPTH = 100;
const createAnchor = (isMatch: (text: string, offset: number) => boolean): PatternNode => ({ kind: 'anchor', isMatch });
const TEXT_START = createAnchor((_, offset) => offset === 0);
const TEXT_END = createAnchor((text, offset) => offset === text.length);
const LAST_LINE_END = createAnchor(
  (text, offset) => offset === text.length || (offset === text.length - 1 && text[offset] === '\n'),
);
const LINE_START = createAnchor((text, offset) => offset === 0 || text[offset - 1] === '\n');
const LINE_END = createAnchor((text, offset) => offset === text.length || text[offset] === '\n');
const QUANTIFIER = /[*+?]|\{(?:(\d+)|(\d*),(\d*))\}/y;

/** Parses `source` with the syntax of Python's `re` module. Throws a `UserError` if it is invalid or unsupported. */
export function parsePattern(source: string): { tree: PatternNode; hasGroup: boolean } {
  const parser = new PatternParser(source);
  const tree = parser.parse();
  return { tree, hasGroup: parser.capturingGroup !== undefined };
}

class PatternParser extends PatternReader {
  capturingGroup: { name?: string; body?: PatternNode } | undefined;
  private depth = 0;

  parse(): PatternNode {
    for (let flags = this.parseGlobalFlags(); flags; flags = this.parseGlobalFlags()) this.flags += flags;
    if (/a.*u|u.*a/.test(this.flags)) this.throwSyntaxError('the incompatible flags “a” and “u”', 0);
    const tree = this.parseAlternation();
    return this.offset < this.source.length ? this.throwSyntaxError('an unmatched “)”') : tree;
  }

  private parseGlobalFlags(): string | undefined {
    this.skipComments();
    return this.consume(/\(\?([aimsux]+)\)/y)?.[1];
  }

  private skipComments(): void {
    while (
      this.consume(/\(\?#(?:[^\\)]|\\.)*\)/sy) ||
      (this.flags.includes('x') && this.consume(/[\t-\r ]+|#(?:[^\\\n]|\\.)*/sy))
    );
  }

  private parseAlternation(): PatternNode {
    const items = [this.parseSequence()];
    while (this.consume(/\|/y)) items.push(this.parseSequence());
    return items.length === 1 ? items[0] : { kind: 'choice', items };
  }

  private parseSequence(): PatternNode {
    const items: PatternNode[] = [];
    for (this.skipComments(); !this.consume(/(?=[|)]|$)/y); this.skipComments()) {
      const startOffset = this.offset;
      if (this.consume(QUANTIFIER))
        this.throwSyntaxError(`a “${this.source.slice(startOffset, this.offset)}” with nothing to repeat`, startOffset);
      items.push(this.parseAssertion() ?? this.parseQuantifier(this.parseAtom()));
    }
    return items.length === 1 ? items[0] : { kind: 'sequence', items };
  }

  private parseAssertion(): PatternNode | undefined {
    const isMultiline = this.flags.includes('m');
    if (this.consume(/\^/y)) return isMultiline ? LINE_START : TEXT_START;
    if (this.consume(/\$/y)) return isMultiline ? LINE_END : LAST_LINE_END;
    const letter = this.consume(/\\([AZbB])/y)?.[1];
    if (!letter) return undefined;
    if (letter === 'A' || letter === 'Z') return letter === 'A' ? TEXT_START : TEXT_END;
    return {
      kind: 'boundary',
      set: this.getOrCreateSet('\\w', this.getClassPredicate('w')),
      isNegated: letter === 'B',
    };
  }

  private parseQuantifier(body: PatternNode): PatternNode {
    this.skipComments();
    const quantifier = this.consume(QUANTIFIER);
    if (!quantifier) return body;
    const [quantifierText, exactCount, minText = exactCount, maxText = exactCount] = quantifier;
    const min = quantifierText === '+' ? 1 : Number(minText ?? 0);
    const max = quantifierText === '?' ? 1 : Number(maxText || Number.POSITIVE_INFINITY);
    if (min > max)
      this.throwSyntaxError(`the quantifier “${quantifierText}”, whose minimum exceeds its maximum,`, quantifier.index);
    const modifier = this.consume(/[?+]/y)?.[0];
    if (modifier !== '+') return { kind: 'repeat', body, min, max, isLazy: modifier === '?' };
    // Python does not backtrack into an earlier iteration of a possessive quantifier, so each iteration is atomic too.
    const iteration: PatternNode = body.kind === 'character' ? body : { kind: 'atomic', body };
    return { kind: 'atomic', body: { kind: 'repeat', body: iteration, min, max, isLazy: false } };
  }

  private parseAtom(): PatternNode {
    const startOffset = this.offset;
    const backreference = this.consume(/\\(?![0-7]{3})([1-9]\d?)|\(\?P=([^)]*)\)/y);
    if (backreference) {
      const { name, body } = this.capturingGroup ?? {};
      const isDefined = backreference[1] ? backreference[1] === '1' : backreference[2] === name;
      if (!body || !isDefined) this.throwSyntaxError('a backreference to an undefined or unclosed group', startOffset);
      if (this.flags.includes('i'))
        this.throwSyntaxError('a case-insensitive backreference, which Lexiscope does not support,', startOffset);
      return { kind: 'reference', body };
    }
    return this.consume(/\(/y) ? this.parseGroup(startOffset) : { kind: 'character', set: this.parseCharacterSet() };
  }

  private parseGroup(startOffset: number): PatternNode {
    if (this.consume(/\?>/y)) return { kind: 'atomic', body: this.parseGroupBody(startOffset) };
    const lookaround = this.consume(/\?(<?)([=!])/y);
    if (lookaround) {
      const body = this.parseGroupBody(startOffset);
      const [minLength, maxLength] = lookaround[1] ? computeLengthBounds(body) : [0, 0];
      if (minLength !== maxLength) this.throwSyntaxError('a variable-length lookbehind', startOffset);
      return { kind: 'lookaround', body, lookbehindLength: minLength, isNegated: lookaround[2] === '!' };
    }
    const flags = this.consume(/\?([imsx]*[au]?[imsx]*)(?:-([imsx]+))?:/y);
    if (flags) {
      const [, enabledFlags, disabledFlags = ''] = flags;
      const removedFlags = enabledFlags.includes('u') ? `${disabledFlags}a` : disabledFlags;
      return this.parseGroupBody(
        startOffset,
        [...this.flags].filter((flag) => !removedFlags.includes(flag)).join('') + enabledFlags,
      );
    }
    const name = this.consume(/\?P<([\p{XID_Start}_]\p{XID_Continue}*)>/uy)?.[1];
    if (!name && this.consume(/\?[aimsux]+\)/y))
      this.throwSyntaxError('global flags that are not at its start', startOffset);
    if (!name && this.consume(/\?\(/y))
      this.throwSyntaxError('a conditional group, which Lexiscope does not support,', startOffset);
    if (!name && this.consume(/\?.?/suy))
      this.throwSyntaxError(`the unknown group syntax “${this.source.slice(startOffset, this.offset)}”`, startOffset);
    if (this.capturingGroup)
      this.throwSyntaxError('a second capturing group (scikit-learn allows one; use “(?:…)”)', startOffset);
    this.capturingGroup = { name };
    this.capturingGroup.body = this.parseGroupBody(startOffset);
    return { kind: 'group', body: this.capturingGroup.body };
  }

  private parseGroupBody(startOffset: number, flags = this.flags): PatternNode {
    if (++this.depth > MAX_GROUP_DEPTH)
      this.throwSyntaxError(`groups nested more than ${MAX_GROUP_DEPTH} levels deep`, startOffset);
    const outerFlags = this.flags;
    this.flags = flags;
    const tree = this.parseAlternation();
    this.flags = outerFlags;
    this.depth--;
    return this.consume(/\)/y) ? tree : this.throwSyntaxError('an unclosed “(”', startOffset);
  }
}
