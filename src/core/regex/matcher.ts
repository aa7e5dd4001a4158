import { ensureCapacity } from '../util/arrays.ts';
import { UserError } from '../util/errors.ts';
import { truncateText } from '../util/format.ts';
import { getPreviousOffset } from './character-set.ts';
import { ANY_CHARACTER, GROUP_END, GROUP_START, type Instruction, PatternProgram } from './compiler.ts';

const FAILED = -1;
const UNSET = -1;
/**
 * Backtracking budget. Matching steps decrement `remainingSteps`; each consumed character adds `STEPS_PER_CHARACTER`,
 * up to `MAX_STEP_BUDGET` (about 1 s).
 */
const MAX_STEP_BUDGET = 100_000_000;
const STEPS_PER_CHARACTER = 1000;
const ENTRY_SIZE = 3;
const MAX_STACK_SIZE = 2 ** 26;

export class PatternMatcher {
  readonly program: PatternProgram;
  private readonly registers: Int32Array;
  /**
   * Entries of `ENTRY_SIZE` integers, of two kinds. A choice point is [instruction index, offset to resume at, minimum
   * offset to which a greedy loop can backtrack]. An undo record is [~register, value to restore, 0].
   */
  private backtrackStack = new Int32Array(1024);
  private stackSize = 0;
  private remainingSteps = MAX_STEP_BUDGET;
  private readonly source: string;

  constructor(source: string) {
    this.source = source;

    this.program = new PatternProgram(source);
    this.registers = new Int32Array(this.program.registerCount);
  }

  /** Reports the spans that `re.findall` returns: each match, or its capturing group if the pattern has one. */
  findAll(text: string, onMatch: (start: number, end: number) => void): void {
    const { registers } = this;
    const { entryPoint, firstSet, hasGroup } = this.program;
    let emptyMatchOffset = UNSET;
    for (let offset = 0; offset <= text.length; ) {
      if (firstSet && firstSet.getMatchWidth(text, offset) === 0) {
        offset += firstSet.getDistanceToMember(text, offset);
        if (offset >= text.length) return;
      }
      registers[GROUP_END] = UNSET;
      const end = this.match(entryPoint, text, offset, emptyMatchOffset);
      const nextOffset = end === FAILED ? offset + (ANY_CHARACTER.getMatchWidth(text, offset) || 1) : end;
      this.remainingSteps = Math.min(
        MAX_STEP_BUDGET,
        this.remainingSteps + Math.min(nextOffset - offset, 1000) * STEPS_PER_CHARACTER,
      );
      if (end !== FAILED) {
        const isCaptured = registers[GROUP_END] !== UNSET;
        const from = isCaptured ? registers[GROUP_START] : offset;
        const to = isCaptured ? registers[GROUP_END] : hasGroup ? offset : end;
        onMatch(from, to);
        if (end === offset) emptyMatchOffset = offset;
      }
      offset = nextOffset;
    }
  }

  /**
   * Executes the program from `entryPoint` at the offset `from`, and returns the end offset of the first match, or
   * `FAILED`. A match must not end at `emptyMatchOffset`, where an empty match was already reported.
   */
  private match(entryPoint: Instruction, text: string, from: number, emptyMatchOffset: number): number {
    const { registers } = this;
    const stackBase = this.stackSize;
    for (let instruction = entryPoint, offset = from; ; ) {
      if (--this.remainingSteps < 0) this.throwBacktrackLimitError();
      switch (instruction.opcode) {
        case 'character': {
          const width = instruction.set.getMatchWidth(text, offset);
          offset = width > 0 ? offset + width : FAILED;
          break;
        }
        case 'greedy-loop':
          offset = this.matchGreedyLoop(instruction, text, offset);
          break;
        case 'boundary': {
          const isAfterWord = offset > 0 && instruction.set.getMatchWidth(text, getPreviousOffset(text, offset)) > 0;
          const isBoundary = isAfterWord !== instruction.set.getMatchWidth(text, offset) > 0;
          if (isBoundary === instruction.isNegated || text.length === 0) offset = FAILED;
          break;
        }
        case 'split':
          this.pushStackEntry(instruction.alternative.index, offset, offset);
          break;
        case 'match':
        case 'end':
          if (offset !== emptyMatchOffset) {
            this.stackSize = stackBase;
            return offset;
          }
          offset = FAILED;
          break;
        case 'save':
        case 'clear':
          this.pushStackEntry(~instruction.register, registers[instruction.register], 0);
          registers[instruction.register] = instruction.opcode === 'save' ? offset : UNSET;
          break;
        case 'empty-check':
          if (registers[instruction.register] !== offset) break;
          instruction = instruction.alternative;
          continue;
        default:
          offset = this.executeSlowPath(instruction, text, offset);
      }
      instruction = instruction.next;
      while (offset === FAILED) {
        if (this.stackSize === stackBase) return FAILED;
        const { backtrackStack } = this;
        const entryIndex = this.stackSize - ENTRY_SIZE;
        const savedValue = backtrackStack[entryIndex + 1];
        if (backtrackStack[entryIndex] < 0) registers[~backtrackStack[entryIndex]] = savedValue;
        else {
          instruction = this.program.instructions[backtrackStack[entryIndex]];
          offset = savedValue;
        }
        if (offset > backtrackStack[entryIndex + 2]) backtrackStack[entryIndex + 1] = getPreviousOffset(text, offset);
        else this.stackSize = entryIndex;
      }
    }
  }

  private matchGreedyLoop({ set, min, max, next }: Instruction, text: string, from: number): number {
    let offset = from;
    let minOffset = from;
    let count = 0;
    for (
      let width = set.getMatchWidth(text, offset);
      width > 0 && count < max;
      width = set.getMatchWidth(text, offset)
    ) {
      offset += width;
      if (++count === min) minOffset = offset;
    }
    this.remainingSteps -= count >> 2;
    if (count < min) return FAILED;
    if (offset > minOffset) this.pushStackEntry(next.index, getPreviousOffset(text, offset), minOffset);
    return offset;
  }

  private executeSlowPath(instruction: Instruction, text: string, offset: number): number {
    const { registers } = this;
    if (instruction.opcode === 'anchor') return instruction.isMatch(text, offset) ? offset : FAILED;
    if (instruction.opcode === 'reference') {
      const captured = text.slice(registers[GROUP_START], registers[GROUP_END]);
      this.remainingSteps -= captured.length >> 2;
      return registers[GROUP_END] !== UNSET && text.startsWith(captured, offset) ? offset + captured.length : FAILED;
    }
    // A successful nested match discards its stack entries, so push the undo records for its captures here.
    this.pushStackEntry(~GROUP_START, registers[GROUP_START], 0);
    this.pushStackEntry(~GROUP_END, registers[GROUP_END], 0);
    let from = offset;
    for (let stepCount = 0; stepCount < instruction.min && from >= 0; stepCount++, this.remainingSteps--)
      from = getPreviousOffset(text, from);
    const end = from < 0 ? FAILED : this.match(instruction.alternative, text, from, UNSET);
    if (instruction.opcode === 'atomic') return end;
    return (end === FAILED) === instruction.isNegated ? offset : FAILED;
  }

  private pushStackEntry(target: number, offset: number, minOffset: number): void {
    if (this.stackSize + ENTRY_SIZE > this.backtrackStack.length) {
      if (this.stackSize >= MAX_STACK_SIZE) this.throwBacktrackLimitError();
      this.backtrackStack = ensureCapacity(this.backtrackStack, this.stackSize + ENTRY_SIZE);
    }
    const { backtrackStack, stackSize } = this;
    backtrackStack[stackSize] = target;
    backtrackStack[stackSize + 1] = offset;
    backtrackStack[stackSize + 2] = minOffset;
    this.stackSize += ENTRY_SIZE;
  }

  private throwBacktrackLimitError(): never {
    this.remainingSteps = MAX_STEP_BUDGET;
    this.stackSize = 0;
    throw new UserError(
      'PATTERN_BACKTRACK_LIMIT',
      `The pattern ${truncateText(this.source, 60)} exceeded the backtracking limit on this text. Avoid nested quantifiers such as (\\w+)+.`,
    );
  }
}
