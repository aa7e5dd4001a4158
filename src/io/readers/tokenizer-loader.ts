import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isCheckpointName, isEncodingName, OPENAI_ENCODINGS } from '../../core/recipe/subword-names.ts';
import type { SubwordTokenizer } from '../../core/tokenization/subword/tokenizer.ts';
import { UserError } from '../../core/util/errors.ts';
import { formatBytes } from '../../core/util/format.ts';
import { SUBWORD_LIMITS } from '../../core/util/limits.ts';
import { expandHomeDirectory, findCachedTokenizer } from '../hub/cache.ts';
import { readTextFile } from './text.ts';

/** LRU cache, most recently used last. The key is an encoding name, or a file's path, size and modification time. */
const tokenizerCache = new Map<string, Promise<SubwordTokenizer>>();

function getOrLoadTokenizer(key: string, createTokenizer: () => Promise<SubwordTokenizer>): Promise<SubwordTokenizer> {
  const tokenizer = tokenizerCache.get(key) ?? createTokenizer();
  tokenizerCache.delete(key);
  tokenizerCache.set(key, tokenizer);
  if (tokenizerCache.size > SUBWORD_LIMITS.maxComparedTokenizerCount + 1)
    tokenizerCache.delete([...tokenizerCache.keys()][0]);
  tokenizer.catch(() => tokenizerCache.delete(key));
  return tokenizer;
}

/** Resolves `name` as a file, as a directory that contains tokenizer.json, or else as a cached checkpoint. */
export function findTokenizerFile(name: string, baseDirectory: string): string | undefined {
  const path = resolve(baseDirectory, expandHomeDirectory(name));
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, 'tokenizer.json') : path;
  return existsSync(file) && statSync(file).isFile() ? file : findCachedTokenizer(name);
}

/** Loads a built-in or local tokenizer. It never downloads, because a recipe can come from an untrusted workspace. */
export async function loadTokenizer(name: string, baseDirectory: string): Promise<SubwordTokenizer> {
  if (isEncodingName(name))
    return getOrLoadTokenizer(name, async () =>
      (await import('../../core/tokenization/subword/openai-encodings.ts')).loadOpenAiEncoding(name),
    );
  const file = findTokenizerFile(name, baseDirectory);
  if (!file) {
    throw new UserError(
      'TOKENIZER_NOT_FOUND',
      isCheckpointName(name)
        ? `The tokenizer ${name} is not on this machine. To download it, run "lexiscope download ${name}" or "Lexiscope: Choose Model Tokenizer". The built-in tokenizers are ${Object.keys(OPENAI_ENCODINGS).join(', ')}.`
        : `There is no tokenizer file at ${resolve(baseDirectory, expandHomeDirectory(name))}. Use the path of a tokenizer.json, or of its directory.`,
    );
  }
  const { size, mtimeMs } = statSync(file);
  if (size > SUBWORD_LIMITS.maxFileBytes)
    throw new UserError(
      'FILE_TOO_LARGE',
      `${name} is ${formatBytes(size)}, above the limit of ${formatBytes(SUBWORD_LIMITS.maxFileBytes)} for a tokenizer.json.`,
    );
  return getOrLoadTokenizer(`${file}\n${size}\n${mtimeMs}`, async () =>
    (await import('./tokenizer-json.ts')).parseTokenizerJson(readTextFile(file), name),
  );
}
