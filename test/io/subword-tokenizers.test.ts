import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { findCachedTokenizer, listCachedCheckpoints } from '../../src/io/hub/cache.ts';
import { downloadTokenizer } from '../../src/io/hub/download.ts';
import { storeTokenizer } from '../../src/io/hub/store.ts';
import { loadTokenizer } from '../../src/io/readers/tokenizer-loader.ts';
import { matchError } from '../support/errors.ts';
import { COMMIT, createHubEnvironment, startHub, TINY_BERT, TINY_JSON, TINY_TERMS } from '../support/subword.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

let hub: Awaited<ReturnType<typeof startHub>>;
let home: string;
beforeAll(async () => {
  hub = await startHub();
});
afterAll(() => hub.stop());
beforeEach(() => {
  home = createTempDirectory({});
  for (const [name, value] of Object.entries(createHubEnvironment(hub.address, home))) vi.stubEnv(name, value);
  hub.requests.length = 0;
});

const downloadToCache = async (name: string, options?) => storeTokenizer(name, await downloadTokenizer(name, options));
function writeCacheFile(path: string, content: string) {
  mkdirSync(join(home, 'hub', path, '..'), { recursive: true });
  writeFileSync(join(home, 'hub', path), content);
}

describe('downloads', () => {
  test('loading never downloads; a download reports progress, and is then found in the cache', async () => {
    await expect(loadTokenizer('mock/tiny', home)).rejects.toThrow(
      matchError('TOKENIZER_NOT_FOUND', 'lexiscope download mock/tiny'),
    );
    expect(hub.requests).toEqual([]);
    const onProgress = vi.fn();
    expect(await downloadToCache('mock/tiny', { onProgress })).toBe(
      join(home, 'hub/models--mock--tiny/snapshots', COMMIT, 'tokenizer.json'),
    );
    expect(onProgress).toHaveBeenLastCalledWith(TINY_JSON.length, TINY_JSON.length);
    expect(readFileSync(join(home, 'hub/models--mock--tiny/refs/main'), 'utf8')).toBe(COMMIT);
    expect((await loadTokenizer('mock/tiny', home)).terms).toEqual(TINY_TERMS);
    expect(listCachedCheckpoints()).toEqual(['mock/tiny']);
    expect(hub.requests).toHaveLength(1);
  });

  test('the access token is sent for a gated checkpoint, but not to another origin on redirect', async () => {
    writeFileSync(join(home, 'token'), 'let-me-in\n');
    await downloadToCache('mock/gated');
    await downloadToCache('renamed');
    expect(hub.requests.map(({ name, authorization }) => `${name} ${authorization}`)).toEqual([
      'mock/gated Bearer let-me-in',
      'renamed Bearer let-me-in',
      'mock/large Bearer let-me-in',
      'storage undefined',
    ]);
  });

  test.each([
    ['mock/gated', 'CHECKPOINT_GATED', 'mock/gated'],
    ['mock/nothing', 'CHECKPOINT_NOT_FOUND', 'mock/nothing'],
    ['mock/no-file', 'TOKENIZER_NOT_FOUND', 'tokenizer.json'],
    ['mock/busy', 'DOWNLOAD_FAILED', 'HTTP 503'],
    ['mock/cut-off', 'DOWNLOAD_INTERRUPTED', 'mock/cut-off'],
    ['mock/malformed', 'INVALID_TOKENIZER', 'mock/malformed'],
    ['mock/login-page', 'HUB_UNREACHABLE', 'commit'],
    ['mock/loop', 'HUB_UNREACHABLE', 'redirects'],
    ['../outside', 'INVALID_CHECKPOINT_NAME', '"../outside"'],
  ])('%s fails with %s, and writes no file', async (name, code, detail) => {
    await expect(downloadToCache(name)).rejects.toThrow(matchError(code, detail));
    expect(readdirSync(home)).toEqual([]);
  });

  test('a stalled download ends on its idle timeout, or on abort', async () => {
    await expect(downloadToCache('mock/stalled', { idleTimeoutMs: 200 })).rejects.toThrow(
      matchError('DOWNLOAD_INTERRUPTED', '200 ms'),
    );
    const controller = new AbortController();
    await expect(
      downloadToCache('mock/stalled', { signal: controller.signal, onProgress: () => controller.abort() }),
    ).rejects.toThrow(matchError('DOWNLOAD_CANCELLED'));
    expect(readdirSync(home)).toEqual([]);
  });

  // These files are not in the repository.
  const getRealTokenizerPath = (name: string) => `../shared/tokenizers/${name}/tokenizer.json`;
  test.runIf(existsSync(getRealTokenizerPath('roberta-base'))).each([
    ['bert-base-uncased', 30522, [101, 7592, 2088, 102]],
    ['roberta-base', 50265, [0, 31414, 232, 2]],
  ])('%s downloads and loads by name', async (name, size, expected) => {
    const fileHub = await startHub({ [name]: readFileSync(getRealTokenizerPath(name), 'utf8') });
    vi.stubEnv('HF_ENDPOINT', fileHub.address);
    await downloadToCache(name).finally(fileHub.stop);
    const { terms, prefixTokenIds, suffixTokenIds, encode } = await loadTokenizer(name, home);
    expect(terms).toHaveLength(size);
    expect([...prefixTokenIds, ...(await encode('Hello world')).ids, ...suffixTokenIds]).toEqual(expected);
  });

  test('a download fails if HF_HUB_OFFLINE is set or the Hub is unreachable', async () => {
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expect(downloadToCache('mock/tiny')).rejects.toThrow(matchError('HUB_OFFLINE', 'HF_HUB_OFFLINE'));
    expect(hub.requests).toEqual([]);
    const stoppedHub = await startHub();
    await stoppedHub.stop();
    vi.stubEnv('HF_HUB_OFFLINE', '');
    vi.stubEnv('HF_ENDPOINT', stoppedHub.address);
    await expect(downloadToCache('mock/tiny')).rejects.toThrow(
      matchError('HUB_UNREACHABLE', new URL(stoppedHub.address).host),
    );
  });

  test('a download does not change an existing refs/main', async () => {
    writeCacheFile('models--mock--tiny/refs/main', 'older');
    const file = await downloadToCache('mock/tiny');
    expect(readFileSync(join(home, 'hub/models--mock--tiny/refs/main'), 'utf8')).toBe('older');
    expect(findCachedTokenizer('mock/tiny')).toBe(file);
  });
});

test('the cache returns the file of refs/main, with or without the owner in the name', () => {
  for (const commit of ['b', 'a', 'c'])
    writeCacheFile(`models--FacebookAI--roberta-base/snapshots/${commit}/tokenizer.json`, '');
  writeCacheFile('models--FacebookAI--roberta-base/refs/main', 'a');
  writeCacheFile('models--only--weights/snapshots/a/config.json', '');
  expect(findCachedTokenizer('roberta-base')).toMatch(/snapshots.a.tokenizer.json$/);
  expect(listCachedCheckpoints()).toEqual(['FacebookAI/roberta-base']);
});

describe('files', () => {
  const loadContent = (content: string | Buffer) =>
    loadTokenizer('mine', createTempDirectory({ 'mine/tokenizer.json': content }));
  const serializeWithOverrides = (overrides: object) => JSON.stringify({ ...TINY_BERT, ...overrides });

  test('a byte-order mark, CRLF and UTF-16 change nothing', async () => {
    const saved = `\ufeff${JSON.stringify(TINY_BERT, null, 2).replaceAll('\n', '\r\n')}`;
    for (const content of [saved, Buffer.from(saved, 'utf16le')])
      expect((await loadContent(content)).terms).toEqual(TINY_TERMS);
  });

  test('a file that has changed is read again', async () => {
    const directory = createTempDirectory({ 'a.json': TINY_JSON });
    expect((await loadTokenizer('a.json', directory)).prefixTokenIds).toEqual([2]);
    writeFileSync(join(directory, 'a.json'), serializeWithOverrides({ post_processor: null }));
    expect((await loadTokenizer('a.json', directory)).prefixTokenIds).toEqual([]);
  });

  test.each([
    ['empty', '', /JSON/],
    ['cut off', TINY_JSON.slice(0, 200), /JSON/],
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n', /git lfs pull/],
    ['another kind of JSON', '{"do_lower_case": true}', /it has no "model"/],
    ['an unknown pre-tokenizer type', serializeWithOverrides({ pre_tokenizer: { type: 'Nothing' } }), /variant/],
    [
      'a huge id',
      serializeWithOverrides({ model: { ...TINY_BERT.model, vocab: { '[UNK]': 4e9 } } }),
      /above the limit/,
    ],
    // The native library aborts its process on these two.
    [
      'a broken character map',
      serializeWithOverrides({ normalizer: { type: 'Precompiled', precompiled_charsmap: null } }),
      /Precompiled/,
    ],
    [
      'a template with an undefined token',
      serializeWithOverrides({
        post_processor: {
          type: 'TemplateProcessing',
          single: [{ SpecialToken: { id: 'X', type_id: 0 } }],
          pair: [],
          special_tokens: {},
        },
      }),
      /no entry found for key/,
    ],
  ])('an invalid tokenizer.json (%s) is rejected with its name', async (_, content, detailPattern) => {
    const error = await loadContent(content).catch((reason) => reason);
    expect(error).toEqual(matchError('INVALID_TOKENIZER', 'mine'));
    expect(error.message).toMatch(detailPattern);
  });
});
