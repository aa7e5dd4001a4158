import { bindMethods, createMethodClient, type MethodClient, type MethodResult } from '../core/util/method-table.ts';
import { formatConfig, type ProjectConfig, parseConfig } from '../io/config.ts';
import { CONFIG_FILE_NAME } from '../io/corpus-options.ts';
import type { TokenizerDownload } from '../io/hub/download.ts';
import { decodeText } from '../io/readers/text.ts';
import type { EditorState } from '../queries/editor-state.ts';
import { bindQueries } from '../queries/index.ts';
import { cancelExport, exportMatrix, saveTable } from './exports.ts';
import { generatePythonScript } from './python-script.ts';

/** Returns the worker's RPC methods: the pure queries, plus the tasks that need the file system. */
function bindTasks(editor: EditorState) {
  const { corpusIndex } = editor;
  return {
    ...bindQueries(editor),
    ...bindMethods(editor, { exportMatrix, saveTable, generatePythonScript }),
    cancelExport,
    parseConfig: (bytes: Uint8Array) => parseConfig(decodeText(bytes, 'utf-8'), CONFIG_FILE_NAME),
    formatConfig: (corpus: ProjectConfig['corpus']) => formatConfig({ corpus, recipe: corpusIndex.recipe }),
    /** Throws a `UserError` if the tokenizer `name` cannot be loaded. */
    async validateTokenizer(name: string): Promise<void> {
      await corpusIndex.corpus.analyzer.platform.loadSubwordTokenizer(name);
    },
    storeDownload: async (name: string, download: TokenizerDownload) =>
      (await import('../io/hub/store.ts')).storeTokenizer(name, download),
  };
}

type Tasks = ReturnType<typeof bindTasks>;

export type WorkerQueryClient = MethodClient<Tasks>;
export type QueryName = keyof Tasks;
export type QueryArguments<Name extends QueryName> = Parameters<Tasks[Name]>;
export type QueryResult<Name extends QueryName> = MethodResult<Tasks[Name]>;

export const createWorkerQueryClient = (editor: EditorState): WorkerQueryClient =>
  createMethodClient(bindTasks(editor));
