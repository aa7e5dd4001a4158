import type { Token } from 'markdown-it';
import { PRESETS } from '../recipe/presets.ts';
import { formatCount } from '../util/format.ts';
import {
  FORMAT_KEY,
  FORMAT_VERSION,
  LESSON_LIMITS,
  type Lesson,
  LessonParseError,
  type LessonStep,
  parseLessonHeader,
  type StepConfig,
} from './lesson.ts';
import { buildMarkdownTree, getTokenLine, tokenizeMarkdown } from './markdown.ts';
import { parseMeasure } from './measures.ts';
import { parsePanelBlock, parseYaml } from './panel-block.ts';

const BLOCK_NAMES = ['sample', 'panel', 'exercise'];
const DEFAULT_STEP_CONFIG: StepConfig = {
  sample: '',
  recipe: PRESETS.words,
  view: 'tokens',
  unit: 'line',
  indices: 'corpus',
};

/** Parses a lesson's Markdown. Throws a `LessonParseError` with the line of the first error. */
export function parseLesson(source: string): Lesson {
  if (source.length > LESSON_LIMITS.maxCharacterCount)
    throw new LessonParseError(
      1,
      `The lesson has ${formatCount(source.length)} characters; a lesson can have at most ${formatCount(LESSON_LIMITS.maxCharacterCount)}.`,
    );
  const { body, bodyLine } = stripFrontMatter(source);
  const [header, ...sections] = splitIntoSteps(tokenizeMarkdown(body));
  const { title } = parseLessonHeader(body);
  if (!title || header[0]?.tag !== 'h1')
    throw new LessonParseError(bodyLine, 'A lesson starts with its title: "# Title".');
  if (header.length > 6 || (header[3] && header[3].tag !== 'p'))
    throw new LessonParseError(
      getTokenLine(header[header[3].tag === 'p' ? 6 : 3]),
      'Only one paragraph, the summary, may precede the first step. Start a step with "## Title".',
    );
  if (sections.length === 0)
    throw new LessonParseError(getTokenLine(header[0]), 'There are no steps. Start one with "## Title".');
  if (sections.length > LESSON_LIMITS.maxStepCount)
    throw new LessonParseError(
      getTokenLine(sections[LESSON_LIMITS.maxStepCount][0]),
      `The lesson has ${sections.length} steps; a lesson can have at most ${LESSON_LIMITS.maxStepCount}.`,
    );

  const steps: LessonStep[] = [];
  for (const section of sections) {
    const step = parseStep(section, steps.at(-1) ?? DEFAULT_STEP_CONFIG);
    if (steps.some(({ title }) => title === step.title))
      throw new LessonParseError(
        step.line,
        `An earlier step has this title, "${step.title}". Rename one: progress is saved by title.`,
      );
    steps.push(step);
  }
  return { title, steps };
}

/** Validates the format version, and replaces the front matter with blank lines to preserve line numbers. */
function stripFrontMatter(source: string) {
  const lines = source.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const isDelimiter = (line: string) => line.trim() === '---';
  const start = lines.findIndex((line) => line.trim() !== '');
  const end = lines.findIndex((line, index) => index > start && isDelimiter(line));
  const missingVersionError = new LessonParseError(
    1,
    `A lesson starts with three lines: "---", "${FORMAT_KEY}: ${FORMAT_VERSION}" and "---".`,
  );
  if (end < 0 || !isDelimiter(lines[start])) throw missingVersionError;
  const { value, getFieldLine } = parseYaml(lines.slice(start + 1, end).join('\n'), start + 2);
  const version = (value as Record<string, unknown>)[FORMAT_KEY];
  if (typeof version !== 'number' && typeof version !== 'string') throw missingVersionError;
  if (Number(version) !== FORMAT_VERSION)
    throw new LessonParseError(
      getFieldLine([FORMAT_KEY]),
      `This lesson is in format ${version}, and this Lexiscope reads format ${FORMAT_VERSION}.`,
    );
  const body = lines.fill('', 0, end + 1);
  return {
    body: body.join('\n'),
    bodyLine:
      Math.max(
        end,
        body.findIndex((line) => line.trim() !== ''),
      ) + 1,
  };
}

function splitIntoSteps(tokens: Token[]): Token[][] {
  const sections: Token[][] = [[]];
  for (const token of tokens) {
    if (token.type === 'heading_open' && token.tag === 'h2' && token.level === 0) sections.push([]);
    sections[sections.length - 1].push(token);
  }
  return sections;
}

/** A step inherits `sample`, `recipe`, `view`, `unit` and `indices` from `previousStep`. */
function parseStep([heading, { content: title }, , ...tokens]: Token[], previousStep: StepConfig): LessonStep {
  const { sample, recipe, view, unit, indices } = previousStep;
  const step: LessonStep = { sample, recipe, view, unit, indices, title, line: getTokenLine(heading), content: [] };
  if (title === '') throw new LessonParseError(step.line, 'This step has no title.');
  const seenBlocks = new Set<string>();
  const [question, explanation]: Token[][] = [[], []];
  for (const token of tokens) {
    const block = getBlockName(token);
    if (!block) {
      (step.exercise ? explanation : question).push(token);
      continue;
    }
    const line = getTokenLine(token);
    if (seenBlocks.has(block))
      throw new LessonParseError(line, `A step has at most one "${block}" block. Start a new step.`);
    seenBlocks.add(block);
    if (block === 'sample') step.sample = token.content.replace(/\n$/, '');
    else if (block === 'panel') Object.assign(step, parsePanelBlock(token.content, line + 1));
    else step.exercise = { measure: parseMeasure(token.content, line + 1), explanation: [] };
  }
  if (step.sample.trim() === '')
    throw new LessonParseError(step.line, 'This step has no text. Give it a "sample" block.');
  step.content = buildMarkdownTree(question);
  if (step.exercise) step.exercise.explanation = buildMarkdownTree(explanation);
  return step;
}

/**
 * Returns the name of a lesson block, or `undefined` for other tokens. An unknown name is rejected as a likely typo.
 */
function getBlockName(token: Token): string | undefined {
  if (token.type !== 'fence') return undefined;
  const createError = (message: string) => new LessonParseError(getTokenLine(token), message);
  const [startLine, endLine] = token.map ?? [0, 0];
  const contentLineCount = token.content === '' ? 0 : token.content.replace(/\n$/, '').split('\n').length;
  // An unclosed fence extends to the end of the file, or to the closing fence of the next block.
  const containsNextBlock = BLOCK_NAMES.some((name) => token.content.includes(`\n${token.markup}${name}\n`));
  if (endLine - startLine !== contentLineCount + 2 || containsNextBlock)
    throw createError(`This block has no ${token.markup} to close it.`);
  const name = token.info.trim().toLowerCase();
  if (name === '' || name === 'text' || name === 'python') return undefined;
  if (!BLOCK_NAMES.includes(name))
    throw createError(
      `Unknown block "${name}". A block is one of ${BLOCK_NAMES.join(', ')}, or text or python to show it verbatim.`,
    );
  if (token.level > 0) throw createError(`A "${name}" block cannot be nested inside a list or a quotation.`);
  return name;
}
