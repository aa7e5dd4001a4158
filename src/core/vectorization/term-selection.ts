import type { Corpus } from '../corpus/corpus.ts';
import type { Recipe, Threshold } from '../recipe/schema.ts';
import type { FixedVocabulary } from '../tokenization/fixed-vocabulary.ts';
import { NO_KEY, type StringTable } from '../tokenization/string-table.ts';
import { filterInt32 } from '../util/arrays.ts';
import { toSortedByRank } from '../util/radix-sort.ts';
import { UNKNOWN_TERM } from './fixed-terms.ts';

/** How many of a corpus's terms `minDf`, `maxDf` and `maxTerms` removed. */
export interface PruningSummary {
  candidateCount: number;
  /** The thresholds as document counts, which can be fractional. */
  minDf: number;
  maxDf: number;
  belowMinDfCount: number;
  aboveMaxDfCount: number;
  beyondMaxTermsCount: number;
  /** The frequency of the last term within `maxTerms`, and whether the first term beyond it has the same frequency. */
  cutoff?: { frequency: number; isTied: boolean };
}

const toDocumentCount = (threshold: Threshold, documentCount: number) =>
  'count' in threshold ? threshold.count : threshold.proportion * documentCount;

/** Returns the frequencies by which `maxTerms` ranks terms. As in scikit-learn, a binary TF uses document frequency. */
export const getRankingFrequencies = (corpus: Corpus, recipe: Recipe): Int32Array =>
  recipe.tf === 'binary' ? corpus.documentFrequency : corpus.totalCount;

const fixedKeyCache = new WeakMap<StringTable, Int32Array>();

function internFixedTerms(fixed: FixedVocabulary, terms: StringTable): Int32Array {
  const keys = fixedKeyCache.get(terms) ?? Int32Array.from(fixed.terms, (term) => terms.intern(term));
  fixedKeyCache.set(terms, keys);
  return keys;
}

/** Returns the keys of the terms that `recipe` keeps, in id order. */
export function selectTerms(corpus: Corpus, recipe: Recipe): { keys: Int32Array; pruning: PruningSummary } {
  const { documentFrequency, documentCount, termCount } = corpus;
  const minDf = toDocumentCount(recipe.minDf, documentCount);
  const maxDf = toDocumentCount(recipe.maxDf, documentCount);
  const pruning: PruningSummary = {
    candidateCount: termCount,
    minDf,
    maxDf,
    belowMinDfCount: 0,
    aboveMaxDfCount: 0,
    beyondMaxTermsCount: 0,
  };

  const { fixedVocabulary, terms } = corpus.analyzer;
  if (fixedVocabulary) return { keys: internFixedTerms(fixedVocabulary, terms), pruning };

  // Keras treats a literal "[UNK]" in the text as an unknown token.
  const reservedKey = recipe.order === 'keras' && recipe.unknown ? terms.findKey(UNKNOWN_TERM) : NO_KEY;
  let keys = filterInt32(corpus.analyzer.termOrder.getSortedKeys(), (key) => {
    const df = key < documentFrequency.length ? documentFrequency[key] : 0;
    if (df === 0 || key === reservedKey) return false;
    if (df < minDf) pruning.belowMinDfCount++;
    else if (df > maxDf) pruning.aboveMaxDfCount++;
    return df >= minDf && df <= maxDf;
  });
  // The sorts below are stable, so this code point order breaks their ties. Keras breaks ties in reverse order.
  if (recipe.order === 'keras') keys.reverse();

  if (recipe.maxTerms !== null && keys.length > recipe.maxTerms) {
    const frequencies = getRankingFrequencies(corpus, recipe);
    const rankedKeys = toSortedByRank(keys, (key) => frequencies[key], true);
    const frequency = frequencies[rankedKeys[recipe.maxTerms - 1]];
    pruning.cutoff = { frequency, isTied: frequencies[rankedKeys[recipe.maxTerms]] === frequency };
    pruning.beyondMaxTermsCount = keys.length - recipe.maxTerms;
    const isKept = new Uint8Array(frequencies.length);
    for (const key of rankedKeys.subarray(0, recipe.maxTerms)) isKept[key] = 1;
    keys = filterInt32(keys, (key) => isKept[key] === 1);
  }
  return { keys: orderTermKeys(keys, corpus, recipe.order), pruning };
}

function orderTermKeys(keys: Int32Array, corpus: Corpus, order: Recipe['order']): Int32Array {
  if (order === 'code-point') return keys;
  if (order === 'frequency' || order === 'keras') return toSortedByRank(keys, (key) => corpus.totalCount[key], true);
  // gensim adds all of a document's new terms at once, so they share a rank.
  const firstOccurrenceRank = new Int32Array(corpus.totalCount.length);
  let rank = 1;
  for (const { counts } of corpus.documents) {
    for (let index = 0; index < counts.keys.length; index++) {
      if (firstOccurrenceRank[counts.keys[index]] === 0)
        firstOccurrenceRank[counts.keys[index]] = order === 'gensim' ? rank : rank++;
    }
    rank++;
  }
  return toSortedByRank(keys, (key) => firstOccurrenceRank[key]);
}
