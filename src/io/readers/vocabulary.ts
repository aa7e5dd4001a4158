import type { FixedVocabulary } from '../../core/tokenization/fixed-vocabulary.ts';
import { parseVocabulary } from '../../core/vectorization/vocabulary-format.ts';
import { readTextFile } from './text.ts';

export const loadVocabulary = (path: string): FixedVocabulary => parseVocabulary(readTextFile(path), path);
