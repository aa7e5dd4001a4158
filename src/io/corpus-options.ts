import type { TextUnit } from '../core/corpus/segmentation.ts';

export const CONFIG_FILE_NAME = 'lexiscope.json';

export type DocumentUnit = TextUnit | 'row';
export const DOCUMENT_UNITS = ['file', 'paragraph', 'sentence', 'line', 'row'] as const satisfies DocumentUnit[];

/** How a source is segmented into documents. The columns apply only to the unit `row`. */
export interface SegmentationOptions {
  unit: DocumentUnit;
  textColumn?: string;
  labelColumn?: string;
}

/** Selects the files of a corpus and their encodings. */
export interface FileOptions {
  /** Files and directories. Defaults to the whole workspace. */
  paths?: string[];
  include?: string[];
  exclude?: string[];
  encoding?: string;
  /** Overrides of `encoding`, keyed by path relative to the workspace folder. */
  fileEncodings?: Record<string, string>;
}

export const isTableFileName = (name: string): boolean => /\.(csv|tsv|tab|jsonl|ndjson)$/i.test(name);
