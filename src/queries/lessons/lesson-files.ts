// Loads and drafts lesson files. The parsers are imported on first use.

import { segmentSource } from '../../core/corpus/segmentation.ts';
import {
  collectMeasures,
  LESSON_LIMITS,
  type Lesson,
  LessonParseError,
  type StepConfig,
} from '../../core/lessons/lesson.ts';
import type { Platform } from '../../core/tokenization/platform.ts';
import { UserError } from '../../core/util/errors.ts';
import { formatCount } from '../../core/util/format.ts';
import { CorpusIndex } from '../corpus-index.ts';
import { EditorState } from '../editor-state.ts';
import { inspectSelection } from '../inspection.ts';
import type { Selection } from '../selection.ts';
import { evaluateMeasure } from './grading.ts';
import { requireDocument, requireLessonText, requireTermId } from './measure.ts';

/** Creates the editor state that the panel has at a lesson step. */
export async function createStepState(
  { sample, recipe, unit, indices }: StepConfig,
  platform: Platform,
): Promise<EditorState> {
  const editor = new EditorState(await CorpusIndex.create(recipe, platform));
  const source = { id: 'sample', name: 'sample', text: sample };
  editor.texts.set(source.id, source);
  await editor.corpusIndex.corpus.setDocuments(source.id, segmentSource(unit, source));
  editor.inspectionTarget = { sourceId: source.id };
  editor.vocabularyScope = indices;
  return editor;
}

/** Evaluates every step's selection and measures, so that an error such as a missing term is reported at load time. */
async function validateLesson({ steps }: Lesson, platform: Platform): Promise<void> {
  for (const step of steps) {
    const { content, exercise, select } = step;
    let { line } = step;
    try {
      const editor = await createStepState(step, platform);
      if (select?.term !== undefined) requireTermId((await requireLessonText(editor)).fitted, select.term);
      if (select?.document) requireDocument(await editor.corpusIndex.getFittedCorpus(), select.document);
      for (const measure of collectMeasures(
        exercise ? [...content, exercise.measure, ...exercise.explanation] : content,
      )) {
        line = measure.line;
        await evaluateMeasure(editor, measure);
      }
    } catch (error) {
      throw error instanceof UserError ? new LessonParseError(line, error.message, error.code) : error;
    }
  }
}

type LessonLoadResult = { lesson: Lesson } | { error: { line: number; message: string } };

/** Parses and validates a lesson. A parse error is returned, not thrown, because RPC errors do not carry `line`. */
export async function loadLesson(corpusIndex: CorpusIndex, source: string): Promise<LessonLoadResult> {
  const { parseLesson } = await import('../../core/lessons/parse.ts');
  try {
    const lesson = parseLesson(source);
    await validateLesson(lesson, corpusIndex.corpus.analyzer.platform);
    return { lesson };
  } catch (error) {
    if (error instanceof LessonParseError) return { error: { line: error.line, message: error.message } };
    throw error;
  }
}

const MAX_SAMPLE_LENGTH = LESSON_LIMITS.maxCharacterCount / 4;

/** Returns the Markdown of a new lesson that reproduces the panel's state and embeds its text. */
export async function createLessonFromPanel(
  editor: EditorState,
  view: StepConfig['view'],
  selection?: Selection,
): Promise<string> {
  const { createLessonTemplate } = await import('../../core/lessons/template.ts');
  const { findExternalField } = await import('../../core/lessons/panel-block.ts');
  const text = await editor.getEncodedText();
  const usesCorpus = ['top-terms', 'heatmap', 'batch'].includes(view) || editor.vocabularyScope === 'corpus';
  const fitted = usesCorpus || !text ? await editor.corpusIndex.getFittedCorpus() : text.fitted;
  const texts = fitted.documents.map((document) => document.text);
  const sampleLength = texts.reduce((sum, { length }) => sum + length + 2, 0);
  if (sampleLength > MAX_SAMPLE_LENGTH)
    throw new UserError(
      'LESSON_TEXT_TOO_LONG',
      `The text has ${formatCount(sampleLength)} characters; a lesson embeds at most ${formatCount(MAX_SAMPLE_LENGTH)}. Encode a selection, or open fewer documents.`,
    );
  if (texts.every((documentText) => documentText.trim() === ''))
    throw new UserError(
      'NO_TEXT',
      'There is no text to create a lesson from. Open a text file, and run “Lexiscope: Encode File”.',
    );

  const { vocabulary } = fitted;
  const isFromFile = fitted.recipe.vocabulary !== null && !Array.isArray(fitted.recipe.vocabulary);
  const recipe = isFromFile
    ? { ...fitted.recipe, vocabulary: vocabulary.listTerms(vocabulary.specialTokenCount) }
    : fitted.recipe;
  const externalField = findExternalField(recipe);
  if (externalField) throw new UserError('LESSON_EXTERNAL_RESOURCE', externalField.message);

  const selectedTerm = selection && (await inspectSelection(editor, selection))?.term;
  const term = selectedTerm !== undefined && vocabulary.getIdByTerm(selectedTerm) >= 0 ? selectedTerm : undefined;
  const lastTerm = vocabulary.size > vocabulary.specialTokenCount ? vocabulary.getTerm(vocabulary.size - 1) : undefined;
  const vocabularyScope = fitted === text?.fitted ? editor.vocabularyScope : 'corpus';
  return createLessonTemplate(
    { ...createSample(texts), recipe, view, indices: vocabularyScope, select: { term } },
    term ?? lastTerm,
  );
}

/** Joins `documents` into one text: one per line, or one per paragraph if any has several lines. */
function createSample(documents: string[]): Pick<StepConfig, 'sample' | 'unit'> {
  const texts = documents.map((text) => text.replace(/\r\n?/g, '\n'));
  if (texts.length === 1) return { sample: texts[0], unit: /\S\s*\n\s*\n\s*\S/.test(texts[0]) ? 'paragraph' : 'line' };
  const compactTexts = texts.map((text) =>
    text
      .split('\n')
      .filter((line) => line.trim() !== '')
      .join('\n'),
  );
  return compactTexts.some((text) => text.includes('\n'))
    ? { sample: compactTexts.join('\n\n'), unit: 'paragraph' }
    : { sample: compactTexts.join('\n'), unit: 'line' };
}
