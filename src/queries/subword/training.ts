import type { PairCount } from '../../core/tokenization/subword/bpe/pair-queue.ts';
import type { BpeTokenizer } from '../../core/tokenization/subword/bpe/tokenizer.ts';
import type { BpeTrainingResult } from '../../core/tokenization/subword/bpe/trainer.ts';
import { UserError } from '../../core/util/errors.ts';
import { formatCount, truncateText } from '../../core/util/format.ts';
import { SUBWORD_LIMITS } from '../../core/util/limits.ts';
import { createYieldPoint } from '../../core/util/yield-point.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';

/** The training text, and the maximum number of byte-pair merges to learn. */
export interface BytePairTrainingOptions {
  scope: 'text' | 'corpus';
  maxMergeCount: number;
}

const PREVIEW_LENGTH = 1200;

const importBytePairModule = () => import('../../core/tokenization/subword/bpe/index.ts');
const memoizeTraining = createWeakMemo<object, Promise<BpeTrainingResult | undefined>>();

/** Trains cooperatively. Returns `undefined` as soon as `shouldContinue` returns false. */
async function trainCooperatively(
  texts: string[],
  maxMergeCount: number,
  shouldContinue: () => boolean,
): Promise<BpeTrainingResult | undefined> {
  const { trainBpe, WordCounts } = await importBytePairModule();
  function* generateSteps() {
    const wordCounts = new WordCounts();
    for (const text of texts) yield* wordCounts.addText(text);
    return yield* trainBpe(wordCounts, maxMergeCount);
  }
  const yieldIfDue = createYieldPoint();
  for (const iterator = generateSteps(); shouldContinue(); ) {
    const step = iterator.next();
    if (step.done) return step.value;
    const pendingYield = yieldIfDue();
    if (pendingYield) await pendingYield;
  }
  return undefined;
}

function getInspectedTexts(editor: EditorState) {
  const { inspectionTarget } = editor;
  const source = inspectionTarget && editor.getSource(inspectionTarget.sourceId);
  const texts = source
    ? (inspectionTarget.spans?.map(({ start, end }) => source.text.slice(start, end)) ?? [source.text])
    : [];
  return { source, texts };
}

/** Returns the cached training result, or trains. Restarts if the training text changes in the meantime. */
export async function getBytePairTraining(
  editor: EditorState,
  options: BytePairTrainingOptions,
): Promise<BpeTrainingResult> {
  const { scope, maxMergeCount } = options;
  if (!Number.isInteger(maxMergeCount) || maxMergeCount < 1 || maxMergeCount > SUBWORD_LIMITS.maxMergeCount)
    throw new UserError(
      'INVALID_MERGE_COUNT',
      `The number of merges must be an integer from 1 to ${formatCount(SUBWORD_LIMITS.maxMergeCount)}; received ${maxMergeCount}.`,
    );
  if (scope === 'corpus') await editor.corpusIndex.getFittedCorpus();
  const getTrainingInput = () =>
    scope === 'corpus' ? editor.corpusIndex.corpus.documents : (getInspectedTexts(editor).source ?? editor);
  const trainingInput = getTrainingInput();
  const spansKey = scope === 'text' && JSON.stringify(editor.inspectionTarget?.spans);
  const training = await memoizeTraining(trainingInput, [maxMergeCount, spansKey], () => {
    const texts =
      scope === 'corpus'
        ? editor.corpusIndex.corpus.documents.map(({ text }) => text)
        : getInspectedTexts(editor).texts;
    return trainCooperatively(texts, maxMergeCount, () => getTrainingInput() === trainingInput);
  });
  if (training) return training;
  // Evict the cancelled result: the same input can become current again, as when the user returns to a file.
  memoizeTraining(trainingInput, [undefined, undefined], async () => undefined);
  return getBytePairTraining(editor, options);
}

export const describePair = (tokenizer: BpeTokenizer, { left, right, count }: PairCount) => ({
  left: tokenizer.getTerm(left),
  right: tokenizer.getTerm(right),
  count,
});

/** Returns the training state after `requestedStep` merges, clamped to the number of merges learnt. */
export async function getBytePairStep(editor: EditorState, options: BytePairTrainingOptions, requestedStep: number) {
  const { merges, steps } = await getBytePairTraining(editor, options);
  const step = Math.max(0, Math.min(requestedStep, merges.length));
  const { BpeTokenizer, BYTE_COUNT } = await importBytePairModule();
  const tokenizer = new BpeTokenizer(merges.slice(0, step));
  const [previewText = editor.corpusIndex.corpus.documents[0]?.text ?? ''] = getInspectedTexts(editor).texts;
  const newestId = step > 0 ? BYTE_COUNT + step - 1 : undefined;
  return {
    step,
    mergeCount: merges.length,
    vocabularySize: BYTE_COUNT + step,
    /** The length of the training text: `byteCount` before any merge, `tokenCount` at this step. */
    byteCount: steps[0].tokenCount,
    tokenCount: steps[step].tokenCount,
    /** The merge applied at this step. */
    lastMerge:
      step > 0
        ? { ...describePair(tokenizer, merges[step - 1]), term: tokenizer.getTerm(BYTE_COUNT + step - 1) }
        : undefined,
    /** The most frequent pairs at this step, in descending order. The first is merged next. */
    pairs: steps[step].pairs.map((pair) => describePair(tokenizer, pair)),
    /** The tokens of the first `PREVIEW_LENGTH` characters of the inspected text. */
    preview: tokenizer
      .encode(truncateText(previewText, PREVIEW_LENGTH))
      .map((id) => ({ term: tokenizer.getTerm(id), id, isNew: id === newestId })),
    isPreviewTruncated: previewText.length > PREVIEW_LENGTH,
  };
}

/** Serializes all learnt merges in the tokenizer.json format. */
export async function serializeBytePairTokenizer(
  editor: EditorState,
  options: BytePairTrainingOptions,
): Promise<string> {
  const { BpeTokenizer } = await importBytePairModule();
  return new BpeTokenizer((await getBytePairTraining(editor, options)).merges).toJson();
}
