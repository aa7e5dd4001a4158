import { createRange } from '../../core/util/arrays.ts';
import { compareCodePoints } from '../../core/util/unicode.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange } from '../selection.ts';
import { getActiveFittedCorpus } from './frozen-vocabulary.ts';

const memoizeUnknownCounts = createWeakMemo<FittedCorpus, ReturnType<typeof countUnknownTokens>>();
const memoizeUnknownRanking = createWeakMemo<FittedCorpus, Int32Array>();

function countUnknownTokens({ documents, vocabulary, analyzer }: FittedCorpus) {
  const countsByDocument = new Int32Array(documents.length);
  const countsByKey = new Int32Array(analyzer.terms.size);
  let tokenCount = 0;
  for (const [documentIndex, document] of documents.entries()) {
    const { keys, counts, tokenCount: documentTokenCount } = document.counts;
    tokenCount += documentTokenCount;
    for (let index = 0; index < keys.length; index++) {
      if (vocabulary.getId(keys[index]) !== vocabulary.unknownId) continue;
      countsByDocument[documentIndex] += counts[index];
      countsByKey[keys[index]] += counts[index];
    }
  }
  return { countsByDocument, countsByKey, tokenCount };
}

const getUnknownCounts = (fitted: FittedCorpus) => memoizeUnknownCounts(fitted, [], () => countUnknownTokens(fitted));

/** Counts the out-of-vocabulary tokens, and lists their `limit` most frequent terms. */
export function summarizeUnknownTerms(fitted: FittedCorpus, limit: number) {
  const { countsByKey, tokenCount } = getUnknownCounts(fitted);
  const counts = countsByKey.filter((count) => count > 0).sort();
  const minCount = counts[Math.max(0, counts.length - limit)];
  const terms: { term: string; count: number }[] = [];
  countsByKey.forEach((count, key) => {
    if (count >= minCount) terms.push({ term: fitted.analyzer.terms.getText(key), count });
  });
  terms.sort((a, b) => b.count - a.count || compareCodePoints(a.term, b.term));
  const unknownCount = counts.reduce((sum, count) => sum + count, 0);
  return { tokenCount, unknownCount, distinctCount: counts.length, terms: terms.slice(0, limit) };
}

export function getDocumentUnknownRate(fitted: FittedCorpus, documentIndex: number) {
  const { name, counts } = fitted.documents[documentIndex];
  const unknownCount = getUnknownCounts(fitted).countsByDocument[documentIndex];
  return { name, tokenCount: counts.tokenCount, unknownCount, rate: unknownCount / (counts.tokenCount || 1) };
}

/** Returns the document indices in descending order of out-of-vocabulary rate. */
export const rankByUnknownRate = (fitted: FittedCorpus): Int32Array =>
  memoizeUnknownRanking(fitted, [], () => {
    const rates = Float64Array.from(
      fitted.documents,
      (_, documentIndex) => getDocumentUnknownRate(fitted, documentIndex).rate,
    );
    return createRange(0, rates.length).sort((a, b) => rates[b] - rates[a] || a - b);
  });

export async function getUnknownSummary(editor: EditorState, limit: number) {
  return summarizeUnknownTerms(await getActiveFittedCorpus(editor), limit);
}

export async function getUnknownPage(editor: EditorState, from: number, to: number) {
  const fitted = await getActiveFittedCorpus(editor);
  const documentIndices = Array.from(rankByUnknownRate(fitted).subarray(from, to));
  return {
    from,
    totalCount: fitted.documents.length,
    rows: documentIndices.map((documentIndex) => ({
      ...getDocumentUnknownRate(fitted, documentIndex),
      range: getDocumentRange(fitted.documents[documentIndex]),
    })),
  };
}
