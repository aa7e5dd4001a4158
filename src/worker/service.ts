import { findDifferingFields, PRESETS } from '../core/recipe/presets.ts';
import { parseRecipe } from '../core/recipe/schema.ts';
import { ignoreRejection } from '../core/util/errors.ts';
import { createNodePlatform } from '../io/platform.ts';
import type { HostServices, TextEdit, WorkerApi } from '../protocol/worker.ts';
import { CorpusIndex } from '../queries/corpus-index.ts';
import { EditorState } from '../queries/editor-state.ts';
import { CompactionPolicy } from './compaction-policy.ts';
import { Indexer } from './indexer.ts';
import { SourceResolver } from './source-resolver.ts';
import { createWorkerQueryClient } from './tasks.ts';
import { getRootDirectory } from './workspace-scanner.ts';

const applyEdit = (text: string, edit: TextEdit) =>
  text.slice(0, edit.offset) + edit.text + text.slice(edit.offset + edit.length);

/** Implements `WorkerApi`: keeps a corpus index synchronized with the editor, and runs queries against it. */
export async function createService(host: HostServices): Promise<WorkerApi> {
  const corpusIndex: CorpusIndex = await CorpusIndex.create(
    PRESETS.words,
    createNodePlatform(() => getRootDirectory(sources.roots[0]) ?? process.cwd()),
  );
  const editor = new EditorState(corpusIndex);
  const sources = new SourceResolver(editor, host);
  const runQuery = createWorkerQueryClient(editor) as (name: string, ...args: unknown[]) => Promise<unknown>;
  const compactionPolicy = new CompactionPolicy();
  let revision = 0;
  let hasPendingChanges = false;

  const indexer = new Indexer(corpusIndex, sources, (isFinished) => {
    // Also increment during long indexing, so that views of the inspected text refresh before it finishes.
    if (isFinished || hasPendingChanges) revision++;
    hasPendingChanges = false;
    host.reportStatus({ ...indexer.status, revision });
    if (isFinished && compactionPolicy.shouldCompact(corpusIndex.corpus))
      ignoreRejection(enqueueChange(() => corpusIndex.resetCorpus()));
  });

  let changeQueue: Promise<unknown> = Promise.resolve();
  const enqueueChange = (applyChange: () => unknown): Promise<void> => {
    const applied = changeQueue.then(applyChange).then(() => {
      hasPendingChanges = true;
      indexer.scheduleUpdate();
    });
    changeQueue = ignoreRejection(applied);
    return applied;
  };

  const applyRecipe = async (draft: unknown) => {
    const recipe = parseRecipe(draft);
    if (findDifferingFields(recipe, corpusIndex.recipe).length > 0) await corpusIndex.setRecipe(recipe);
  };

  return {
    parseRecipe,
    applyRecipe: (draft) => enqueueChange(() => applyRecipe(draft)).then(() => parseRecipe(draft)),
    configure: (config) =>
      enqueueChange(async () => {
        await applyRecipe(config.recipe);
        editor.inspectionTarget = config.inspectionTarget;
        editor.vocabularyScope = config.vocabularyScope;
        sources.corpusOptions = config.corpus;
      }),
    setOpenDocuments: (openDocuments) =>
      enqueueChange(() => {
        sources.openDocuments = openDocuments;
      }),
    setRoots: (roots) =>
      enqueueChange(() => {
        sources.roots = roots;
      }),
    async notifyFilesChanged(ids) {
      if (sources.workspace.markChanged(ids)) await enqueueChange(() => {});
    },
    setText: (source) => enqueueChange(() => editor.texts.set(source.id, source)),
    editText: (id, edits) =>
      enqueueChange(() => {
        const source = editor.texts.get(id);
        if (source) editor.texts.set(id, { ...source, text: edits.reduce(applyEdit, source.text) });
      }),
    removeText: (id) => enqueueChange(() => editor.texts.delete(id)),
    listSkippedInputs: () => changeQueue.then(() => corpusIndex.indexing?.finished).then(() => indexer.skippedInputs),
    runQuery: (name, args) => changeQueue.then(() => runQuery(name, ...args)),
  };
}
