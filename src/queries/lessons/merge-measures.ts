// Lesson measures of byte-pair training on the lesson's text.

import { LESSON_LIMITS } from '../../core/lessons/lesson.ts';
import { UserError } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../core/util/format.ts';
import type { EditorState } from '../editor-state.ts';
import { getBytePairStep } from '../subword/training.ts';
import { formatList, type MeasureResult } from './measure.ts';

/** Returns the training states before and after the 1-based `mergeNumber`, and the pair that it merges. */
async function getMergeStates(editor: EditorState, mergeNumber: number) {
  const options = { scope: 'text', maxMergeCount: LESSON_LIMITS.maxMergeCount } as const;
  const before = await getBytePairStep(editor, options, mergeNumber - 1);
  if (mergeNumber > before.mergeCount)
    throw new UserError(
      'MERGE_NOT_FOUND',
      `There is no merge ${formatCount(mergeNumber)}: the text yields ${formatPlural(before.mergeCount, 'merge')}.`,
    );
  const [mergedPair] = before.pairs;
  return { before, mergedPair, after: await getBytePairStep(editor, options, mergeNumber) };
}

const formatPair = ({ left, right }: { left: string; right: string }) =>
  `${escapeInvisibleCharacters(left)} + ${escapeInvisibleCharacters(right)}`;

export const MERGE_MEASURES = {
  async merge(editor: EditorState, mergeNumber: number): Promise<MeasureResult> {
    const { before, mergedPair } = await getMergeStates(editor, mergeNumber);
    const tiedPairs = before.pairs.filter(({ count }) => count === mergedPair.count);
    return {
      value: [mergedPair.left, mergedPair.right],
      alternativeValues: tiedPairs.map(({ left, right }) => [left, right]),
      solutionSteps: [
        `The most frequent pairs: ${formatList(before.pairs.map((pair) => `${formatPair(pair)} (${pair.count})`))}`,
      ],
    };
  },

  async 'tokens-after'(editor: EditorState, mergeNumber: number): Promise<MeasureResult> {
    const { before, mergedPair, after } = await getMergeStates(editor, mergeNumber);
    const replacementCount = before.tokenCount - after.tokenCount;
    return {
      value: [after.tokenCount],
      solutionSteps: [
        `${formatPair(mergedPair)} is joined in ${formatPlural(replacementCount, 'place')}, and each time two tokens become one.`,
        `${[before.tokenCount, replacementCount].map(formatCount).join(' − ')} = ${formatCount(after.tokenCount)}`,
      ],
      commonErrors: [
        {
          value: [before.tokenCount - 2 * replacementCount],
          feedback: 'That takes both tokens away. One new token stays.',
        },
      ],
    };
  },
};
