import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import type { ErrorCode } from '../../core/util/error-codes.ts';
import { getErrorMessage, UserError } from '../../core/util/errors.ts';
import { formatBytes } from '../../core/util/format.ts';
import { LIMITS } from '../../core/util/limits.ts';

/** The bytes are binary data, or are invalid in the requested encoding. */
class DecodeError extends UserError {
  readonly kind: 'binary' | 'encoding';

  constructor(kind: 'binary' | 'encoding', message: string) {
    super(kind === 'binary' ? 'BINARY_FILE' : 'INVALID_ENCODING', message);
    this.kind = kind;
  }
}

const VS_CODE_ENCODING_ALIASES: Record<string, string> = {
  utf8bom: 'utf-8',
  macroman: 'macintosh',
  shiftjis: 'shift_jis',
  cp950: 'big5',
  big5hkscs: 'big5',
  koi8ru: 'koi8-u',
};

/** Returns the WHATWG name for `label`, or undefined. Accepts VS Code's `files.encoding` names, which omit hyphens. */
export function findEncoding(label: string): string | undefined {
  const hyphenated = label.replace(/^(utf|windows|koi8|euc|iso8859|latin)[-_]?/i, '$1-');
  const encoding =
    normalizeEncoding(label) ??
    normalizeEncoding(hyphenated) ??
    normalizeEncoding(label.replace('-', '')) ??
    (Object.hasOwn(VS_CODE_ENCODING_ALIASES, label) ? VS_CODE_ENCODING_ALIASES[label] : undefined);
  return encoding === 'replacement' ? undefined : encoding;
}

export function resolveEncoding(label: string): string {
  const encoding = findEncoding(label);
  if (!encoding)
    throw new UserError(
      'UNKNOWN_ENCODING',
      `"${label}" is not a known encoding. Use a name such as utf-8, utf-16le or windows-1252.`,
    );
  return encoding;
}

/**
 * Decodes `bytes` in the encoding of their byte-order mark, or else in `fallbackEncoding`. Throws `DecodeError` for
 * binary or invalid input: it never guesses the encoding or inserts replacement characters.
 */
export function decodeText(bytes: Uint8Array, fallbackEncoding: string): string {
  const encoding = getBOMEncoding(bytes) ?? fallbackEncoding;
  if (!encoding.startsWith('utf-16') && bytes.subarray(0, 8192).includes(0)) {
    throw new DecodeError('binary', 'binary, or UTF-16 without a byte-order mark');
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw error instanceof TypeError ? new DecodeError('encoding', `not valid ${encoding}`) : error;
  }
}

/** Returns the system's description of an errno (such as "permission denied"), or else the error's message. */
export function getSystemErrorMessage(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? getErrorMessage(error);
}

/** Returns the code with which to wrap a failed read. A `UserError` keeps its own code. */
export function getReadErrorCode(error: unknown): ErrorCode {
  if (error instanceof UserError) return error.code;
  return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'FILE_NOT_FOUND' : 'READ_FAILED';
}

/** Returns an error message if `byteCount` exceeds the size limit for one file. */
export function validateFileSize(byteCount: number): string | undefined {
  if (byteCount <= LIMITS.maxFileBytes) return undefined;
  return `${formatBytes(byteCount)}, above the limit of ${formatBytes(LIMITS.maxFileBytes)} for one file`;
}

/** Reads and decodes a user-specified file. Throws a `UserError` whose message starts with `path`. */
export function readTextFile(path: string, encoding = 'utf-8'): string {
  try {
    const sizeError = validateFileSize(statSync(path).size);
    if (sizeError) throw new UserError('FILE_TOO_LARGE', sizeError);
    return decodeText(readFileSync(path), encoding);
  } catch (error) {
    throw new UserError(getReadErrorCode(error), `${path}: ${getSystemErrorMessage(error)}`);
  }
}

export function parseJson(text: string, fileName: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError('INVALID_JSON', `${fileName} is not valid JSON: ${getErrorMessage(error)}`);
  }
}

export const readJsonFile = (path: string): unknown => parseJson(readTextFile(path), path);
