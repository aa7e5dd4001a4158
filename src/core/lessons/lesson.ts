import type { TextUnit } from '../corpus/segmentation.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { ErrorCode } from '../util/error-codes.ts';
import { UserError } from '../util/errors.ts';
import type { Measure } from './measures.ts';

export const FORMAT_KEY = 'lexiscope-lesson';
export const FORMAT_VERSION = 1;

export const LESSON_LIMITS = { maxCharacterCount: 200_000, maxStepCount: 100, maxMergeCount: 100 };

export const VIEW_NAMES = [
  'tokens',
  'round-trip',
  'merges',
  'vocabulary',
  'one-hot',
  'batch',
  'top-terms',
  'heatmap',
  'neighbours',
] as const;
export type LessonViewName = (typeof VIEW_NAMES)[number];

/** A Markdown syntax tree as plain data, so that the webview never renders HTML from a lesson. */
export type MarkdownNode = string | Measure | { tag: string; href?: string; children: MarkdownNode[] };

/** The panel configuration that a step applies. */
export interface StepConfig {
  sample: string;
  recipe: Recipe;
  view: LessonViewName;
  /** The unit into which the sample is segmented. */
  unit: TextUnit;
  /** The vocabulary scope. */
  indices: 'text' | 'corpus';
  /** The number of byte-pair merges applied in the `merges` view. */
  merges?: number;
  select?: CellReference;
  /** Whether the inspector starts expanded. */
  inspector?: boolean;
}

/** A term, a 1-based document number, or both for a matrix cell. */
export interface CellReference {
  term?: string;
  document?: number;
}

export interface LessonStep extends StepConfig {
  title: string;
  line: number;
  content: MarkdownNode[];
  /** The measure to predict, and the explanation shown after the answer is submitted. */
  exercise?: { measure: Measure; explanation: MarkdownNode[] };
}

export interface Lesson {
  title: string;
  steps: LessonStep[];
}

export class LessonParseError extends UserError {
  /** 1-based. */
  readonly line: number;

  constructor(line: number, message: string, code: ErrorCode = 'INVALID_LESSON') {
    super(code, message);
    this.line = line;
  }
}

export function collectMeasures(nodes: MarkdownNode[]): Measure[] {
  return nodes.flatMap((node) =>
    typeof node === 'string' ? [] : 'tag' in node ? collectMeasures(node.children) : [node],
  );
}

/**
 * Returns the title and the first paragraph without parsing Markdown, so that the lesson list need not load the parser.
 */
export function parseLessonHeader(source: string): { title?: string; summary?: string } {
  const lines = source.split(/\r\n?|\n/).map((line) => line.trim());
  const titleIndex = lines.findIndex((line) => /^#\s/.test(line));
  if (titleIndex < 0) return {};
  const nextLine = lines.slice(titleIndex + 1).find((line) => line !== '');
  return {
    title: lines[titleIndex].slice(1).trim(),
    summary: nextLine && !/^[#`~]/.test(nextLine) ? nextLine : undefined,
  };
}

interface PanelViewSelection {
  tab: 'tokens' | 'vocabulary' | 'one-hot' | 'documents' | 'explore';
  tokensView?: 'tokens' | 'compare' | 'decode' | 'train';
  oneHotView?: 'one-hot' | 'batch';
  documentsView?: 'top-terms' | 'heatmap';
}

/** The tab and view for each lesson view name. `round-trip` and `neighbours` are sections that the webview expands. */
export const PANEL_STATE_BY_VIEW: Record<LessonViewName, PanelViewSelection> = {
  tokens: { tab: 'tokens', tokensView: 'tokens' },
  'round-trip': { tab: 'tokens', tokensView: 'tokens' },
  merges: { tab: 'tokens', tokensView: 'train' },
  vocabulary: { tab: 'vocabulary' },
  'one-hot': { tab: 'one-hot', oneHotView: 'one-hot' },
  batch: { tab: 'one-hot', oneHotView: 'batch' },
  'top-terms': { tab: 'documents', documentsView: 'top-terms' },
  heatmap: { tab: 'documents', documentsView: 'heatmap' },
  neighbours: { tab: 'tokens', tokensView: 'tokens' },
};

/** Returns the lesson view name of the panel's current view, or `undefined` if it has none. */
export function getLessonViewName({
  tab,
  tokensView = 'tokens',
  oneHotView,
  documentsView,
}: PanelViewSelection): LessonViewName | undefined {
  if (tab === 'tokens') return tokensView === 'tokens' ? 'tokens' : tokensView === 'train' ? 'merges' : undefined;
  if (tab === 'one-hot') return oneHotView ?? 'one-hot';
  if (tab === 'documents') return documentsView;
  return tab === 'vocabulary' ? tab : undefined;
}
