import { stringify } from 'yaml';
import { findNearestPreset } from '../recipe/presets.ts';
import { FORMAT_KEY, FORMAT_VERSION, type StepConfig } from './lesson.ts';

/** Returns a fenced block whose fence is longer than any backtick sequence in `content`. */
function formatFencedBlock(name: string, content: string): string {
  const maxBacktickCount = (content.match(/`+/g) ?? []).reduce((max, backticks) => Math.max(max, backticks.length), 2);
  const fence = '`'.repeat(maxBacktickCount + 1);
  return `${fence}${name}\n${content}\n${fence}`;
}

/** Generates a lesson template: one step that applies the configuration, and one exercise about `term`. */
export function createLessonTemplate(
  { sample, recipe, view, unit, indices, select }: StepConfig,
  term: string | undefined,
): string {
  const { preset, changedFields } = findNearestPreset(recipe);
  const panel = {
    recipe: { preset, ...Object.fromEntries(changedFields.map((field) => [field, recipe[field]])) },
    view,
    unit,
    indices,
    select: select?.document ? [select.term, select.document] : select?.term,
  };
  const quotedTerm = JSON.stringify(term ?? '');
  const question = `What is the index of ${quotedTerm.replace(/[!#-/:-@[-`{-~]/g, '\\$&')}?`;
  return `${[
    `---\n${FORMAT_KEY}: ${FORMAT_VERSION}\n---`,
    '# My lesson',
    'One sentence on what it teaches.',
    '## Look',
    formatFencedBlock('sample', sample),
    formatFencedBlock('panel', stringify(panel).trimEnd()),
    'Explain here what the panel shows. Numbers in double braces follow the text: it has {{tokens}} tokens.',
    '## Predict',
    term === undefined ? 'How many different terms are there?' : question,
    formatFencedBlock('exercise', term === undefined ? 'terms' : `index(${quotedTerm})`),
    'What stands after the exercise is shown once the answer is in.',
  ].join('\n\n')}\n`;
}
