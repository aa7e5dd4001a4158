import { UserError } from '../util/errors.ts';
import { truncateText } from '../util/format.ts';
import { LIMITS } from '../util/limits.ts';
import type { PythonValue, VectorizerCall } from './call-parser.ts';

/**
 * Converts an argument's value to a recipe value, or throws a `UserError`. The caller prefixes the error message with
 * the argument's name.
 */
export type ArgumentParser<Result> = (value: PythonValue) => Result;

export interface UnsupportedArgument {
  name: string;
  /** The text that follows `name` in the error message, such as "must be True or False". */
  reason: string;
}

/** Consumes the arguments of a call by name, so that `finish` can report those that were never read as unsupported. */
export class CallArgumentReader {
  /** Notices about arguments that are recognized but have no effect on the result. */
  readonly notes: string[] = [];
  private readonly unsupportedArguments: UnsupportedArgument[] = [];
  private readonly unreadArguments = new Map<string, PythonValue>();
  private readonly call: VectorizerCall;

  constructor(call: VectorizerCall, positionalNames: readonly string[] = []) {
    this.call = call;
    for (const [index, { name: keyword, value }] of call.arguments.entries()) {
      const name = keyword ?? positionalNames[index];
      if (!name) this.reject(`argument ${index + 1}`, `is positional, but ${call.name} requires a keyword`);
      else if (this.unreadArguments.has(name)) this.reject(name, 'is given twice');
      else this.unreadArguments.set(name, value);
    }
  }

  /** Converts the argument `name` with `parseValue`. Returns `fallback` if it is absent or unsupported. */
  read<Result>(name: string, parseValue: ArgumentParser<Result>, fallback: Result): Result {
    const value = this.unreadArguments.get(name);
    if (!value) return fallback;
    this.unreadArguments.delete(name);
    try {
      return parseValue(value);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.reject(name, error.message);
      return fallback;
    }
  }

  /** Consumes arguments that have no effect, and adds a notice with `reason` for each one that is not `None`. */
  skip(names: string[], reason: string): void {
    for (const name of names) {
      if (this.unreadArguments.has(name) && this.unreadArguments.get(name)?.type !== 'None')
        this.notes.push(`${name} ${reason}.`);
      this.unreadArguments.delete(name);
    }
  }

  reject(name: string, reason: string): void {
    this.unsupportedArguments.push({ name: truncateText(name, 40), reason });
  }

  /** Rejects every argument that was neither read nor skipped, and returns all rejected arguments. */
  finish(): UnsupportedArgument[] {
    for (const name of this.unreadArguments.keys()) {
      this.reject(name, name.startsWith('*') ? NOT_A_LITERAL_REASON : `is not an argument of ${this.call.name}`);
    }
    return this.unsupportedArguments;
  }
}

const NOT_A_LITERAL_REASON = 'cannot be evaluated without running the code';

/** Formats `value` in Python syntax, for an error message. */
function formatPythonValue(value: PythonValue): string {
  switch (value.type) {
    case 'None':
      return 'None';
    case 'bool':
      return value.value ? 'True' : 'False';
    case 'int':
      return String(value.value);
    case 'float':
      return Number.isInteger(value.value) ? value.value.toFixed(1) : String(value.value);
    case 'str':
      return JSON.stringify(value.value);
    case 'dict':
      return `{${value.entries.map((entry) => entry.map(formatPythonValue).join(': ')).join(', ')}}`;
    case 'code':
      return value.text;
    default: {
      const items = value.items.map(formatPythonValue).join(', ');
      if (value.type === 'tuple') return `(${items}${value.items.length === 1 ? ',' : ''})`;
      return value.type === 'list' ? `[${items}]` : `{${items}}`;
    }
  }
}

/** Throws the error for a `value` that does not match `description`, or that is not a literal. */
export function throwInvalidValue(description: string, value: PythonValue): never {
  if (value.type !== 'code')
    throw new UserError(
      'INVALID_CALL_ARGUMENT',
      `must be ${description} (received ${truncateText(formatPythonValue(value), 40)})`,
    );
  throw new UserError(
    'NON_LITERAL_ARGUMENT',
    `uses ${value.kind}, ${truncateText(value.text.replace(/\s+/g, ' '), 40)}, which ${NOT_A_LITERAL_REASON}`,
  );
}

export const parseBoolean: ArgumentParser<boolean> = (value) =>
  value.type === 'bool' ? value.value : throwInvalidValue('True or False', value);

export const parseString: ArgumentParser<string> = (value) =>
  value.type === 'str' ? value.value : throwInvalidValue('a string', value);

export const parseNone: ArgumentParser<null> = (value) =>
  value.type === 'None' ? null : throwInvalidValue('None', value);

export const allowNone =
  <Result>(parseValue: ArgumentParser<Result>): ArgumentParser<Result | null> =>
  (value) =>
    value.type === 'None' ? null : parseValue(value);

export const createIntegerParser =
  (min: number, max = Number.MAX_SAFE_INTEGER): ArgumentParser<number> =>
  (value) =>
    value.type === 'int' && value.value >= min && value.value <= max
      ? value.value
      : throwInvalidValue(
          `an integer ${max < Number.MAX_SAFE_INTEGER ? `from ${min} to ${max}` : `of at least ${min}`}`,
          value,
        );

export const parseNgramSize = createIntegerParser(1, LIMITS.maxNgramSize);

/** Creates a parser that accepts a string key of `table` and returns that key's value. */
export const createEnumParser =
  <const Result>(table: Record<string, Result>): ArgumentParser<Result> =>
  (value) =>
    value.type === 'str' && Object.hasOwn(table, value.value)
      ? table[value.value]
      : throwInvalidValue(`one of "${Object.keys(table).join('", "')}"`, value);

export const parseStringList: ArgumentParser<string[]> = (value) =>
  'items' in value
    ? value.items.map((item) => (item.type === 'str' ? item.value : throwInvalidValue('a list of strings', item)))
    : throwInvalidValue('a list of strings', value);
