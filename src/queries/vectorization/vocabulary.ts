import type { StringTable } from '../../core/tokenization/string-table.ts';
import { createRange, filterInt32 } from '../../core/util/arrays.ts';
import { toSortedByRank } from '../../core/util/radix-sort.ts';
import { NO_ID } from '../../core/vectorization/vocabulary.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import { createDiagnosisContext } from '../diagnostics/context.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';
import { getVocabularyName } from '../tokenization/encoded-text.ts';

export interface VocabularyListOptions {
  sort: 'id' | 'term' | 'count' | 'df';
  descending: boolean;
  filter: string;
  /**
   * Includes terms with a count of 0. Most of a subword tokenizer's terms are unused, so they are hidden by default.
   */
  includeUnused?: boolean;
}

const memoizeListedIds = createWeakMemo<FittedCorpus, Int32Array>();

async function getVocabularyListing(editor: EditorState, options: VocabularyListOptions) {
  const text = await editor.getEncodedText();
  const fitted = text?.fitted ?? (await editor.corpusIndex.getFittedCorpus());
  return {
    text,
    fitted,
    ids: memoizeListedIds(fitted, [options.sort, options.descending, options.filter, options.includeUnused], () =>
      listVocabularyIds(fitted, options),
    ),
  };
}

export async function getVocabularyPage(editor: EditorState, options: VocabularyListOptions, from: number, to: number) {
  const { text, fitted, ids } = await getVocabularyListing(editor, options);
  const { vocabulary, weighting } = fitted;
  return {
    name: getVocabularyName(text, fitted.recipe),
    size: vocabulary.size,
    totalCount: ids.length,
    /** False for a vocabulary fitted on the inspected text alone, where document frequency and IDF are meaningless. */
    isCorpusScope: text?.vocabularyScope !== 'text',
    hasIdf: fitted.recipe.weight === 'tfidf',
    pruning: vocabulary.pruning,
    tokenCount: createDiagnosisContext(editor.corpusIndex, fitted, text).corpus.tokenCount,
    from,
    rows: Array.from(ids.subarray(from, to), (id) => ({
      id,
      term: vocabulary.getTerm(id),
      count: vocabulary.totalCount[id],
      df: vocabulary.documentFrequency[id],
      idf: id === vocabulary.paddingId ? undefined : weighting.idf[id],
    })),
  };
}

/** Returns the row index of `term` in the sorted and filtered list, or -1. */
export async function findVocabularyRow(
  editor: EditorState,
  options: VocabularyListOptions,
  term: string,
): Promise<number> {
  const { fitted, ids } = await getVocabularyListing(editor, options);
  return ids.indexOf(fitted.vocabulary.getIdByTerm(term));
}

function listVocabularyIds(
  fitted: FittedCorpus,
  { sort, descending, filter, includeUnused }: VocabularyListOptions,
): Int32Array {
  const { vocabulary, analyzer } = fitted;
  let ids = sort === 'term' ? sortIdsByTerm(fitted) : createRange(0, vocabulary.size);
  if (analyzer.subwordTokenizer && !includeUnused) ids = filterInt32(ids, (id) => vocabulary.totalCount[id] > 0);
  if (filter !== '') {
    const matchMask = computeSubstringMask(filter, analyzer.terms);
    const matchesSpecialToken = (id: number) => vocabulary.getTerm(id).toLowerCase().includes(filter.toLowerCase());
    ids = filterInt32(ids, (id) =>
      id < vocabulary.specialTokenCount ? matchesSpecialToken(id) : matchMask[vocabulary.keys[id]] === 1,
    );
  }
  if (sort === 'id' || sort === 'term') return descending ? ids.reverse() : ids;
  const values = sort === 'count' ? vocabulary.totalCount : vocabulary.documentFrequency;
  return toSortedByRank(ids, (id) => values[id], descending);
}

function sortIdsByTerm({ vocabulary, analyzer }: FittedCorpus): Int32Array {
  const ids = createRange(0, vocabulary.size);
  let nextIndex = vocabulary.specialTokenCount;
  for (const key of analyzer.termOrder.getSortedKeys()) {
    const id = vocabulary.getId(key);
    if (id !== NO_ID && id >= vocabulary.specialTokenCount) ids[nextIndex++] = id;
  }
  return ids;
}

/**
 * Returns a mask, indexed by term key, of the terms that contain `filter` case-insensitively. Scans the table's code
 * units sequentially: allocating a million strings is too slow, and so is random access in list order.
 */
function computeSubstringMask(filter: string, { codeUnits, starts, size }: StringTable): Uint8Array {
  const filterCodeUnits = filter.split('');
  const mapCodeUnits = (convertCase: (codeUnit: string) => string) =>
    Uint16Array.from(filterCodeUnits, (codeUnit) => convertCase(codeUnit).charCodeAt(0));
  const lowerCodeUnits = mapCodeUnits((codeUnit) => codeUnit.toLowerCase());
  const upperCodeUnits = mapCodeUnits((codeUnit) =>
    codeUnit.toUpperCase().length === 1 ? codeUnit.toUpperCase() : codeUnit,
  );
  const matchMask = new Uint8Array(size);
  const { length, 0: firstLower } = lowerCodeUnits;
  const firstUpper = upperCodeUnits[0];
  for (let offset = 0, key = 0, end = starts[size]; offset < end; offset++) {
    if (codeUnits[offset] !== firstLower && codeUnits[offset] !== firstUpper) continue;
    let matchLength = 1;
    while (
      matchLength < length &&
      (codeUnits[offset + matchLength] === lowerCodeUnits[matchLength] ||
        codeUnits[offset + matchLength] === upperCodeUnits[matchLength])
    )
      matchLength++;
    if (matchLength < length) continue;
    while (starts[key + 1] <= offset) key++;
    if (offset + length <= starts[key + 1]) matchMask[key] = 1;
  }
  return matchMask;
}
