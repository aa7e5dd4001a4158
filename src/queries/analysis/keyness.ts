import {
  computeGroupCounts,
  computeLogLikelihoods,
  computeLogRatio,
  type GroupCounts,
} from '../../core/analysis/keyness.ts';
import type { CountedDocument } from '../../core/corpus/corpus.ts';
import {
  type DocumentFilter,
  type DocumentGroup,
  filterDocuments,
  listDocumentGroups,
} from '../../core/corpus/document-filter.ts';
import { createRange, filterInt32 } from '../../core/util/arrays.ts';
import { sortByScoreDescending } from '../../core/util/radix-sort.ts';
import type { TermId, Vocabulary } from '../../core/vectorization/vocabulary.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';

/** Without `reference`, `target` is compared with all other documents. A document in both belongs to `target`. */
export interface ComparisonGroups {
  target: DocumentGroup;
  reference?: DocumentGroup;
}

/** Which terms to list: all, or only those with a higher relative frequency in one group. */
export type KeynessDirection = 'both' | 'target' | 'reference';

export class KeynessComparison {
  readonly target: GroupCounts;
  readonly reference: GroupCounts;
  /** Term ids in descending order of log-likelihood (G²). */
  readonly rankedIds: Record<KeynessDirection, Int32Array>;
  private readonly g2: Float64Array;
  private readonly vocabulary: Vocabulary;

  constructor(
    vocabulary: Vocabulary,
    ...groups: [target: readonly CountedDocument[], reference: readonly CountedDocument[]]
  ) {
    this.vocabulary = vocabulary;
    const [targetCounts, referenceCounts] = groups.map((documents) => computeGroupCounts(documents, vocabulary));
    this.target = targetCounts;
    this.reference = referenceCounts;
    this.g2 = computeLogLikelihoods(targetCounts, referenceCounts);
    const ids = createRange(0, targetCounts.tokenCount > 0 && referenceCounts.tokenCount > 0 ? vocabulary.size : 0);
    const both = sortByScoreDescending(
      filterInt32(ids, (id) => targetCounts.counts[id] + referenceCounts.counts[id] > 0),
      this.g2,
    );
    const computeFrequencyDifference = (id: TermId) =>
      targetCounts.counts[id] * referenceCounts.tokenCount - referenceCounts.counts[id] * targetCounts.tokenCount;
    this.rankedIds = {
      both,
      target: filterInt32(both, (id) => computeFrequencyDifference(id) > 0),
      reference: filterInt32(both, (id) => computeFrequencyDifference(id) < 0),
    };
  }

  getRows(direction: KeynessDirection, from: number, to: number) {
    const { target, reference } = this;
    return Array.from(this.rankedIds[direction].subarray(from, to), (id) => ({
      term: this.vocabulary.getTerm(id),
      target: target.counts[id],
      reference: reference.counts[id],
      g2: this.g2[id],
      logRatio: computeLogRatio(
        { count: target.counts[id], tokenCount: target.tokenCount },
        { count: reference.counts[id], tokenCount: reference.tokenCount },
      ),
      targetDocumentCount: target.documentFrequency[id],
      referenceDocumentCount: reference.documentFrequency[id],
    }));
  }
}

const toDocumentFilters = ({ target, reference }: ComparisonGroups): [DocumentFilter, DocumentFilter] => [
  { include: target },
  { include: reference, exclude: target },
];

const memoizeKeyness = createWeakMemo<FittedCorpus, KeynessComparison>();

/** Returns rows [`from`, `to`) of the terms ranked by keyness between the two `groups`. */
export async function getKeynessPage(
  corpusIndex: CorpusIndex,
  groups: ComparisonGroups,
  direction: KeynessDirection,
  from: number,
  to: number,
) {
  const fitted = await corpusIndex.getFittedCorpus();
  const [targetFilter, referenceFilter] = toDocumentFilters(groups);
  const keyness = memoizeKeyness(
    fitted,
    [JSON.stringify(groups)],
    () =>
      new KeynessComparison(
        fitted.vocabulary,
        filterDocuments(fitted.documents, targetFilter),
        filterDocuments(fitted.documents, referenceFilter),
      ),
  );
  const summarizeGroup = ({ documentCount, tokenCount, maxCount }: GroupCounts, filter: DocumentFilter) => ({
    documentCount,
    tokenCount,
    maxCount,
    filter,
  });
  return {
    target: summarizeGroup(keyness.target, targetFilter),
    reference: summarizeGroup(keyness.reference, referenceFilter),
    maxG2: keyness.getRows('both', 0, 1)[0]?.g2 ?? 0,
    from,
    totalCount: keyness.rankedIds[direction].length,
    rows: keyness.getRows(direction, from, to),
  };
}

const memoizeGroups = createWeakMemo<FittedCorpus, ReturnType<typeof listDocumentGroups>>();

/** Lists the first `limit` document groups: labels, directories and files. */
export async function listGroups(corpusIndex: CorpusIndex, limit: number) {
  const fitted = await corpusIndex.getFittedCorpus();
  const groups = memoizeGroups(fitted, [], () => listDocumentGroups(fitted.documents));
  return { totalCount: groups.length, groups: groups.slice(0, limit) };
}

export async function getGroupSize(corpusIndex: CorpusIndex, group: DocumentGroup): Promise<number> {
  return filterDocuments((await corpusIndex.getFittedCorpus()).documents, { include: group }).length;
}

/** Returns the comparison target to use until the user selects one. */
export async function getDefaultGroup(corpusIndex: CorpusIndex): Promise<DocumentGroup | undefined> {
  const [firstGroup] = (await listGroups(corpusIndex, 1)).groups;
  return firstGroup && { kind: firstGroup.kind, name: firstGroup.name };
}
