import { UserError } from '../util/errors.ts';
import { formatCount } from '../util/format.ts';
import { CharacterSet } from './character-set.ts';
import { parsePattern } from './parser.ts';
import { computeFirstSets, computeLengthBounds, type PatternNode } from './syntax-tree.ts';

const MAX_PATTERN_LENGTH = 20_000;
const MAX_INSTRUCTION_COUNT = 100_000;
/** Exceeds the maximum string length, so it is equivalent to an unbounded quantifier. */
const MAX_REPEAT_COUNT = 2 ** 29;

export const GROUP_START = 0;
export const GROUP_END = 1;
export const ANY_CHARACTER = new CharacterSet(() => true);

type Opcode =
  | 'character' // match one member of `set`
  | 'greedy-loop' // greedily match `min` to `max` members of `set`, with backtracking
  | 'split' // continue at `next`; on failure, backtrack to `alternative`
  | 'save' // save the offset in `register`
  | 'clear' // clear `register`
  | 'empty-check' // jump to `alternative` if the offset equals `register` (an empty iteration)
  | 'boundary'
  | 'anchor'
  | 'lookaround' // lookaround: match `alternative` starting `min` code points back, consuming nothing
  | 'atomic' // match `alternative`, and never backtrack into it
  | 'reference'
  | 'end' // end of the subprogram of a `lookaround` or `atomic`
  | 'match';

/** Every instruction has every field, so that property access in the matcher stays monomorphic. */
export class Instruction {
  opcode: Opcode = 'match';
  index = 0;
  next: Instruction = this;
  alternative: Instruction = this;
  set = ANY_CHARACTER;
  min = 0;
  max = 0;
  register = 0;
  isNegated = false;
  isMatch = (_text: string, _offset: number) => true;
}

/** A pattern compiled to a graph of instructions. It is compiled back to front, so that each successor exists first. */
export class PatternProgram {
  readonly instructions: Instruction[] = [];
  readonly entryPoint: Instruction;
  readonly hasGroup: boolean;
  /** Contains the first character of every match. Undefined if a match can be empty. */
  readonly firstSet: CharacterSet | undefined;
  registerCount = 2;

  /**
   * Throws a `UserError` for an invalid pattern. The caller prefixes its message with a name such as `token_pattern`.
   */
  constructor(source: string) {
    if (source.length > MAX_PATTERN_LENGTH)
      throw new UserError(
        'PATTERN_TOO_LARGE',
        `has ${formatCount(source.length)} characters, above the limit of ${formatCount(MAX_PATTERN_LENGTH)}`,
      );
    const { tree, hasGroup } = parsePattern(source);
    const firstSets = [...new Set(computeFirstSets(tree))];
    this.hasGroup = hasGroup;
    this.entryPoint = this.compile(tree, this.emit('match', {}));
    if (computeLengthBounds(tree)[0] > 0)
      this.firstSet = new CharacterSet((codePoint) => firstSets.some((set) => set?.contains(codePoint) ?? true));
  }

  /** The character class, if the whole pattern is one class followed by `+`, such as `[\w']+`. Otherwise undefined. */
  get repeatedCharacterSet(): CharacterSet | undefined {
    const { opcode, min, max, next, set } = this.entryPoint;
    return opcode === 'greedy-loop' && min === 1 && max === MAX_REPEAT_COUNT && next.opcode === 'match'
      ? set
      : undefined;
  }

  private emit(opcode: Opcode, fields: Partial<Instruction>): Instruction {
    const instruction = Object.assign(new Instruction(), fields, { opcode, index: this.instructions.length });
    if (this.instructions.push(instruction) > MAX_INSTRUCTION_COUNT)
      throw new UserError(
        'PATTERN_TOO_LARGE',
        `compiles to more than ${formatCount(MAX_INSTRUCTION_COUNT)} instructions: lower its repetition counts`,
      );
    return instruction;
  }

  private compile(node: PatternNode, next: Instruction): Instruction {
    switch (node.kind) {
      case 'character':
        return this.emit('character', { set: node.set, next });
      case 'sequence':
        return node.items.reduceRight((successor, item) => this.compile(item, successor), next);
      case 'choice':
        return node.items
          .map((item) => this.compile(item, next))
          .reduceRight((alternative, preferred) => this.emit('split', { next: preferred, alternative }));
      case 'repeat':
        return this.compileRepeat(node, next);
      case 'group': {
        const body = this.compile(node.body, this.emit('save', { register: GROUP_END, next }));
        return this.emit('save', { register: GROUP_START, next: body });
      }
      case 'atomic':
        return this.emit('atomic', { alternative: this.compile(node.body, this.emit('end', {})), next });
      case 'lookaround': {
        const alternative = this.compile(node.body, this.emit('end', {}));
        return this.emit('lookaround', { alternative, min: node.lookbehindLength, isNegated: node.isNegated, next });
      }
      case 'boundary':
        return this.emit('boundary', { set: node.set, isNegated: node.isNegated, next });
      case 'anchor':
        return this.emit('anchor', { isMatch: node.isMatch, next });
      case 'reference':
        return this.emit('reference', { next });
    }
  }

  private compileRepeat({ body, min, max, isLazy }: PatternNode & { kind: 'repeat' }, exit: Instruction): Instruction {
    if (body.kind === 'character' && !isLazy)
      return this.emit('greedy-loop', {
        set: body.set,
        min: Math.min(min, MAX_REPEAT_COUNT),
        max: Math.min(max, MAX_REPEAT_COUNT),
        next: exit,
      });

    // An iteration that matches the empty string must end the loop, or the loop would not terminate.
    const register = computeLengthBounds(body)[0] === 0 ? this.registerCount++ : undefined;
    const compileOptionalIteration = (successor?: Instruction) => {
      const split = this.emit('split', {});
      const head = register ? this.emit('empty-check', { register, next: split, alternative: exit }) : split;
      const bodyEntry = this.compile(body, successor ?? head);
      const iterationEntry = register ? this.emit('save', { register, next: bodyEntry }) : bodyEntry;
      [split.next, split.alternative] = isLazy ? [exit, iterationEntry] : [iterationEntry, exit];
      return head;
    };
    let entryPoint = exit;
    if (max === Number.POSITIVE_INFINITY) entryPoint = compileOptionalIteration();
    else for (let iteration = min; iteration < max; iteration++) entryPoint = compileOptionalIteration(entryPoint);
    for (let iteration = 0; iteration < min; iteration++) {
      entryPoint = this.compile(body, register ? this.emit('clear', { register, next: entryPoint }) : entryPoint);
    }
    return register ? this.emit('clear', { register, next: entryPoint }) : entryPoint;
  }
}

/** Returns the error message for an invalid pattern, to be prefixed with the parameter's name, or else undefined. */
export function findPatternError(source: string): string | undefined {
  try {
    new PatternProgram(source);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
