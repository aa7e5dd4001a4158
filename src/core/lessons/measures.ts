// A lesson contains no literal results. It uses measure expressions, such as `score(kite, 2)`, which the queries
// evaluate.

import { escapeInvisibleCharacters, formatCount, formatPlural, formatScore } from '../util/format.ts';
import { type CellReference, LessonParseError, type LessonViewName } from './lesson.ts';

/** How a value is formatted in a lesson and parsed from an answer. */
export type ValueFormat = 'count' | 'score' | 'shape' | 'list' | 'terms';
export type MeasureValue = number[] | string[];

type MeasureParameter = 'term' | 'document' | 'number' | 'matrix';

interface MeasureSignature {
  parameters: MeasureParameter[];
  /** The number of trailing parameters that are optional. */
  optionalCount?: number;
  format: ValueFormat;
  /** The views that may stay open, with their values hidden, while an exercise asks for this measure. */
  allowedViews: LessonViewName[];
}

const SEQUENCE_VIEWS: LessonViewName[] = ['tokens', 'vocabulary', 'one-hot', 'batch'];
const CELL_VIEWS: LessonViewName[] = ['tokens', 'heatmap'];

const SIGNATURES = {
  tokens: { parameters: ['document'], optionalCount: 1, format: 'count', allowedViews: [] },
  terms: { parameters: [], format: 'count', allowedViews: ['tokens'] },
  size: { parameters: [], format: 'count', allowedViews: ['tokens'] },
  documents: { parameters: [], format: 'count', allowedViews: ['tokens'] },
  index: { parameters: ['term'], format: 'count', allowedViews: ['tokens'] },
  ids: { parameters: ['document'], optionalCount: 1, format: 'list', allowedViews: SEQUENCE_VIEWS },
  'one-hot': { parameters: ['term'], format: 'list', allowedViews: SEQUENCE_VIEWS },
  shape: { parameters: ['matrix'], format: 'shape', allowedViews: ['tokens'] },
  zeros: { parameters: ['matrix'], format: 'count', allowedViews: [...SEQUENCE_VIEWS, 'heatmap'] },
  count: { parameters: ['term', 'document'], optionalCount: 1, format: 'count', allowedViews: CELL_VIEWS },
  df: { parameters: ['term'], format: 'count', allowedViews: CELL_VIEWS },
  tf: { parameters: ['term', 'document'], format: 'score', allowedViews: CELL_VIEWS },
  idf: { parameters: ['term'], format: 'score', allowedViews: CELL_VIEWS },
  score: { parameters: ['term', 'document'], format: 'score', allowedViews: CELL_VIEWS },
  row: { parameters: ['document'], format: 'list', allowedViews: CELL_VIEWS },
  merge: { parameters: ['number'], format: 'terms', allowedViews: ['merges'] },
  'tokens-after': { parameters: ['number'], format: 'count', allowedViews: ['merges'] },
  distance: { parameters: ['term', 'term'], format: 'score', allowedViews: SEQUENCE_VIEWS },
  pairs: { parameters: ['term'], format: 'count', allowedViews: ['tokens'] },
  nearest: { parameters: ['term'], format: 'terms', allowedViews: ['tokens', 'vocabulary'] },
  similarity: { parameters: ['term', 'term'], format: 'score', allowedViews: ['tokens', 'vocabulary'] },
} satisfies Record<string, MeasureSignature>;

export type MeasureName = keyof typeof SIGNATURES;
export const MEASURES: Record<MeasureName, MeasureSignature> = SIGNATURES;

export interface Measure {
  name: MeasureName;
  /** Strings for `term` and `matrix` parameters, and numbers for the others. */
  args: (string | number)[];
  line: number;
}

const MATRIX_NAMES = ['one-hot', 'batch', 'documents'];
const ARGUMENT_PATTERN = /\s*(?:("(?:[^"\\]|\\.)*")\s*|([^,"\s][^,"]*))(?:,|$)/y;

export function parseMeasure(source: string, line: number): Measure {
  const createError = (message: string) => new LessonParseError(line, message);
  const [, name, argumentText = ''] = /^([\w-]+)\s*(?:\((.*)\))?$/.exec(source.trim()) ?? [];
  if (!name)
    throw createError(
      `Expected one measure, such as index(kite), but found "${escapeInvisibleCharacters(source.trim())}".`,
    );
  if (!Object.hasOwn(MEASURES, name))
    throw createError(`There is no measure "${name}". Use one of: ${Object.keys(MEASURES).join(', ')}.`);

  const { parameters, optionalCount = 0 } = MEASURES[name as MeasureName];
  const rawArguments = splitArguments(argumentText.trim());
  if (!rawArguments)
    throw createError('Put a term that has a comma, a quote or only spaces in double quotes, as in JSON.');
  if (rawArguments.length > parameters.length || rawArguments.length < parameters.length - optionalCount)
    throw createError(
      `"${name}" received ${formatPlural(rawArguments.length, 'argument')}. Write it as ${parameters.length > 0 ? `${name}(${parameters.join(', ')})` : name}.`,
    );

  const args = rawArguments.map((argument, index) => {
    if (parameters[index] === 'matrix' && !MATRIX_NAMES.includes(argument))
      throw createError(`A matrix is one of ${MATRIX_NAMES.join(', ')}, not "${escapeInvisibleCharacters(argument)}".`);
    if (parameters[index] === 'term' || parameters[index] === 'matrix') return argument;
    if (!/^[1-9]\d{0,5}$/.test(argument))
      throw createError(`Expected a ${parameters[index]} from 1 up, not "${escapeInvisibleCharacters(argument)}".`);
    return Number(argument);
  });
  return { name: name as MeasureName, args, line };
}

function splitArguments(argumentText: string): string[] | undefined {
  const rawArguments: string[] = [];
  for (ARGUMENT_PATTERN.lastIndex = 0; ARGUMENT_PATTERN.lastIndex < argumentText.length; ) {
    const [, quoted, bare] = ARGUMENT_PATTERN.exec(argumentText) ?? [];
    try {
      rawArguments.push(bare?.trim() ?? JSON.parse(quoted ?? ''));
    } catch {
      return undefined;
    }
  }
  return rawArguments;
}

/** Returns the term and document arguments of a measure. */
export function getCellReference({ name, args }: Measure): CellReference {
  const getArgument = (parameter: MeasureParameter) => args[MEASURES[name].parameters.indexOf(parameter)];
  return { term: getArgument('term') as string | undefined, document: getArgument('document') as number | undefined };
}

export function formatMeasureValue(value: MeasureValue, format: ValueFormat): string {
  if (format === 'terms') return value.map((term) => escapeInvisibleCharacters(String(term))).join(' + ');
  const numbers = value as number[];
  if (format === 'shape') return numbers.map(formatCount).join(' × ');
  if (format !== 'list') return formatScore(numbers[0]);
  return `[${numbers.map((number) => (Number.isInteger(number) ? number : formatScore(number))).join(', ')}]`;
}
