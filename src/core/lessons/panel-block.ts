import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { parseRecipe, type RecipeDraft, recipeDraftSchema } from '../recipe/schema.ts';
import { isEncodingName, OPENAI_ENCODINGS } from '../recipe/subword-names.ts';
import { getErrorMessage } from '../util/errors.ts';
import { LESSON_LIMITS, LessonParseError, type StepConfig, VIEW_NAMES } from './lesson.ts';

const termSchema = z.union([z.string(), z.number().transform(String)]);
const panelSchema = z
  .strictObject({
    // YAML parses `logBase: 10` as a number.
    recipe: z.preprocess(
      (draft) => (typeof draft === 'string' ? { preset: draft } : draft),
      recipeDraftSchema.extend({ logBase: z.preprocess(String, recipeDraftSchema.shape.logBase).optional() }),
    ),
    view: z.enum(VIEW_NAMES),
    unit: z.enum(['line', 'sentence', 'paragraph']),
    indices: z.enum(['text', 'corpus']),
    merges: z.int().min(0).max(LESSON_LIMITS.maxMergeCount),
    inspector: z.boolean(),
    select: z.union([termSchema, z.tuple([termSchema, z.int().min(1)])], 'expected a term, or [term, document]'),
  })
  .partial();

/** Parses YAML that starts at line `firstLine` of the lesson. `getFieldLine` maps a field path to its line. */
export function parseYaml(source: string, firstLine: number) {
  const lineCounter = new LineCounter();
  const yaml = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const getOffsetLine = (offset = 0) =>
    firstLine + lineCounter.linePos(Math.min(offset, source.trimEnd().length)).line - 1;
  const [error] = yaml.errors;
  if (error) throw new LessonParseError(getOffsetLine(error.pos[0]), `This is not valid YAML: ${error.message}.`);
  const getFieldLine = (path: PropertyKey[]): number => {
    if (path.length === 0) return firstLine;
    const parent = yaml.getIn(path.slice(0, -1), true);
    const field = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1));
    return field && isNode(field.key) ? getOffsetLine(field.key.range?.[0]) : getFieldLine(path.slice(0, -1));
  };
  try {
    return { value: (yaml.toJS() ?? {}) as unknown, getFieldLine };
  } catch (error) {
    throw new LessonParseError(firstLine, `This is not valid YAML: ${getErrorMessage(error)}.`);
  }
}

/** Returns the fields of the step configuration that a `panel` block sets. */
export function parsePanelBlock(source: string, firstLine: number): Partial<StepConfig> {
  const { value, getFieldLine } = parseYaml(source, firstLine);
  const result = panelSchema.safeParse(value);
  if (!result.success) {
    const [issue] = result.error.issues;
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
    throw new LessonParseError(getFieldLine(path), `${issue.path.join('.') || 'panel'}: ${issue.message}.`);
  }
  const { recipe, select, ...otherFields } = result.data;
  const config: Partial<StepConfig> = otherFields;
  if (select !== undefined)
    config.select = Array.isArray(select) ? { term: select[0], document: select[1] } : { term: select };
  if (!recipe) return config;
  const externalField = findExternalField(recipe);
  if (externalField) throw new LessonParseError(getFieldLine(['recipe', externalField.field]), externalField.message);
  try {
    return { ...config, recipe: parseRecipe(recipe, 'recipe') };
  } catch (error) {
    throw new LessonParseError(getFieldLine(['recipe']), `${getErrorMessage(error)}.`);
  }
}

/** Returns the recipe field that would read a file or start a download. Lessons may do neither. */
export function findExternalField({ model, vocabulary }: RecipeDraft) {
  if (model && !isEncodingName(model))
    return {
      field: 'model',
      message: `recipe.model is "${model}", but a lesson reads no file and downloads nothing. Use one of ${Object.keys(OPENAI_ENCODINGS).join(', ')}.`,
    };
  if (vocabulary && !Array.isArray(vocabulary))
    return {
      field: 'vocabulary',
      message: 'recipe.vocabulary names a file, but a lesson reads no other file. Use a list of terms.',
    };
  return undefined;
}
