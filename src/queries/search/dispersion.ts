import {
  createGroupPredicate,
  type DocumentFilter,
  type DocumentGroup,
  formatGroupName,
} from '../../core/corpus/document-filter.ts';
import type { Concordance } from '../../core/search/concordance.ts';
import { createRange, filterInt32 } from '../../core/util/arrays.ts';
import { toSortedByRank } from '../../core/util/radix-sort.ts';
import type { CorpusIndex } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';
import { getDocumentRange, type SourceRange, toSourceRange } from '../selection.ts';
import { getConcordance, type SearchQuery } from './search-query.ts';

export interface DispersionRow {
  name: string;
  count: number;
  tokenCount: number;
  /** A group row has `filter`; a document row has `range`. */
  filter?: DocumentFilter;
  range?: SourceRange;
}

const memoizeDispersion = createWeakMemo<Concordance, { groups: DispersionRow[]; matchingIndices: Int32Array }>();

function computeDispersion({ documents }: Concordance, counts: Int32Array, selectedGroups: DocumentGroup[]) {
  const createGroupRow = (group: DocumentGroup): DispersionRow => ({
    name: formatGroupName(group),
    count: 0,
    tokenCount: 0,
    filter: { include: group },
  });
  const nonLabelGroups = selectedGroups
    .filter(({ kind }) => kind !== 'label')
    .map((group) => ({ row: createGroupRow(group), containsDocument: createGroupPredicate(group) }));
  const rowsByLabel = new Map<string, DispersionRow>();
  for (const [documentIndex, document] of documents.entries()) {
    const { label } = document;
    const rows = nonLabelGroups.filter(({ containsDocument }) => containsDocument(document)).map(({ row }) => row);
    if (label && !rowsByLabel.has(label)) rowsByLabel.set(label, createGroupRow({ kind: 'label', name: label }));
    if (label) rows.push(rowsByLabel.get(label) as DispersionRow);
    for (const row of rows) {
      row.count += counts[documentIndex];
      row.tokenCount += document.counts.tokenCount;
    }
  }
  const labelRows = rowsByLabel.size > 1 ? [...rowsByLabel.values()].sort((a, b) => b.count - a.count) : [];
  const matchingIndices = filterInt32(createRange(0, counts.length), (documentIndex) => counts[documentIndex] > 0);
  return {
    groups: [...nonLabelGroups.map(({ row }) => row).filter(({ tokenCount }) => tokenCount > 0), ...labelRows],
    matchingIndices: toSortedByRank(matchingIndices, (documentIndex) => counts[documentIndex], true),
  };
}

/**
 * Returns rows [`from`, `to`) of the match counts: for `selectedGroups`, then per label, then per matching document.
 */
export function getDispersionPage(
  corpusIndex: CorpusIndex,
  search: SearchQuery,
  selectedGroups: DocumentGroup[],
  from: number,
  to: number,
) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const { concordance } = await getConcordance(fitted, search);
    const counts = await concordance.countMatches(yieldIfDue);
    const { groups, matchingIndices } = memoizeDispersion(concordance, [JSON.stringify(selectedGroups)], () =>
      computeDispersion(concordance, counts, selectedGroups),
    );
    const pageIndices = matchingIndices.subarray(Math.max(0, from - groups.length), Math.max(0, to - groups.length));
    const documentRows = Array.from(pageIndices, (documentIndex): DispersionRow => {
      const document = concordance.documents[documentIndex];
      return {
        name: document.name,
        count: counts[documentIndex],
        tokenCount: document.counts.tokenCount,
        range: getDocumentRange(document),
      };
    });
    return {
      from,
      totalCount: groups.length + matchingIndices.length,
      rows: [...groups.slice(from, to), ...documentRows],
    };
  });
}

const MAX_BAR_COUNT = 240;

/**
 * Returns the match counts in corpus order, in at most `MAX_BAR_COUNT` bins of consecutive documents. A bin's `range`
 * is its document with the most matches.
 */
export function getDispersionBars(corpusIndex: CorpusIndex, search: SearchQuery) {
  return corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const { concordance } = await getConcordance(fitted, search);
    const counts = await concordance.countMatches(yieldIfDue);
    const hasGroups = concordance.documents.some(({ label }) => label !== concordance.documents[0].label);
    const documentsPerBar = Math.ceil(counts.length / MAX_BAR_COUNT);
    return Array.from({ length: Math.ceil(counts.length / documentsPerBar) || 0 }, (_, barIndex) => {
      const documents = concordance.documents.slice(barIndex * documentsPerBar, (barIndex + 1) * documentsPerBar);
      const barCounts = counts.subarray(barIndex * documentsPerBar, (barIndex + 1) * documentsPerBar);
      return {
        name: documents[0].name,
        label: hasGroups ? documents[0].label : undefined,
        documentCount: documents.length,
        count: barCounts.reduce((sum, count) => sum + count, 0),
        tokenCount: documents.reduce((sum, document) => sum + document.counts.tokenCount, 0),
        range: getDocumentRange(
          documents[
            barCounts.reduce(
              (maxIndex, count, documentIndex) => (count > barCounts[maxIndex] ? documentIndex : maxIndex),
              0,
            )
          ],
        ),
      };
    });
  });
}

/** Returns the first match in the document at `range`, or an empty range at its start if there is none. */
export async function findFirstOccurrence(
  corpusIndex: CorpusIndex,
  search: SearchQuery,
  range: SourceRange,
): Promise<SourceRange> {
  const { concordance } = await getConcordance(await corpusIndex.getFittedCorpus(), search);
  const document = corpusIndex.corpus.getSourceDocuments(range.sourceId).find(({ start }) => start === range.start);
  const [match] = document ? await concordance.searcher.findMatches(document) : [];
  return document && match ? toSourceRange(document, match) : { ...range, end: range.start };
}
