import { formatPlural, formatScore } from '../util/format.ts';
import { type Formula, formatFormula, substituteValues } from './formulas.ts';
import type { Score, ScoreFactor } from './weighting.ts';

export const WEIGHT_NAMES = { binary: 'Binary bag', count: 'Count', tf: 'TF', tfidf: 'TF-IDF' } as const;

/** One equation in the derivation of a score: `name = expressions[0] = expressions[1] = … = value`. */
export interface ScoreStep {
  name: string;
  expressions: string[];
  /** The formulas of `expressions`, for typesetting. Empty if the only expression is a text note. */
  formulas: Formula[];
  /** Set for the norm, which is a sum over the row rather than a formula of one cell. */
  sum?: Score['norm'];
  value: number;
}

/**
 * Returns the derivation of a score: for each factor its formula, the formula with values substituted, and the result.
 */
export function computeScoreSteps({ weight, values, logBase, tf, idf, norm, value }: Score): ScoreStep[] {
  const createFormulaStep = (name: string, candidates: Formula[], value: number): ScoreStep => {
    const formulas = candidates.filter((formula) => typeof formula !== 'number');
    return { name, expressions: formulas.map((formula) => formatFormula(formula, logBase)), formulas, value };
  };
  const createFactorStep = (name: string, { formula, note = '', value }: ScoreFactor): ScoreStep =>
    formula === undefined
      ? { name, expressions: [note], formulas: [], value }
      : createFormulaStep(name, [formula, substituteValues(formula, values)], value);
  if (weight !== 'tfidf') return [createFactorStep(WEIGHT_NAMES[weight], tf)];
  const steps = [createFactorStep('TF', tf), createFactorStep('IDF', idf)];
  const product: Formula = ['×', tf.value, idf.value];
  if (norm.kind === 'none') return [...steps, createFormulaStep('TF-IDF', [product], value)];
  const sum = norm.kind === 'l2' ? '√Σ(TF × IDF)²' : 'Σ(TF × IDF)';
  return [
    ...steps,
    {
      name: 'norm',
      expressions: [`${sum} over ${formatPlural(norm.termCount, 'term')}`],
      formulas: [],
      sum: norm,
      value: norm.value,
    },
    createFormulaStep('TF-IDF', [['/', product, norm.value]], value),
  ];
}

/** Formats a step on one line. `formatResult` can add markup to the final value. */
export const formatScoreStep = (
  { name, expressions, value }: ScoreStep,
  formatResult = (result: string) => result,
): string => [name, ...expressions, formatResult(formatScore(value))].join(' = ');
