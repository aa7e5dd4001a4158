import { UserError } from '../util/errors.ts';
import type { FixedVocabulary } from './fixed-vocabulary.ts';
import type { SubwordTokenizer } from './subword/tokenizer.ts';

/** Loads the external resources that a recipe references. It is injected because the core performs no I/O. */
export interface Platform {
  loadSubwordTokenizer(name: string): Promise<SubwordTokenizer>;
  loadVocabulary(filePath: string): Promise<FixedVocabulary>;
}

const rejectLoad = (name: string) =>
  Promise.reject(new UserError('FILE_SYSTEM_UNAVAILABLE', `${name} cannot be loaded without a file system.`));

/** The default `Platform`, for environments without a file system. Every load rejects. */
export const NULL_PLATFORM: Platform = {
  loadSubwordTokenizer: rejectLoad,
  loadVocabulary: rejectLoad,
};
