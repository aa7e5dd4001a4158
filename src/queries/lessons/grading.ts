import { createAnswerMatcher } from '../../core/lessons/answers.ts';
import {
  formatMeasureValue,
  MEASURES,
  type Measure,
  type MeasureName,
  type MeasureValue,
} from '../../core/lessons/measures.ts';
import { listRecipeVariants } from '../../core/lessons/recipe-variants.ts';
import { parseRecipe } from '../../core/recipe/schema.ts';
import { UserError } from '../../core/util/errors.ts';
import { CorpusIndex } from '../corpus-index.ts';
import { EditorState } from '../editor-state.ts';
import { EMBEDDING_MEASURES } from './embedding-measures.ts';
import { type MeasureResult, requireLessonText } from './measure.ts';
import { MERGE_MEASURES } from './merge-measures.ts';
import { SCORE_MEASURES } from './score-measures.ts';
import { SEQUENCE_MEASURES } from './sequence-measures.ts';

const MEASURE_EVALUATORS: Record<MeasureName, (editor: EditorState, ...args: never[]) => Promise<MeasureResult>> = {
  ...SEQUENCE_MEASURES,
  ...SCORE_MEASURES,
  ...MERGE_MEASURES,
  ...EMBEDDING_MEASURES,
};

export const evaluateMeasure = (editor: EditorState, { name, args }: Measure) =>
  MEASURE_EVALUATORS[name](editor, ...(args as never[]));

/** Evaluates `measure` and formats its value for display in the lesson. */
export async function formatMeasure(editor: EditorState, measure: Measure): Promise<string> {
  return formatMeasureValue((await evaluateMeasure(editor, measure)).value, MEASURES[measure.name].format);
}

export interface GradingResult {
  outcome: 'right' | 'wrong' | 'unreadable';
  /** Names the error or convention that produces the wrong answer, if one is recognized. */
  feedback?: string;
  value: string;
  solutionSteps: string[];
}

/** Grades `answer`. If it is undefined, returns the solution with the outcome 'wrong'. */
export async function gradeAnswer(editor: EditorState, measure: Measure, answer?: string): Promise<GradingResult> {
  const { format } = MEASURES[measure.name];
  const { value, solutionSteps, alternativeValues = [], commonErrors = [] } = await evaluateMeasure(editor, measure);
  const solution = { value: formatMeasureValue(value, format), solutionSteps };
  if (answer === undefined) return { outcome: 'wrong', ...solution };
  const matchesAnswer = createAnswerMatcher(answer, format);
  if (!matchesAnswer) return { outcome: 'unreadable', ...solution };
  if ([value, ...alternativeValues].some(matchesAnswer)) return { outcome: 'right', ...solution };
  const feedback =
    commonErrors.find((commonError) => matchesAnswer(commonError.value))?.feedback ??
    (await findMatchingConvention(editor, measure, matchesAnswer));
  return { outcome: 'wrong', feedback, ...solution };
}

/** Re-evaluates `measure` on a copy of the text under each recipe variant, and describes the first that matches. */
async function findMatchingConvention(
  editor: EditorState,
  measure: Measure,
  matchesAnswer: (value: MeasureValue) => boolean,
) {
  const { recipe, corpus } = editor.corpusIndex;
  if (MEASURES[measure.name].format === 'terms' || recipe.model) return undefined;
  const { source } = await requireLessonText(editor);
  const documents = corpus.getSourceDocuments(source.id);
  const variantIndex = await CorpusIndex.create(recipe, corpus.analyzer.platform);
  const variantEditor = new EditorState(variantIndex);
  variantEditor.inspectionTarget = editor.inspectionTarget;
  variantEditor.vocabularyScope = editor.vocabularyScope;
  variantEditor.texts.set(source.id, source);
  for (const { change, phrase } of listRecipeVariants(recipe)) {
    try {
      await variantIndex.setRecipe(parseRecipe({ ...recipe, ...change }));
      await variantIndex.corpus.setDocuments(source.id, documents);
      if (matchesAnswer((await evaluateMeasure(variantEditor, measure)).value)) return `That is the answer ${phrase}.`;
    } catch (error) {
      // The measure is undefined under this convention, for example because its term is dropped.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return undefined;
}
