// Diagnoses the vocabulary stages: `minDf`, `maxDf`, `maxTerms` and a fixed vocabulary.

import type { Recipe, Threshold } from '../recipe/schema.ts';
import { formatThreshold } from '../recipe/thresholds.ts';
import type { TermKey } from '../tokenization/string-table.ts';
import { formatCount, formatPlural } from '../util/format.ts';
import { getRankingFrequencies } from '../vectorization/term-selection.ts';
import { NO_ID } from '../vectorization/vocabulary.ts';
import type { DiagnosisContext } from './context.ts';
import { createDropDiagnosis, createMessage, type PipelineStage, quoteText, type TermDiagnosis } from './diagnosis.ts';
import { FIT_VOCABULARY, type RecipeFix } from './empty-vocabulary.ts';

export const occursInCorpus = ({ corpus }: DiagnosisContext, term: string): boolean =>
  corpus.documentFrequency[corpus.analyzer.terms.findKey(term)] > 0;

/** Returns the stage that excluded the term `key` from the vocabulary, or `undefined` if the term is included. */
export function findDropStage({ corpus, vocabulary }: DiagnosisContext, key: TermKey): PipelineStage | undefined {
  const id = vocabulary.getId(key);
  if (id !== NO_ID && vocabulary.keys[id] === key) return undefined;
  if (corpus.analyzer.fixedVocabulary) return 'vocabulary';
  const df = corpus.documentFrequency[key];
  return df < vocabulary.pruning.minDf ? 'min-df' : df > vocabulary.pruning.maxDf ? 'max-df' : 'max-features';
}

/** Diagnoses a `term` that occurs in the corpus. `surfaceForm` is the user's input before normalization. */
export function diagnoseCountedTerm(context: DiagnosisContext, term: string, surfaceForm = term): TermDiagnosis {
  const { corpus, vocabulary, recipe, name } = context;
  const key = corpus.analyzer.terms.findKey(term);
  const stage = findDropStage(context, key);
  const subjectPhrase =
    surfaceForm === term ? quoteText(term) : createMessage`${quoteText(surfaceForm)} becomes ${quoteText(term)}, which`;
  const df = corpus.documentFrequency[key];
  const documentCount = vocabulary.documentCount;
  if (!stage) {
    const location =
      documentCount > 1 ? `in ${formatCount(df)} of ${formatPlural(documentCount, 'document')}` : `in ${name}`;
    const countText = formatPlural(corpus.totalCount[key], 'time');
    const message = createMessage`${subjectPhrase} has index ${String(vocabulary.getId(key))}. It occurs ${countText} ${location}.`;
    return { status: 'kept', stage: null, message, term };
  }
  const { minDf, maxDf } = vocabulary.pruning;
  const frequencyText = `is in ${formatPlural(df, 'document')}`;
  let cause = 'is not in the fixed vocabulary';
  if (stage === 'min-df')
    cause = `${frequencyText}; the minimum is ${describeThreshold(recipe.minDf, minDf, documentCount)}`;
  if (stage === 'max-df')
    cause = `${frequencyText}; the maximum is ${describeThreshold(recipe.maxDf, maxDf, documentCount)}`;
  if (stage === 'max-features') cause = describeMaxTerms(context, key);
  const unknownNote = vocabulary.unknownId === NO_ID ? '' : ' It is counted in the unknown slot.';
  const singleDocumentNote =
    documentCount === 1 && stage.endsWith('-df') ? ` This vocabulary is made from one document alone.` : '';
  const fix = stage === 'vocabulary' ? FIT_VOCABULARY : createThresholdFix(context, key);
  return {
    ...createDropDiagnosis(stage, createMessage`${subjectPhrase} ${cause}.${singleDocumentNote}${unknownNote}`, fix),
    term,
  };
}

/**
 * Formats a threshold. A proportion is not rounded to whole documents, so the resulting document count is shown too.
 */
export function describeThreshold(threshold: Threshold, resolvedCount: number, documentCount: number): string {
  if ('count' in threshold) return formatCount(threshold.count);
  // 0.07 × 100 is slightly above 7 in floating point, in scikit-learn too. Rounding it would hide why a term was
  // dropped.
  const rounded = Number(resolvedCount.toPrecision(12));
  const product = Number.isInteger(rounded) ? resolvedCount : rounded;
  return `${product} (${formatThreshold(threshold)} of ${formatCount(documentCount)})`;
}

function describeMaxTerms({ corpus, recipe, vocabulary }: DiagnosisContext, key: TermKey): string {
  const frequency = getRankingFrequencies(corpus, recipe)[key];
  const cutoffFrequency = vocabulary.pruning.cutoff?.frequency ?? 0;
  const describeFrequency = (count: number) =>
    recipe.tf === 'binary' ? `is in ${formatPlural(count, 'document')}` : `occurs ${formatPlural(count, 'time')}`;
  const limitText = `the cap of ${formatPlural(recipe.maxTerms ?? 0, 'term')}`;
  if (frequency < cutoffFrequency)
    return `${describeFrequency(frequency)}; the last term under ${limitText} ${describeFrequency(cutoffFrequency)}`;
  const order = recipe.order === 'keras' ? 'reverse code-point order, as in Keras' : 'code-point order';
  const warning = recipe.order === 'keras' ? '' : '. scikit-learn may break it either way';
  return `${describeFrequency(frequency)}, as does the last term under ${limitText}: it lost a tie, which is broken by ${order}${warning}`;
}

/**
 * Returns the smallest change to `minDf`, `maxDf` and `maxTerms` that keeps the term `key` and all terms tied with it.
 */
function createThresholdFix({ corpus, recipe, vocabulary: { pruning } }: DiagnosisContext, key: TermKey): RecipeFix {
  const { documentFrequency } = corpus;
  const df = documentFrequency[key];
  const change: Partial<Recipe> = {};
  const labels: string[] = [];
  if (df < pruning.minDf) {
    change.minDf = { count: df };
    labels.push(`lower the minimum to ${formatCount(df)}`);
  }
  if (df > pruning.maxDf) {
    change.maxDf = df === corpus.documentCount ? { proportion: 1 } : { count: df };
    labels.push(`raise the maximum to ${formatCount(df)}`);
  }
  if (recipe.maxTerms !== null) {
    const frequencies = getRankingFrequencies(corpus, recipe);
    const minDf = Math.max(1, Math.min(df, pruning.minDf));
    const maxDf = Math.max(df, pruning.maxDf);
    let rank = 0;
    for (let otherKey = 0; otherKey < frequencies.length; otherKey++) {
      const isInRange = documentFrequency[otherKey] >= minDf && documentFrequency[otherKey] <= maxDf;
      if (isInRange && frequencies[otherKey] >= frequencies[key]) rank++;
    }
    if (rank > recipe.maxTerms) {
      change.maxTerms = rank;
      labels.push(`raise the cap to ${formatCount(rank)}`);
    }
  }
  return { label: labels.join(' and ').replace(/^./, (first) => first.toUpperCase()), change };
}
