import { expect } from 'vitest';
import { UserError } from '../../src/core/util/errors.ts';

/** Matches an error by its `code`. `detail` is the parameter or value that its message must name. */
export const matchError = (code: string, detail = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(detail) });

/**
 * Asserts that a CLI run failed with one line on stderr that names `detail` and ends in `code`. The option parser's
 * errors have no code.
 */
export function expectCliError({ status, stdout, stderr }, code: string | undefined, detail: string) {
  expect({ status, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    status: 1,
    stdout: '',
    lines: [expect.stringContaining(detail)],
  });
  expect(/ \[([A-Z_]+)\]\n$/.exec(stderr)?.[1]).toBe(code);
}

/** Returns the result of `parse`, or `undefined` if it throws an `errorClass`. Rethrows any other error. */
export function tryParse<Result>(parse: () => Result, errorClass = UserError): Result | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof errorClass) return undefined;
    throw error;
  }
}
