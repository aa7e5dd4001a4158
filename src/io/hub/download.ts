// The only module that uses the network. It runs only on an explicit user request; no setting or recipe triggers it.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isCheckpointName } from '../../core/recipe/subword-names.ts';
import { getErrorMessage, UserError } from '../../core/util/errors.ts';
import { formatBytes } from '../../core/util/format.ts';
import { SUBWORD_LIMITS } from '../../core/util/limits.ts';
import { expandHomeDirectory, getHubHomeDirectory } from './cache.ts';

export interface TokenizerDownload {
  commit: string;
  bytes: Uint8Array;
}

interface DownloadOptions {
  signal?: AbortSignal;
  onProgress?(receivedByteCount: number, totalByteCount: number | undefined): void;
  /** The maximum time without receiving data, in milliseconds. */
  idleTimeoutMs?: number;
}

const MAX_REDIRECT_COUNT = 5;

/** Returns the hub's base URL. `HF_ENDPOINT` selects a mirror, as in Hugging Face's own tools. */
export function getHubUrl(): URL {
  const endpoint = process.env.HF_ENDPOINT || 'https://huggingface.co';
  if (!URL.canParse(endpoint) || !/^https?:/i.test(endpoint))
    throw new UserError(
      'INVALID_HUB_ENDPOINT',
      'HF_ENDPOINT is not an http or https URL. Set it to a URL such as https://huggingface.co, or unset it.',
    );
  return new URL(endpoint.replace(/\/*$/, '/'));
}

function readAccessToken(): string | undefined {
  const { HF_TOKEN, HF_TOKEN_PATH } = process.env;
  const tokenPath = expandHomeDirectory(HF_TOKEN_PATH || join(getHubHomeDirectory(), 'token'));
  const token = (HF_TOKEN || (existsSync(tokenPath) ? readFileSync(tokenPath, 'utf8') : '')).trim();
  // `fetch` would include an invalid header value, and therefore the token, in its error message.
  return /^[!-~]+$/.test(token) ? token : undefined;
}

/** Downloads a checkpoint's tokenizer.json into memory, so that a failure leaves no partial file. */
export async function downloadTokenizer(
  name: string,
  { signal, onProgress, idleTimeoutMs = 30_000 }: DownloadOptions = {},
): Promise<TokenizerDownload> {
  if (!isCheckpointName(name))
    throw new UserError(
      'INVALID_CHECKPOINT_NAME',
      `"${name}" is not a valid checkpoint name. Use NAME or OWNER/NAME, such as FacebookAI/roberta-base.`,
    );
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? ''))
    throw new UserError(
      'HUB_OFFLINE',
      `${name} cannot be downloaded, because HF_HUB_OFFLINE is set. Unset it to allow downloads.`,
    );
  const hubUrl = getHubUrl();
  const controller = new AbortController();
  const idleTimer = setTimeout(
    () => controller.abort(new Error(`timeout: no data for ${idleTimeoutMs} ms`)),
    idleTimeoutMs,
  );
  signal?.addEventListener('abort', () => controller.abort());
  let hasResponse = false;
  try {
    const { response, commit } = await requestTokenizerFile(hubUrl, name, controller.signal);
    hasResponse = true;
    // In a compressed response, `content-length` is the compressed size.
    const totalByteCount = response.headers.has('content-encoding')
      ? undefined
      : Number(response.headers.get('content-length')) || undefined;
    const chunks: Uint8Array[] = [];
    let receivedByteCount = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      idleTimer.refresh();
      chunks.push(chunk);
      receivedByteCount += chunk.length;
      if (Math.max(receivedByteCount, totalByteCount ?? 0) > SUBWORD_LIMITS.maxFileBytes)
        throw new UserError(
          'FILE_TOO_LARGE',
          `The tokenizer.json of ${name} is above the limit of ${formatBytes(SUBWORD_LIMITS.maxFileBytes)}. Use another checkpoint.`,
        );
      onProgress?.(receivedByteCount, totalByteCount);
    }
    return { commit, bytes: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (signal?.aborted)
      throw new UserError('DOWNLOAD_CANCELLED', `The download of ${name} was cancelled. Nothing was saved.`);
    const { cause } = error as { cause?: NodeJS.ErrnoException };
    const reason = cause?.message || cause?.code || getErrorMessage(error);
    throw new UserError(
      hasResponse ? 'DOWNLOAD_INTERRUPTED' : 'HUB_UNREACHABLE',
      hasResponse
        ? `The download of ${name} was interrupted (${reason}). Nothing was saved. Try again.`
        : `Cannot reach ${hubUrl.host} (${reason}). Check the connection, or use a local tokenizer.json.`,
    );
  } finally {
    clearTimeout(idleTimer);
    controller.abort();
  }
}

/**
 * Follows redirects manually, because `x-repo-commit` is set on an intermediate response, and the access token must be
 * sent only to the hub's origin.
 */
async function requestTokenizerFile(hubUrl: URL, name: string, signal: AbortSignal) {
  const token = readAccessToken();
  let url = new URL(`${name}/resolve/main/tokenizer.json`, hubUrl);
  let commit = '';
  for (let redirectCount = 0; redirectCount <= MAX_REDIRECT_COUNT; redirectCount++) {
    const headers = token && url.origin === hubUrl.origin ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    commit ||= response.headers.get('x-repo-commit') ?? '';
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (location) {
      url = new URL(location, url);
      if (hubUrl.protocol === 'https:' && url.protocol !== 'https:')
        throw new Error('redirected from https to an unencrypted URL');
    } else if (!response.ok) throw createHttpError(response, name, hubUrl.host);
    else if (/^[\da-f]{40}$/.test(commit)) return { response, commit };
    else throw new Error('the response has no valid x-repo-commit header; a proxy or a login page may have sent it');
  }
  throw new Error(`too many redirects; the limit is ${MAX_REDIRECT_COUNT}`);
}

function createHttpError({ status, headers }: Response, name: string, host: string): UserError {
  const hubErrorCode = headers.get('x-error-code');
  if (hubErrorCode === 'GatedRepo')
    return new UserError(
      'CHECKPOINT_GATED',
      `${name} is gated. Accept its terms on ${host}, then log in with "hf auth login" or set HF_TOKEN.`,
    );
  if (hubErrorCode === 'EntryNotFound')
    return new UserError(
      'TOKENIZER_NOT_FOUND',
      `${name} has no tokenizer.json. Create one in Python: AutoTokenizer.from_pretrained("${name}").save_pretrained(directory).`,
    );
  // The hub also returns 401 for a nonexistent repository, to avoid revealing private names.
  if (hubErrorCode === 'RepoNotFound' || status === 401 || status === 404)
    return new UserError(
      'CHECKPOINT_NOT_FOUND',
      `${host} has no checkpoint ${name}, or it is private. Check the spelling, or set a valid HF_TOKEN.`,
    );
  return new UserError('DOWNLOAD_FAILED', `${host} returned HTTP ${status} for ${name}. Try again later.`);
}
