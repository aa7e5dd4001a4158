// Lesson measures of tokens, indices and matrices.

import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../core/util/format.ts';
import { toSequence } from '../../core/vectorization/sequence.ts';
import type { FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import type { MatrixKind } from '../vectorization/matrix.ts';
import { getMatrixInfo } from '../vectorization/matrix-views.ts';
import {
  formatList,
  type MeasureResult,
  quoteTerm,
  requireDocument,
  requireLessonText,
  requireTermId,
} from './measure.ts';

function formatVocabulary({ vocabulary }: FittedCorpus): string {
  const entries = Array.from(
    { length: Math.min(vocabulary.size, 50) },
    (_, id) => `${escapeInvisibleCharacters(vocabulary.getTerm(id))} → ${id}`,
  );
  return `The vocabulary: ${formatList(entries)}`;
}

/** Returns the tokens of the document with the 1-based `documentNumber`, or of the whole text if it is omitted. */
async function getLessonTokens(editor: EditorState, documentNumber?: number) {
  const { fitted, tokens: allTokens } = await requireLessonText(editor);
  const tokens = documentNumber
    ? await fitted.analyzer.tokenize(requireDocument(await editor.corpusIndex.getFittedCorpus(), documentNumber).text)
    : allTokens;
  const terms = Array.from(tokens.keys.subarray(0, tokens.length), (key) =>
    escapeInvisibleCharacters(fitted.analyzer.terms.getText(key)),
  );
  return { fitted, tokens, terms };
}

async function requireMatrixInfo(editor: EditorState, kind: MatrixKind) {
  const info = await getMatrixInfo(editor, { kind, columns: 'all' });
  if (!info) throw new UserError('LESSON_TEXT_CLOSED', 'The lesson’s text is closed.');
  const axisNames = {
    'one-hot': ['token', 'column'],
    batch: ['document', 'position', 'column'],
    documents: ['document', 'column'],
  };
  return {
    ...info,
    shapeText: info.shape.map((size, axisIndex) => formatPlural(size, axisNames[kind][axisIndex])).join(' × '),
  };
}

async function measureVocabularySize(editor: EditorState, includeSpecialTokens: boolean): Promise<MeasureResult> {
  const { fitted, tokens } = await requireLessonText(editor);
  const { size, specialTokenCount } = fitted.vocabulary;
  return {
    value: [includeSpecialTokens ? size : size - specialTokenCount],
    solutionSteps: [
      formatVocabulary(fitted),
      `That is ${formatPlural(size - specialTokenCount, 'term')}${specialTokenCount > 0 ? `, and ${specialTokenCount} reserved` : ''}.`,
    ],
    commonErrors: [
      {
        value: [tokens.length],
        feedback: 'That is the number of tokens. A term that comes again gets no second entry.',
      },
      {
        value: [size - 1],
        feedback:
          specialTokenCount > 0 ? 'Mind the reserved indices.' : 'That is the last index. Index 0 is an entry too.',
      },
    ],
  };
}

export const SEQUENCE_MEASURES = {
  async tokens(editor: EditorState, documentNumber?: number): Promise<MeasureResult> {
    const { terms } = await getLessonTokens(editor, documentNumber);
    return {
      value: [terms.length],
      solutionSteps: [`The tokens: ${formatList(terms)}`, `That makes ${terms.length}.`],
      commonErrors: [
        { value: [new Set(terms).size], feedback: 'That is the number of different tokens. Count the repeats too.' },
      ],
    };
  },
  terms: (editor: EditorState) => measureVocabularySize(editor, false),
  size: (editor: EditorState) => measureVocabularySize(editor, true),

  async index(editor: EditorState, term: string): Promise<MeasureResult> {
    const { fitted } = await requireLessonText(editor);
    const id = requireTermId(fitted, term);
    const predicateText =
      id === fitted.vocabulary.unknownId ? 'is not in it, so it gets the unknown index' : 'has index';
    return {
      value: [id],
      solutionSteps: [formatVocabulary(fitted), `${quoteTerm(term)} ${predicateText} ${id}.`],
      commonErrors: [{ value: [id + 1], feedback: 'That is its place when counting from 1. Indices start at 0.' }],
    };
  },

  async ids(editor: EditorState, documentNumber?: number): Promise<MeasureResult> {
    const { fitted, tokens, terms } = await getLessonTokens(editor, documentNumber);
    const { ids, tokenIndexByRow } = toSequence(tokens, fitted.vocabulary, fitted.recipe.maxLength);
    const value = Array.from(ids);
    return {
      value,
      solutionSteps: [
        formatList(value.map((id, rowIndex) => `${terms[tokenIndexByRow[rowIndex]]} → ${id}`)),
        ...(ids.length < terms.length
          ? [`Cut off or not in the vocabulary: ${formatPlural(terms.length - ids.length, 'token')}.`]
          : []),
      ],
      commonErrors: [
        { value: value.map((id) => id + 1), feedback: 'Each of those is one too high. Indices start at 0.' },
      ],
    };
  },

  async 'one-hot'(editor: EditorState, term: string): Promise<MeasureResult> {
    const { fitted } = await requireLessonText(editor);
    const { size } = fitted.vocabulary;
    const id = requireTermId(fitted, term);
    const createOneHotVector = (columnIndex: number) =>
      Array.from({ length: size }, (_, index) => Number(index === columnIndex));
    return {
      value: createOneHotVector(id),
      solutionSteps: [
        `The vocabulary has ${formatPlural(size, 'entry', 'entries')}, so the row has ${formatPlural(size, 'number')}.`,
        `${quoteTerm(term)} has index ${id}, so the 1 is in column ${id}, counting from 0.`,
      ],
      commonErrors: [
        { value: [id], feedback: 'That is its index. The row has a number for every entry of the vocabulary.' },
        ...(id > 0
          ? [{ value: createOneHotVector(id - 1), feedback: 'Your 1 is one place early. Columns start at 0.' }]
          : []),
      ],
    };
  },

  async shape(editor: EditorState, kind: MatrixKind): Promise<MeasureResult> {
    const { shape, shapeText } = await requireMatrixInfo(editor, kind);
    const transposedShape = [...shape.slice(0, -2), ...shape.slice(-2).reverse()];
    return {
      value: shape,
      solutionSteps: [`${shapeText}. The vocabulary gives the columns.`],
      commonErrors: [
        { value: transposedShape, feedback: 'The sizes are right, but swapped. Rows come before columns.' },
      ],
    };
  },

  async zeros(editor: EditorState, kind: MatrixKind): Promise<MeasureResult> {
    const { shape, shapeText, nonZeroCount } = await requireMatrixInfo(editor, kind);
    const cellCount = shape.reduce((product, size) => product * size);
    return {
      value: [cellCount - nonZeroCount],
      solutionSteps: [
        `${shapeText} = ${formatPlural(cellCount, 'cell')}`,
        `${formatCount(nonZeroCount)} of them are not zero: ${[cellCount, nonZeroCount].map(formatCount).join(' − ')} = ${formatCount(cellCount - nonZeroCount)}`,
      ],
      commonErrors: [
        { value: [cellCount], feedback: 'That is the number of all the cells.' },
        { value: [nonZeroCount], feedback: 'That is the number of cells that are not zero.' },
      ],
    };
  },

  async distance(editor: EditorState, firstTerm: string, secondTerm: string): Promise<MeasureResult> {
    const { fitted } = await requireLessonText(editor);
    const [firstId, secondId] = [requireTermId(fitted, firstTerm), requireTermId(fitted, secondTerm)];
    if (firstId === secondId)
      return { value: [0], solutionSteps: [`Both have index ${firstId}, so their rows are the same.`] };
    return {
      value: [Math.SQRT2],
      solutionSteps: [
        `The rows differ in column ${firstId} and in column ${secondId}, and nowhere else.`,
        'distance = √(1² + 1²) = √2',
      ],
      commonErrors: [
        { value: [2], feedback: 'That is the sum of the squares. Take its square root.' },
        {
          value: [Math.abs(firstId - secondId)],
          feedback: 'That is the gap between their indices, which says nothing about their rows.',
        },
      ],
    };
  },
};
