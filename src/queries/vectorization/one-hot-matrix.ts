import { Corpus, type CountedDocument } from '../../core/corpus/corpus.ts';
import { chooseUnitForSingleText, segmentSource } from '../../core/corpus/segmentation.ts';
import type { TokenList } from '../../core/tokenization/token-list.ts';
import { formatCount, formatPlural } from '../../core/util/format.ts';
import { computeBatchSize, type IdSequence, toSequence } from '../../core/vectorization/sequence.ts';
import { NO_ID, PADDING_TERM } from '../../core/vectorization/vocabulary.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import { toSourceRange } from '../selection.ts';
import type { EncodedText } from '../tokenization/encoded-text.ts';
import { getToken } from '../tokenization/tokens.ts';
import { createTraversals, getOneHotRow, type Matrix } from './matrix.ts';

/** Creates a matrix with one row per encoded token of `text`. */
export function createOneHotMatrix(text: EncodedText): Matrix {
  const {
    sequence: { ids, tokenIndexByRow, truncationStart, truncationEnd },
    fitted: { vocabulary, analyzer },
    tokens,
    source,
  } = text;
  const truncatedCount = truncationEnd - truncationStart;
  const skippedCount = tokens.length - truncatedCount - ids.length;
  return {
    vocabulary,
    terms: analyzer.terms,
    documents: [source],
    shape: [ids.length, vocabulary.size],
    rowCount: ids.length,
    firstColumnId: 0,
    notes: [
      skippedCount > 0 ? `${formatPlural(skippedCount, 'token')} outside the vocabulary, with no row` : '',
      truncatedCount > 0 ? `${formatPlural(truncatedCount, 'token')} cut` : '',
    ].filter(Boolean),
    async getRowHeading(rowIndex) {
      const { term, start, end } = getToken(text, tokenIndexByRow[rowIndex]);
      const selection = { term, token: { sourceId: source.id, start, end } };
      return { position: formatCount(rowIndex), label: term, isTerm: true, selection, peakId: ids[rowIndex] };
    },
    ...createTraversals(async (from, to, visitRow) => {
      for (let rowIndex = from; rowIndex < to; rowIndex++) visitRow(rowIndex, getOneHotRow(ids[rowIndex]));
    }),
    async findRow({ term = '', token }) {
      const key = analyzer.terms.findKey(term);
      if (token?.sourceId !== source.id) return -1;
      return tokenIndexByRow.findIndex(
        (tokenIndex) => tokens.starts[tokenIndex] === token.start && tokens.keys[tokenIndex] === key,
      );
    },
  };
}

/**
 * Creates the batch for `text`. With a text-scoped vocabulary, its documents are the selections, paragraphs or lines.
 */
export async function createTextBatchMatrix(text: EncodedText): Promise<Matrix> {
  const { fitted, source, textCorpus } = text;
  if (text.vocabularyScope === 'corpus') return createBatchMatrix(fitted);
  const [firstDocument, secondDocument] = textCorpus.documents;
  const unit = secondDocument ? 'file' : chooseUnitForSingleText(firstDocument.text);
  if (unit === 'file')
    return createBatchMatrix(fitted, textCorpus.documents, secondDocument ? 'each selection is a document' : undefined);
  const segmentedCorpus = new Corpus(fitted.analyzer);
  await segmentedCorpus.setDocuments(source.id, segmentSource(unit, source, undefined, firstDocument));
  return createBatchMatrix(fitted, segmentedCorpus.documents, `each ${unit} is a document`);
}

/**
 * Creates a documents × positions × terms tensor, flattened to one row per document and position. A padding row is
 * one-hot at the padding id, or all zeros if the vocabulary has no padding token.
 */
export function createBatchMatrix(
  fitted: FittedCorpus,
  documents: readonly CountedDocument[] = fitted.documents,
  note?: string,
): Matrix {
  const { vocabulary, analyzer, recipe } = fitted;
  const {
    rowCount: sequenceLength,
    truncatedCount,
    paddingCount,
  } = computeBatchSize(documents, vocabulary, recipe.maxLength);
  const { paddingId } = vocabulary;

  let cached: { index: number; tokens: TokenList; sequence: IdSequence } | undefined;
  const encodeDocument = async (documentIndex: number) => {
    if (cached?.index === documentIndex) return cached;
    const tokens = await analyzer.tokenize(documents[documentIndex].text);
    cached = { index: documentIndex, tokens, sequence: toSequence(tokens, vocabulary, sequenceLength) };
    return cached;
  };

  return {
    vocabulary,
    terms: analyzer.terms,
    documents,
    shape: [documents.length, sequenceLength, vocabulary.size],
    rowCount: documents.length * sequenceLength,
    firstColumnId: 0,
    notes: [
      note ?? '',
      paddingCount > 0
        ? `${formatPlural(paddingCount, 'padding row')}, ${paddingId === NO_ID ? 'all zeros' : 'in column 0'}`
        : '',
      truncatedCount > 0 ? `${formatPlural(truncatedCount, 'token')} cut` : '',
    ].filter(Boolean),
    async getRowHeading(rowIndex) {
      const documentIndex = Math.floor(rowIndex / sequenceLength);
      const position = `${documentIndex}, ${rowIndex % sequenceLength}`;
      const { tokens, sequence } = await encodeDocument(documentIndex);
      const tokenIndex = sequence.tokenIndexByRow.at(rowIndex % sequenceLength);
      if (tokenIndex === undefined) {
        const peakId = paddingId === NO_ID ? undefined : paddingId;
        return { position, label: PADDING_TERM, isTerm: true, selection: { term: PADDING_TERM }, peakId };
      }
      const term = analyzer.terms.getText(tokens.keys[tokenIndex]);
      const range = toSourceRange(documents[documentIndex], {
        start: tokens.starts[tokenIndex],
        end: tokens.ends[tokenIndex],
      });
      return {
        position,
        label: term,
        isTerm: true,
        selection: { term, token: range },
        peakId: sequence.ids[rowIndex % sequenceLength],
      };
    },
    ...createTraversals(async (from, to, visitRow) => {
      for (
        let documentIndex = Math.floor(from / sequenceLength);
        documentIndex * sequenceLength < to;
        documentIndex++
      ) {
        const { ids } = (await encodeDocument(documentIndex)).sequence;
        const firstRowIndex = documentIndex * sequenceLength;
        const filledRowCount = paddingId === NO_ID ? ids.length : sequenceLength;
        for (
          let position = Math.max(0, from - firstRowIndex);
          position < filledRowCount && firstRowIndex + position < to;
          position++
        ) {
          visitRow(firstRowIndex + position, getOneHotRow(position < ids.length ? ids[position] : paddingId));
        }
      }
    }),
    async findRow({ term = '', token }) {
      if (!token) return -1;
      const documentIndex = documents.findIndex(
        ({ source, start, end }) => source.id === token.sourceId && start <= token.start && token.end <= end,
      );
      if (documentIndex < 0) return -1;
      const { tokens, sequence } = await encodeDocument(documentIndex);
      const key = analyzer.terms.findKey(term);
      const getSourceStart = (tokenIndex: number) =>
        toSourceRange(documents[documentIndex], { start: tokens.starts[tokenIndex], end: tokens.ends[tokenIndex] })
          .start;
      const position = sequence.tokenIndexByRow.findIndex(
        (tokenIndex) => tokens.keys[tokenIndex] === key && getSourceStart(tokenIndex) === token.start,
      );
      return position < 0 ? -1 : documentIndex * sequenceLength + position;
    },
  };
}
