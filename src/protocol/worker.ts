import type { Source } from '../core/corpus/corpus.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import type { SkippedInput } from '../io/corpus-loader.ts';
import type { DocumentUnit, FileOptions, SegmentationOptions } from '../io/corpus-options.ts';
import type { FileSystem } from '../io/file-system.ts';
import type { TableSchema } from '../io/readers/table-columns.ts';
import type { InspectionTarget, VocabularyScope } from '../queries/editor-state.ts';

export interface CorpusOptions extends SegmentationOptions, FileOptions {
  /** The `FileOptions` apply only to `workspace`, and their `paths` are URIs. */
  from: 'open' | 'file' | 'workspace';
}

/** A workspace folder and its effective settings. */
export interface WorkspaceRoot {
  id: string;
  name: string;
  encoding: string;
  /** Exclusion globs, keyed by setting name. */
  excludes: Record<string, string[]>;
}

export interface OpenDocuments {
  /** In tab order. */
  ids: string[];
  /** The cell ids of each open notebook, keyed by notebook id. */
  notebooks: Record<string, string[]>;
  skippedInputs: SkippedInput[];
}

/** The user's current choices, which the worker applies to its corpus index and editor state. */
export interface WorkerConfig {
  recipe: Recipe;
  inspectionTarget?: InspectionTarget;
  vocabularyScope: VocabularyScope;
  corpus: CorpusOptions;
}

/** Replaces `length` UTF-16 code units at `offset`. */
export interface TextEdit {
  offset: number;
  length: number;
  text: string;
}

export interface WorkerStatus {
  /** Incremented whenever a query result may have changed. */
  revision: number;
  /** From 0 to 1. Set only while slow indexing is in progress. */
  progress?: number;
  /** The effective document unit. It differs from the configured unit when a single-file corpus is segmented. */
  unit: DocumentUnit;
  sourceCount: number;
  /** The number of files and rows skipped because of an error. */
  skippedCount: number;
  /** The first table's columns, and the selected text and label columns. */
  table?: Pick<TableSchema, 'columns'> & Partial<Pick<TableSchema, 'textColumn' | 'labelColumn'>>;
  /** Set if indexing failed. */
  errorMessage?: string;
}

/** The methods that the extension host calls on the worker. Calls take effect in call order. */
export interface WorkerApi {
  parseRecipe(draft: unknown, origin: string): Recipe;
  /** Applies a recipe and returns it. If it is invalid, rejects and keeps the current recipe. */
  applyRecipe(draft: unknown): Promise<Recipe>;
  configure(config: WorkerConfig): Promise<void>;
  setOpenDocuments(openDocuments: OpenDocuments): Promise<void>;
  setRoots(roots: WorkspaceRoot[]): Promise<void>;
  /** Reports that files or directories were created, changed or deleted on disk. */
  notifyFilesChanged(ids: string[]): Promise<void>;
  setText(source: Source): Promise<void>;
  editText(id: string, edits: TextEdit[]): Promise<void>;
  removeText(id: string): Promise<void>;
  listSkippedInputs(): Promise<SkippedInput[]>;
  runQuery(name: string, args: unknown[]): Promise<unknown>;
}

/** The methods that the worker calls on the extension host. Only the status is pushed; views query everything else. */
export interface HostServices extends VirtualFileSystem {
  reportStatus(status: WorkerStatus): void;
}

/** File system access by URI, for virtual workspaces. */
export type VirtualFileSystem = {
  [Name in 'list' | 'stat' | 'read']: (uri: string) => Promise<Awaited<ReturnType<FileSystem[Name]>>>;
};
