import { formatCount, formatPlural } from '../util/format.ts';
import { toSortedByRank } from '../util/radix-sort.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import { NO_ID, type TermId, UNKNOWN_TERM, type Vocabulary } from '../vectorization/vocabulary.ts';

export interface TermGroup {
  termCount: number;
  topTerms: { term: string; count: number }[];
}

export interface VocabularyChange {
  gained: TermGroup;
  lost: TermGroup;
  /** The numbers of terms in both vocabularies whose id changed, and whose id did not. */
  movedCount: number;
  unmovedCount: number;
}

export async function compareVocabularies(
  before: Vocabulary,
  after: Vocabulary,
  topCount: number,
  yieldIfDue: YieldPoint,
): Promise<VocabularyChange> {
  const gained: TermId[] = [];
  const isRetained = new Uint8Array(before.size);
  let movedCount = 0;
  for (let id = 0; id < after.size; id++) {
    const term = after.getTerm(id);
    const oldId = before.getIdByTerm(term);
    if (oldId === NO_ID || (oldId === before.unknownId && term !== UNKNOWN_TERM)) gained.push(id);
    else {
      isRetained[oldId] = 1;
      if (oldId !== id) movedCount++;
    }
    if (id % 4096 === 0) await yieldIfDue();
  }
  const lost: TermId[] = [];
  for (let id = 0; id < before.size; id++) if (!isRetained[id]) lost.push(id);

  const createTermGroup = (ids: TermId[], vocabulary: Vocabulary): TermGroup => {
    const { totalCount } = vocabulary;
    const topIds = toSortedByRank(Int32Array.from(ids), (id) => totalCount[id], true).subarray(0, topCount);
    return {
      termCount: ids.length,
      topTerms: Array.from(topIds, (id) => ({ term: vocabulary.getTerm(id), count: totalCount[id] })),
    };
  };
  return {
    gained: createTermGroup(gained, after),
    lost: createTermGroup(lost, before),
    movedCount,
    unmovedCount: after.size - gained.length - movedCount,
  };
}

export function describeVocabularyChange({ gained, lost, movedCount }: VocabularyChange): string {
  if (gained.termCount + lost.termCount + movedCount === 0) return 'Same terms, same indices';
  return `${formatPlural(gained.termCount, 'term')} gained · ${formatCount(lost.termCount)} lost · ${formatPlural(movedCount, 'index', 'indices')} moved`;
}
