import type { ErrorCode } from './error-codes.ts';
/**
 * An error caused by the user's input or environment. The message names the parameter as the user knows it, the value
 * received and the remedy. `code` is stable across releases, so tests and scripts match it instead of the message.
 */
export class UserError extends Error {
  override name = 'UserError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const OUT_OF_MEMORY_MESSAGE = 'Lexiscope ran out of memory. Use a smaller corpus or shorter n-grams.';

/** Returns the message of any thrown value. A failed allocation gets `OUT_OF_MEMORY_MESSAGE`. */
export function getErrorMessage(error: unknown): string {
  if (error instanceof RangeError && /allocation failed/i.test(error.message)) return OUT_OF_MEMORY_MESSAGE;
  return error instanceof Error ? error.message : String(error);
}

/** Resolves to `undefined` if `promise` rejects. For failures that are reported elsewhere, such as a worker crash. */
export const ignoreRejection = <Result>(promise: Promise<Result>): Promise<Result | undefined> =>
  promise.catch(() => undefined);
