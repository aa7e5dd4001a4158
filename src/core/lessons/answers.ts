import type { MeasureValue, ValueFormat } from './measures.ts';

/** The expected input for each format, shown in the answer field and after an unparsable answer. */
export const ANSWER_FORMAT_HINTS: Record<ValueFormat, string> = {
  count: 'a whole number',
  score: 'a number, to 3 decimals',
  shape: 'sizes, such as 4 x 9',
  list: 'numbers, such as 0 2 1',
  terms: 'a word, or letters',
};

interface ParsedNumber {
  value: number;
  /** Half a unit in the last decimal place, or 0 if the number has too few digits to be accepted as rounded. */
  roundingError: number;
}

/** Allows for rounding in the student's intermediate results. */
const RELATIVE_TOLERANCE = 0.005;
const DECIMAL_PATTERN = /^-?(?:\d+\.?\d*|\.\d+)$/;

function parseNumber(text: string): ParsedNumber | undefined {
  const [numerator, denominator, ...extraParts] = text.split('/');
  if (
    !DECIMAL_PATTERN.test(numerator) ||
    extraParts.length > 0 ||
    (denominator !== undefined && !DECIMAL_PATTERN.test(denominator))
  )
    return undefined;
  const value = Number(numerator) / Number(denominator ?? 1);
  const decimalCount = denominator === undefined ? (numerator.split('.')[1]?.length ?? 0) : 0;
  const significantDigitCount = numerator.replace(/\D/g, '').replace(/^0+/, '').length;
  return Number.isFinite(value)
    ? { value, roundingError: decimalCount >= 2 && significantDigitCount >= 2 ? 0.5 / 10 ** decimalCount : 0 }
    : undefined;
}

function parseNumbers(answer: string, format: ValueFormat): ParsedNumber[] | undefined {
  let text = answer
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/\s*\/\s*/g, '/')
    .trim();
  if (format === 'count') text = text.replace(/,(?=\d{3}\b)/g, '');
  if (format === 'score') text = text.replace(',', '.');
  if (format === 'shape') text = text.replace(/by|[x×*]/gi, ' ');
  const numbers = text
    .split(/[\s,;()[\]]+/)
    .filter(Boolean)
    .map(parseNumber);
  const isScalar = format === 'count' || format === 'score';
  return numbers.length === 0 || (isScalar && numbers.length > 1) || numbers.includes(undefined)
    ? undefined
    : (numbers as ParsedNumber[]);
}

/** An integer must match exactly. Other values may be rounded, to at least two decimals and two significant digits. */
function isClose({ value, roundingError }: ParsedNumber, expected: number): boolean {
  if (Number.isInteger(expected)) return value === expected;
  return Math.abs(value - expected) <= Math.max(roundingError * 1.001, RELATIVE_TOLERANCE * Math.abs(expected));
}

const normalizeTermAnswer = (text: string) =>
  text
    .toLowerCase()
    .replace(/["'“”‘’`]/g, '')
    .split(/[\s,+]+/)
    .filter(Boolean)
    .join(' ');

/** Returns a predicate for the values that `answer` matches, or `undefined` if it cannot be parsed in `format`. */
export function createAnswerMatcher(
  answer: string,
  format: ValueFormat,
): ((value: MeasureValue) => boolean) | undefined {
  if (answer.trim() === '') return undefined;
  if (format === 'terms')
    return (value) =>
      [value.join(' '), value.join('')].some(
        (expected) => normalizeTermAnswer(expected) === normalizeTermAnswer(answer),
      );
  const numbers = parseNumbers(answer, format);
  return (
    numbers &&
    ((value) =>
      value.length === numbers.length && numbers.every((parsed, index) => isClose(parsed, Number(value[index]))))
  );
}
