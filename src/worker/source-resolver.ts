import type { Source } from '../core/corpus/corpus.ts';
import type { YieldPoint } from '../core/util/yield-point.ts';
import { type SkippedInput, type SourceDescriptor, selectTables } from '../io/corpus-loader.ts';
import { createNotebookSource } from '../io/readers/documents.ts';
import type { CorpusOptions, HostServices, OpenDocuments, WorkspaceRoot } from '../protocol/worker.ts';
import type { EditorState } from '../queries/editor-state.ts';
import { type WorkspaceFile, WorkspaceScanner } from './workspace-scanner.ts';

/** A source to index. It is indexed again when the identity of any of its `dependencies` changes. */
export interface VersionedSource extends SourceDescriptor {
  dependencies: readonly object[];
}

const REPLACEMENT_CHARACTER = '\ufffd';

/** Determines the sources of the corpus from the corpus options, the open editors and the file system. */
export class SourceResolver {
  corpusOptions: CorpusOptions = { from: 'open', unit: 'file' };
  openDocuments: OpenDocuments = { ids: [], notebooks: {}, skippedInputs: [] };
  roots: WorkspaceRoot[] = [];
  readonly workspace: WorkspaceScanner;
  private readonly diskDescriptorCache = new WeakMap<WorkspaceFile, VersionedSource>();
  private readonly editor: EditorState;

  constructor(editor: EditorState, host: HostServices) {
    this.editor = editor;
    this.workspace = new WorkspaceScanner(host);
  }

  async listSources(
    yieldIfDue: YieldPoint,
  ): Promise<{ descriptors: VersionedSource[]; skippedInputs: SkippedInput[] }> {
    const { corpusOptions, workspace, editor } = this;
    let descriptors: VersionedSource[];
    let skippedInputs: SkippedInput[];
    if (corpusOptions.from === 'workspace') {
      await workspace.refresh(this.roots, corpusOptions, yieldIfDue);
      descriptors = workspace.files.map((file) => this.getEditorDescriptor(file) ?? this.getDiskDescriptor(file));
      skippedInputs = workspace.skippedInputs;
    } else {
      workspace.clear();
      const sources = this.getEditorSources(
        corpusOptions.from === 'open' ? this.openDocuments.ids : [editor.inspectionTarget?.sourceId ?? ''],
      );
      descriptors = sources.map((source) => ({
        id: source.id,
        name: source.name,
        byteCount: source.text.length,
        dependencies: [source],
        read: () => source,
      }));
      skippedInputs = corpusOptions.from === 'open' ? this.openDocuments.skippedInputs : [];
    }
    if (corpusOptions.unit !== 'row') return { descriptors, skippedInputs };
    const tables = selectTables(descriptors, () => descriptors.length === 1);
    return { descriptors: tables.descriptors, skippedInputs: skippedInputs.concat(tables.skippedInputs) };
  }

  private getEditorSources(ids: string[]): Source[] {
    return ids.flatMap((id) => this.editor.texts.get(id) ?? []);
  }

  private getDiskDescriptor(file: WorkspaceFile): VersionedSource {
    const { id, name, relativePath, stat } = file;
    const descriptor = this.diskDescriptorCache.get(file) ?? {
      id,
      name,
      relativePath,
      byteCount: stat.byteCount,
      dependencies: [file],
      read: () => file.read(),
    };
    this.diskDescriptorCache.set(file, descriptor);
    return descriptor;
  }

  /**
   * Prefers an editor's text to the file on disk, unless only the editor's text has replacement characters (U+FFFD),
   * which means that the editor used the wrong encoding.
   */
  private getEditorDescriptor(file: WorkspaceFile): VersionedSource | undefined {
    const { id, name } = file;
    if (Object.hasOwn(this.openDocuments.notebooks, id)) {
      const cells = this.getEditorSources(this.openDocuments.notebooks[id]);
      return {
        ...this.getDiskDescriptor(file),
        dependencies: cells,
        read: () =>
          createNotebookSource(
            id,
            name,
            cells.map(({ text }) => text),
          ),
      };
    }
    const editorSource = this.editor.texts.get(id);
    if (!editorSource || /\.ipynb$/i.test(name)) return undefined;
    const readSource = async () => {
      const diskSource = editorSource.text.includes(REPLACEMENT_CHARACTER) ? await file.read() : undefined;
      return diskSource && !diskSource.text.includes(REPLACEMENT_CHARACTER) ? diskSource : editorSource;
    };
    return { ...this.getDiskDescriptor(file), dependencies: [editorSource, file], read: readSource };
  }
}
