// Loads the native addon of huggingface/tokenizers.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Tokenizer } from 'tokenizers';
import { UserError } from '../../core/util/errors.ts';

const requireAddon = createRequire(import.meta.url);

function findAddonPath(): string {
  const { platform, arch } = process;
  const isMusl =
    platform === 'linux' && existsSync(`/lib/ld-musl-${arch === 'x64' ? 'x86_64' : 'aarch64'}.so.1`) && !usesGlibc();
  const abiSuffix = platform === 'win32' ? '-msvc' : platform === 'linux' ? (isMusl ? '-musl' : '-gnu') : '';
  const fileName = `tokenizers.${platform}-${arch}${abiSuffix}.node`;
  const bundledPath = fileURLToPath(new URL(`../native/${fileName}`, import.meta.url));
  try {
    // There is no bundled binary when running from source, as the tests do.
    return existsSync(bundledPath) ? bundledPath : requireAddon.resolve(`tokenizers/${fileName}`);
  } catch {
    throw new UserError(
      'UNSUPPORTED_PLATFORM',
      `This build of Lexiscope has no native tokenizer for ${platform}-${arch}, so it cannot read a tokenizer.json. Install the build for that platform.`,
    );
  }
}

const usesGlibc = () => 'glibcVersionRuntime' in (process.report.getReport() as { header: object }).header;

/** A script that loads a tokenizer from stdin, then encodes and decodes a sample text. */
const VALIDATION_SCRIPT = `
(async () => {
  const chunks = [];
  for await (const chunk of process.stdin) chunks.push(chunk);
  const tokenizer = require(process.argv[1]).Tokenizer.fromString(Buffer.concat(chunks).toString());
  tokenizer.disableTruncation();
  tokenizer.disablePadding();
  const encoding = await tokenizer.encode('A  trial, 12 \\u00e9\\u4e2d\\u{1f331}\\n').catch(() => tokenizer.encode(''));
  await tokenizer.decode(encoding.getIds(), false);
})().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});`;

/** Validates `json` in a child process before loading it, because some malformed files make the addon abort. */
export async function createNativeTokenizer(json: string): Promise<Tokenizer> {
  const addonPath = findAddonPath();
  await new Promise<void>((resolve, reject) => {
    const options = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', RUST_BACKTRACE: '0' }, timeout: 60_000 };
    const child = execFile(process.execPath, ['-e', VALIDATION_SCRIPT, addonPath], options, (error, _, stderr) => {
      const cause = /panicked at .*\n(.*)/.exec(stderr)?.[1] ?? stderr.trim().split('\n')[0];
      if (error) reject(new Error(cause || 'the tokenizers library exited while loading it'));
      else resolve();
    });
    // Ignore EPIPE: the `execFile` callback reports a child that exits before reading all of stdin.
    child.stdin?.on('error', () => {}).end(json);
  });
  const tokenizer = (requireAddon(addonPath) as { Tokenizer: typeof Tokenizer }).Tokenizer.fromString(json);
  // The file's own settings would otherwise truncate or pad the encoding silently.
  tokenizer.disableTruncation();
  tokenizer.disablePadding();
  return tokenizer;
}
