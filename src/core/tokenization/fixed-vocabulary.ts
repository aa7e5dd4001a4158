import type { Recipe } from '../recipe/schema.ts';
import type { Platform } from './platform.ts';

/** The corpus statistics from which the IDF is computed. */
export interface IdfStatistics {
  documentCount: number;
  /** Indexed by term id. */
  documentFrequency: Int32Array;
}

/** A vocabulary that is supplied by the user rather than fitted on the corpus. */
export interface FixedVocabulary {
  /** Distinct terms in id order. Their ids follow those of the recipe's padding and unknown tokens. */
  terms: readonly string[];
  /**
   * Whether `terms` includes the special tokens, as a file does. If so, adding an unknown token must not shift any id.
   */
  includesSpecialTokens?: boolean;
  /** The statistics of the corpus that the vocabulary was frozen from, indexed like `terms`. */
  statistics?: IdfStatistics;
  /** The recipe that the vocabulary was frozen with. */
  recipe?: Recipe;
}

export async function loadFixedVocabulary(
  { vocabulary }: Recipe,
  platform: Platform,
): Promise<FixedVocabulary | undefined> {
  if (vocabulary === null) return undefined;
  return Array.isArray(vocabulary) ? { terms: vocabulary } : platform.loadVocabulary(vocabulary.file);
}
