// Lesson measures of skip-gram pairs and word vectors.

import { DEFAULT_WINDOW_SIZE } from '../../core/embeddings/co-occurrence.ts';
import { computeCosineSimilarity } from '../../core/embeddings/word-vectors.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatPlural, formatScore } from '../../core/util/format.ts';
import type { CorpusIndex } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { getSkipGrams, getWordVector } from '../embeddings.ts';
import { formatList, type MeasureResult, quoteTerm, requireTermId } from './measure.ts';

/** Checks `term` first, so that a missing term raises the same error as in the other measures. */
async function getCheckedWordVector(corpusIndex: CorpusIndex, term: string) {
  requireTermId(await corpusIndex.getFittedCorpus(), term);
  return getWordVector(corpusIndex, term, DEFAULT_WINDOW_SIZE);
}

export const EMBEDDING_MEASURES = {
  async pairs({ corpusIndex }: EditorState, term: string): Promise<MeasureResult> {
    requireTermId(await corpusIndex.getFittedCorpus(), term);
    const { pairCount, occurrenceCount, contexts, distinctCount } = await getSkipGrams(
      corpusIndex,
      term,
      DEFAULT_WINDOW_SIZE,
    );
    const formattedPairs = contexts.map(
      (context) =>
        `(${escapeInvisibleCharacters(term)}, ${escapeInvisibleCharacters(context.term)})${context.count > 1 ? ` × ${context.count}` : ''}`,
    );
    return {
      value: [pairCount],
      solutionSteps: [
        `${quoteTerm(term)} occurs ${formatPlural(occurrenceCount, 'time')}, with up to ${DEFAULT_WINDOW_SIZE} tokens on each side.`,
        formatList(distinctCount > formattedPairs.length ? [...formattedPairs, '…'] : formattedPairs),
      ],
      commonErrors: [
        {
          value: [occurrenceCount * 2 * DEFAULT_WINDOW_SIZE],
          feedback: 'That is with a full window. A window stops at the edge of its document.',
        },
        {
          value: [(await getSkipGrams(corpusIndex, term, 1)).pairCount],
          feedback: 'That is the answer with a window of 1.',
        },
      ],
    };
  },

  async nearest({ corpusIndex }: EditorState, term: string): Promise<MeasureResult> {
    const { nearest } = await getCheckedWordVector(corpusIndex, term);
    if (nearest.length === 0)
      throw new UserError('NO_NEIGHBOURS', `${quoteTerm(term)} has no nearest neighbour in this text.`);
    // Accept every term whose cosine is equal at the panel's precision of 2 decimals.
    const tiedNeighbours = nearest.filter(
      ({ similarity }) => similarity.toFixed(2) === nearest[0].similarity.toFixed(2),
    );
    return {
      value: [nearest[0].term],
      alternativeValues: tiedNeighbours.map(({ term }) => [term]),
      solutionSteps: [
        `By cosine: ${formatList(nearest.slice(0, 4).map((neighbour) => `${escapeInvisibleCharacters(neighbour.term)} ${neighbour.similarity.toFixed(2)}`))}`,
      ],
    };
  },

  async similarity({ corpusIndex }: EditorState, firstTerm: string, secondTerm: string): Promise<MeasureResult> {
    const [a, b] = [
      await getCheckedWordVector(corpusIndex, firstTerm),
      await getCheckedWordVector(corpusIndex, secondTerm),
    ].map(({ vector }) => Float64Array.from(vector));
    const formatVector = (vector: Float64Array) => `[${formatList(Array.from(vector, formatScore))}]`;
    return {
      value: [computeCosineSimilarity(a, b)],
      solutionSteps: [`a = ${formatVector(a)}`, `b = ${formatVector(b)}`, 'cosine = a · b / (‖a‖ × ‖b‖)'],
    };
  },
};
