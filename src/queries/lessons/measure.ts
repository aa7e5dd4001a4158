// The result type of lesson measures, and shared lookups that can fail after a student edits the text.

import type { CellReference } from '../../core/lessons/lesson.ts';
import type { MeasureValue } from '../../core/lessons/measures.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../core/util/format.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { findAdjacentOccurrence } from '../inspection.ts';
import { getDocumentRange, type Selection } from '../selection.ts';
import type { EncodedText } from '../tokenization/encoded-text.ts';

/** The result of evaluating a measure on the lesson's text. */
export interface MeasureResult {
  value: MeasureValue;
  /** The worked solution, one line per element. */
  solutionSteps: string[];
  /** Other correct answers, as in a tie. */
  alternativeValues?: MeasureValue[];
  /** The values that common errors produce, each with its feedback. */
  commonErrors?: { value: MeasureValue; feedback: string }[];
}

export const quoteTerm = (term: string): string => `“${escapeInvisibleCharacters(term)}”`;

const MAX_LIST_ITEM_COUNT = 40;
export const formatList = (items: string[]): string =>
  items.slice(0, MAX_LIST_ITEM_COUNT).join(', ') + (items.length > MAX_LIST_ITEM_COUNT ? ', …' : '');

export async function requireLessonText(editor: EditorState): Promise<EncodedText> {
  const text = await editor.getEncodedText();
  if (!text) throw new UserError('LESSON_TEXT_CLOSED', 'The lesson’s text is closed.');
  return text;
}

/** Returns the document with the 1-based `documentNumber`, or throws a `UserError`. */
export function requireDocument({ documents }: FittedCorpus, documentNumber: number) {
  if (documentNumber <= documents.length) return documents[documentNumber - 1];
  throw new UserError(
    'DOCUMENT_NOT_FOUND',
    `There is no document ${formatCount(documentNumber)}: the text has ${formatPlural(documents.length, 'document')}.`,
  );
}

export function requireTermId({ vocabulary }: FittedCorpus, term: string): number {
  const id = vocabulary.getIdByTerm(term);
  if (id < 0) throw new UserError('TERM_NOT_FOUND', `${quoteTerm(term)} is not in the vocabulary.`);
  return id;
}

/** Resolves a cell reference to a selection of the term's first token, within the document if one is given. */
export async function resolveCellReference(
  editor: EditorState,
  { term, document: documentNumber }: CellReference,
): Promise<Selection> {
  const document =
    documentNumber === undefined
      ? undefined
      : getDocumentRange(requireDocument(await editor.corpusIndex.getFittedCorpus(), documentNumber));
  return {
    term,
    document,
    token: term === undefined ? undefined : await findAdjacentOccurrence(editor, { term, document }, 1),
  };
}
