import { resolve } from 'node:path';
import type { Platform } from '../core/tokenization/platform.ts';

/** `getBaseDirectory` returns the directory against which a recipe's relative paths are resolved. */
export function createNodePlatform(getBaseDirectory: () => string = process.cwd): Platform {
  return {
    loadSubwordTokenizer: async (name) =>
      (await import('./readers/tokenizer-loader.ts')).loadTokenizer(name, getBaseDirectory()),
    loadVocabulary: async (file) =>
      (await import('./readers/vocabulary.ts')).loadVocabulary(resolve(getBaseDirectory(), file)),
  };
}
