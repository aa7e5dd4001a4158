import { escapeInvisibleCharacters } from '../util/format.ts';
import type { RecipeFix } from './empty-vocabulary.ts';

/** The stages that can drop a word, in pipeline order, with their labels. */
export const STAGE_LABELS = {
  tokenizer: 'Tokenizer',
  'stop-words': 'Stop words',
  ngrams: 'N-grams',
  'min-df': 'Too rare',
  'max-df': 'Too common',
  'max-features': 'Past the cap',
  vocabulary: 'Fixed vocabulary',
};
export type PipelineStage = keyof typeof STAGE_LABELS;

/** Whether a word or phrase was kept, and which stage dropped it if not. */
export interface TermDiagnosis {
  status: 'kept' | 'dropped' | 'absent';
  stage: PipelineStage | null;
  message: MessageParts;
  /** The normalized term. Absent if the input was dropped before it became a term. */
  term?: string;
  /** A recipe change with which the input passes `stage`. */
  fix?: RecipeFix;
}

export const createDropDiagnosis = (stage: PipelineStage, message: MessageParts, fix?: RecipeFix): TermDiagnosis => ({
  status: 'dropped',
  stage,
  message,
  fix,
});

export function formatDiagnosisHeading({ status, stage }: TermDiagnosis): string {
  if (stage) return `Dropped: ${STAGE_LABELS[stage].toLowerCase()}`;
  return status === 'kept' ? 'Kept' : 'Not in the text';
}

/** A message in which user text is kept in separate `quoted` parts, so that each front end can escape it. */
export type MessageParts = (string | { quoted: string })[];

export const quoteText = (text: string): MessageParts => [{ quoted: escapeInvisibleCharacters(text, 60) }];

/**
 * A template tag whose values are trusted strings or other messages: createMessage`${quoteText(word)} is a stop word.`
 */
export const createMessage = (literals: TemplateStringsArray, ...values: (string | MessageParts)[]): MessageParts =>
  literals.flatMap((literal, index) => [literal, values[index] ?? []].flat()).filter((part) => part !== '');

const MAX_QUOTED_COUNT = 6;

export function quoteList(texts: string[]): MessageParts {
  const items = texts.slice(0, MAX_QUOTED_COUNT).map(quoteText);
  if (texts.length > MAX_QUOTED_COUNT) items.push(['more']);
  return items.flatMap(
    (item, index) => createMessage`${index === 0 ? '' : index === items.length - 1 ? ' and ' : ', '}${item}`,
  );
}

export const renderMessage = (message: MessageParts, formatQuoted = (text: string) => `“${text}”`): string =>
  message.map((part) => (typeof part === 'string' ? part : formatQuoted(part.quoted))).join('');
