// Formulas are expression trees. A score is computed and explained from the same tree, so the two cannot disagree.
import type { Recipe } from '../recipe/schema.ts';
import { formatScore } from '../util/format.ts';

export type FormulaVariable = 'count' | 'length' | 'N' | 'df';
export type FormulaValues = Partial<Record<FormulaVariable, number>>;
export type LogBase = Recipe['logBase'];
export type Formula = number | FormulaVariable | ['+' | '×' | '/' | 'min', Formula, Formula] | ['log', Formula];

export const TF_FORMULAS: Record<Recipe['tf'], Formula> = {
  count: 'count',
  binary: ['min', 'count', 1],
  log: ['+', 1, ['log', 'count']],
  relative: ['/', 'count', 'length'],
};

export const IDF_FORMULAS: Record<Recipe['idf'], Formula> = {
  none: 1,
  plain: ['log', ['/', 'N', 'df']],
  positive: ['log', ['/', ['+', 'N', 1], 'df']],
  'plus-one': ['+', ['log', ['/', 'N', 'df']], 1],
  smooth: ['+', ['log', ['/', ['+', 'N', 1], ['+', 'df', 1]]], 1],
  keras: ['log', ['+', 1, ['/', 'N', ['+', 'df', 1]]]],
};

const LOGARITHMS = { e: Math.log, 2: Math.log2, 10: Math.log10 };
export const LOG_NAMES = { e: 'ln', 2: 'log₂', 10: 'log₁₀' };

export function evaluateFormula(formula: Formula, values: FormulaValues, base: LogBase): number {
  if (typeof formula === 'number') return formula;
  if (typeof formula === 'string') return values[formula] ?? Number.NaN;
  const left = evaluateFormula(formula[1], values, base);
  if (formula[0] === 'log') return LOGARITHMS[base](left);
  const right = evaluateFormula(formula[2], values, base);
  if (formula[0] === 'min') return Math.min(left, right);
  if (formula[0] === '×') return left * right;
  return formula[0] === '+' ? left + right : left / right;
}

/** Returns `formula` with each variable that is in `values` replaced by its value. */
export function substituteValues(formula: Formula, values: FormulaValues): Formula {
  if (typeof formula === 'number') return formula;
  if (typeof formula === 'string') return values[formula] ?? formula;
  if (formula[0] === 'log') return ['log', substituteValues(formula[1], values)];
  return [formula[0], substituteValues(formula[1], values), substituteValues(formula[2], values)];
}

/** Formats `formula` as one line of plain text. */
export function formatFormula(formula: Formula, base: LogBase): string {
  if (typeof formula === 'number') return formatScore(formula);
  if (typeof formula === 'string') return formula;
  const formatOperand = (operand: Formula) => formatFormula(operand, base);
  const formatGroupedOperand = (operand: Formula) =>
    Array.isArray(operand) && operand[0] === '+' ? `(${formatOperand(operand)})` : formatOperand(operand);
  if (formula[0] === 'log') return `${LOG_NAMES[base]}(${formatOperand(formula[1])})`;
  const [operator, left, right] = formula;
  if (operator === 'min') return `min(${formatOperand(left)}, ${formatOperand(right)})`;
  return operator === '+'
    ? `${formatOperand(left)} + ${formatOperand(right)}`
    : `${formatGroupedOperand(left)} ${operator} ${formatGroupedOperand(right)}`;
}
