// Lesson measures of documents: counts, weights and rows.

import { escapeInvisibleCharacters, formatPlural, formatScore } from '../../core/util/format.ts';
import { computeScoreSteps } from '../../core/vectorization/score-steps.ts';
import { Weighting } from '../../core/vectorization/weighting.ts';
import type { CorpusIndex } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { formatList, type MeasureResult, quoteTerm, requireDocument, requireTermId } from './measure.ts';

/** Returns a cell's score and solution text. Uses `recipe.weight`, or TF-IDF if `asTfidf` is true. */
async function explainCell(corpusIndex: CorpusIndex, term: string, documentNumber: number, asTfidf: boolean) {
  const fitted = await corpusIndex.getFittedCorpus();
  const weighting = asTfidf
    ? new Weighting(fitted.vocabulary, { ...fitted.recipe, weight: 'tfidf' })
    : fitted.weighting;
  const score = weighting.explain(requireDocument(fitted, documentNumber).counts, requireTermId(fitted, term));
  const { count, length, N, df } = score.values;
  return {
    score,
    countSentence: `${quoteTerm(term)} is ${count} of the ${formatPlural(length, 'token')} in document ${documentNumber}.`,
    frequencySentence: `${quoteTerm(term)} is in ${df} of the ${formatPlural(N, 'document')}.`,
    steps: computeScoreSteps(score).map(({ name, expressions, value }) =>
      [name, ...expressions, formatScore(value)].join(' = '),
    ),
  };
}

export const SCORE_MEASURES = {
  async documents({ corpusIndex }: EditorState): Promise<MeasureResult> {
    const { documents } = await corpusIndex.getFittedCorpus();
    return {
      value: [documents.length],
      solutionSteps: [`They start on lines ${formatList(documents.map(({ line }) => String(line)))}.`],
    };
  },

  async count({ corpusIndex }: EditorState, term: string, documentNumber?: number): Promise<MeasureResult> {
    const fitted = await corpusIndex.getFittedCorpus();
    const totalCount = fitted.vocabulary.totalCount[requireTermId(fitted, term)];
    if (!documentNumber)
      return {
        value: [totalCount],
        solutionSteps: [`${quoteTerm(term)} occurs ${formatPlural(totalCount, 'time')} in all.`],
      };
    const { score, countSentence } = await explainCell(corpusIndex, term, documentNumber, false);
    return {
      value: [score.values.count],
      solutionSteps: [countSentence],
      commonErrors: [{ value: [totalCount], feedback: 'That is its count in all the documents together.' }],
    };
  },

  async df({ corpusIndex }: EditorState, term: string): Promise<MeasureResult> {
    const fitted = await corpusIndex.getFittedCorpus();
    const { score, frequencySentence } = await explainCell(corpusIndex, term, 1, true);
    const totalCount = fitted.vocabulary.totalCount[requireTermId(fitted, term)];
    return {
      value: [score.values.df],
      solutionSteps: [frequencySentence],
      commonErrors: [
        {
          value: [totalCount],
          feedback: 'That is how often it occurs. A document counts once, however often it has the term.',
        },
      ],
    };
  },

  async tf({ corpusIndex }: EditorState, term: string, documentNumber: number): Promise<MeasureResult> {
    const { score, countSentence, steps } = await explainCell(corpusIndex, term, documentNumber, true);
    return { value: [score.tf.value], solutionSteps: [countSentence, steps[0]] };
  },

  async idf({ corpusIndex }: EditorState, term: string): Promise<MeasureResult> {
    const { score, frequencySentence, steps } = await explainCell(corpusIndex, term, 1, true);
    const { N, df } = score.values;
    return {
      value: [score.idf.value],
      solutionSteps: [frequencySentence, steps[1]],
      commonErrors: [{ value: [N / df], feedback: 'That is N / df. The logarithm is still to be taken.' }],
    };
  },

  async score({ corpusIndex }: EditorState, term: string, documentNumber: number): Promise<MeasureResult> {
    const { score, countSentence, frequencySentence, steps } = await explainCell(
      corpusIndex,
      term,
      documentNumber,
      false,
    );
    if (score.weight !== 'tfidf') return { value: [score.value], solutionSteps: [countSentence, ...steps] };
    return {
      value: [score.value],
      solutionSteps: [countSentence, frequencySentence, ...steps],
      commonErrors: [{ value: [score.idf.value], feedback: 'That is the IDF alone. Multiply it by the TF.' }],
    };
  },

  async row({ corpusIndex }: EditorState, documentNumber: number): Promise<MeasureResult> {
    const fitted = await corpusIndex.getFittedCorpus();
    const { vocabulary } = fitted;
    const { firstColumn } = vocabulary;
    const { ids, values, size } = fitted.weighting.transformRow(requireDocument(fitted, documentNumber).counts);
    const value = new Array<number>(vocabulary.size - firstColumn).fill(0);
    for (let index = 0; index < size; index++) value[ids[index] - firstColumn] = values[index];
    const columns = value.map(
      (cell, index) => `${escapeInvisibleCharacters(vocabulary.getTerm(firstColumn + index))}: ${formatScore(cell)}`,
    );
    return {
      value,
      solutionSteps: [`Column by column: ${formatList(columns)}`],
      commonErrors: [
        { value: value.filter(Boolean), feedback: 'The zeros are missing. A row has a number for every column.' },
      ],
    };
  },
};
