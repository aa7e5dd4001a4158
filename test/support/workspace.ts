import { join } from 'node:path';
import { URI } from 'vscode-uri';
import { parseRecipe } from '../../src/core/recipe/schema.ts';
import { LOCAL_FILE_SYSTEM } from '../../src/io/file-system.ts';
import { createService } from '../../src/worker/service.ts';

export const toSourceId = (...parts: string[]) => URI.file(join(...parts)).toString();

/** Creates a worker service on `directories`. With another `scheme`, it is a virtual workspace that reads `fileSystem`. */
export async function createWorkspaceService(
  directories: string[],
  corpus = {},
  { excludes = {}, recipe = {}, scheme = 'file', fileSystem = LOCAL_FILE_SYSTEM } = {},
) {
  const statuses = [];
  const createHostMethod = (name) => async (uri) => fileSystem[name](URI.parse(uri).path);
  const service = await createService({
    reportStatus: (status) => statuses.push(status),
    list: createHostMethod('list'),
    stat: createHostMethod('stat'),
    read: createHostMethod('read'),
  });
  service.setRoots(
    directories.map((directory, index) => ({
      id: toSourceId(directory).replace('file', scheme),
      name: `root${index}`,
      encoding: 'utf8',
      excludes,
    })),
  );
  service.configure({
    recipe: parseRecipe(recipe),
    vocabularyScope: 'corpus',
    corpus: { from: 'workspace', unit: 'file', ...corpus },
  });
  const getDocuments = async () => (await service.runQuery('getKeywordPage', [1000, 0, 1e6])).rows;
  return {
    service,
    statuses,
    getDocuments,
    getDocumentNames: async () => (await getDocuments()).map(({ name }) => name),
    getSkipReasons: async () =>
      Object.fromEntries((await service.listSkippedInputs()).map(({ name, reason }) => [name, reason])),
  };
}
