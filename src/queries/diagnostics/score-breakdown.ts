import { getLineAndColumn } from '../../core/corpus/lines.ts';
import { createRange } from '../../core/util/arrays.ts';
import type { EditorState } from '../editor-state.ts';
import {
  findContainingDocument,
  findTokenRanges,
  getCountById,
  getCountByKey,
  getTfidfWeighting,
  inspectSelection,
} from '../inspection.ts';
import { getDocumentRange, type Selection } from '../selection.ts';

/** Resolves `selection` to the document-term matrix cell that `inspectSelection` scores. */
export async function resolveCell(editor: EditorState, selection: Selection) {
  const fitted = await editor.corpusIndex.getFittedCorpus();
  const inspection = await inspectSelection(editor, selection);
  if (!inspection || 'note' in inspection.inCorpus) return undefined;
  const { term, token, inCorpus } = inspection;
  const document = inCorpus.document && findContainingDocument(editor.corpusIndex, inCorpus.document);
  const text = document ? undefined : await editor.getEncodedText(selection.token?.sourceId);
  const container = document ?? text;
  if (!container) return undefined;
  const ranges = await findTokenRanges(
    editor.corpusIndex,
    (key) => fitted.vocabulary.getId(key) === inCorpus.id,
    container,
  );
  const { source, counts } = container;
  const { start, end } = token ?? ranges[0] ?? {};
  return {
    fitted,
    term,
    inCorpus,
    source,
    counts,
    ranges,
    content: document?.text ?? text?.spans.map((span) => source.text.slice(span.start, span.end)).join('\n') ?? '',
    /** The term as it appears in the source. This is the input for tokenizing it with another recipe. */
    surfaceForm: token?.surfaceForm ?? (start === undefined ? term : source.text.slice(start, end)),
  };
}

const LEFT_CONTEXT_LENGTH = 20;
const RIGHT_CONTEXT_LENGTH = 60;
const LEADING_PARTIAL_WORD = /^\S* |^[\udc00-\udfff]?/;

/**
 * Lists the inputs of a cell's score, at most `limit` of each: the occurrences in its count, the documents in its df,
 * and the largest terms in its norm.
 */
export async function getScoreBreakdown(editor: EditorState, selection: Selection, limit: number) {
  const cell = await resolveCell(editor, selection);
  if (!cell) return undefined;
  const { fitted, term, inCorpus, source, counts, ranges } = cell;
  const sliceSingleLine = (start: number, end: number) => source.text.slice(start, end).replace(/\s+/g, ' ');
  const occurrences = ranges.slice(0, limit).map((range) => ({
    range,
    line: getLineAndColumn(source, range.start).line,
    left:
      range.start > LEFT_CONTEXT_LENGTH
        ? sliceSingleLine(range.start - LEFT_CONTEXT_LENGTH, range.start).replace(LEADING_PARTIAL_WORD, '…')
        : sliceSingleLine(0, range.start),
    match: sliceSingleLine(range.start, range.end),
    right: sliceSingleLine(range.end, range.end + RIGHT_CONTEXT_LENGTH).replace(/[\ud800-\udbff]$/, ''),
  }));

  const key = fitted.analyzer.terms.findKey(term);
  const documents = [];
  // A frozen df was counted on another corpus, so there are no documents to list.
  for (const document of inCorpus.tfidf.isFrozen ? [] : fitted.documents) {
    const count = inCorpus.isUnknownToken
      ? getCountById(document.counts, fitted.vocabulary, inCorpus.id)
      : getCountByKey(document.counts, key);
    if (count > 0) documents.push({ range: getDocumentRange(document), name: document.name, count });
    if (documents.length === limit) break;
  }

  const { ids, values, size, norm } = getTfidfWeighting(fitted).transformRow(counts);
  const largestIndices = createRange(0, size)
    .sort((a, b) => values[b] - values[a] || ids[a] - ids[b])
    .subarray(0, limit);
  const terms = Array.from(largestIndices, (index) => ({
    term: fitted.vocabulary.getTerm(ids[index]),
    product: values[index] * norm,
  }));
  return { term, document: inCorpus.document, occurrences, documents, terms };
}
