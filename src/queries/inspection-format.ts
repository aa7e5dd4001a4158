// Formats an `Inspection` for the editor hover and the panel. Both import it, so it must not import heavy modules.

import { getKeys } from '../core/recipe/languages.ts';
import { formatCount, formatPlural, formatScore } from '../core/util/format.ts';
import { computeScoreSteps, type ScoreStep } from '../core/vectorization/score-steps.ts';
import type { Score } from '../core/vectorization/weighting.ts';
import type { ConventionStep } from './diagnostics/conventions.ts';
import type { CorpusTermScore, Inspection } from './inspection.ts';

export function formatIndexSentence({ id, isUnknown, vocabulary }: Inspection): string {
  const vocabularyPhrase = `${vocabulary.name} of ${formatCount(vocabulary.size)}`;
  if (id < 0) return `has no index: it is not in ${vocabularyPhrase}`;
  return isUnknown
    ? `is not in ${vocabularyPhrase}, so it gets the unknown index ${id}`
    : `index ${id} in ${vocabularyPhrase}`;
}

export function formatCountSentence({ inText, inCorpus, token }: Inspection): string {
  return [
    inText && `${formatCount(inText.count)} in ${inText.name}`,
    'score' in inCorpus &&
      `${inCorpus.isUnknownToken ? formatPlural(inCorpus.totalCount, 'unknown token') : formatCount(inCorpus.totalCount)} in the corpus`,
    token?.status === 'cut' && 'this one is past the maximum length',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Formats a one-hot vector, abbreviating each run of more than 6 zeros. */
export function formatOneHotPreview({ id, vocabulary: { size } }: Inspection): string {
  const formatZeros = (count: number) => (count <= 6 ? '0 '.repeat(count) : `0 …${formatCount(count - 2)} zeros… 0 `);
  return `[ ${formatZeros(id)}1 ${formatZeros(size - id - 1)}]`;
}

/** Returns the predicate of the document frequency sentence, such as "have it" in "3 of 5 documents have it". */
export function formatFrequencyPredicate({ score: { values, isFrozen }, isUnknownToken }: CorpusTermScore): string {
  const objectPhrase = isUnknownToken ? 'unknown tokens' : 'it';
  return isFrozen
    ? `had ${objectPhrase} when the vocabulary was frozen`
    : `${values.df === 1 ? 'has' : 'have'} ${objectPhrase}`;
}

export function formatFrequencySentence(corpusStatistics: CorpusTermScore): string {
  const { df, N } = corpusStatistics.score.values;
  return `${formatCount(df)} of ${formatPlural(N, 'document')} ${formatFrequencyPredicate(corpusStatistics)}`;
}

/**
 * Describes what a convention step changed relative to `previousScore`: returns the affected formula step, or a string
 * that lists the changed inputs.
 */
export function describeConventionStep({ factor, score }: ConventionStep, previousScore?: Score): ScoreStep | string {
  if (!score) return 'The word has no column here.';
  const steps = computeScoreSteps(score);
  const changedStep = steps.find(({ name }) => name === factor);
  if (changedStep) return changedStep;
  if (!previousScore || factor) return steps[steps.length - 1];
  const getScoreInputs = ({ values: { count, length, df }, tf, norm }: Score) => ({
    count,
    df,
    length: Array.isArray(tf.formula) && tf.formula.includes('length') ? length : 0,
    norm: norm.value,
  });
  const [previousInputs, currentInputs] = [getScoreInputs(previousScore), getScoreInputs(score)];
  return getKeys(currentInputs)
    .filter((name) => previousInputs[name] !== currentInputs[name])
    .map((name) => `${name} ${formatScore(previousInputs[name])} → ${formatScore(currentInputs[name])}`)
    .join(', ');
}

export const NO_CONVENTION_MESSAGE =
  'No combination of TF, IDF, logarithm and norm gives that value. Check what you counted against count, length, df and N; if you rounded on the way, give fewer digits.';
