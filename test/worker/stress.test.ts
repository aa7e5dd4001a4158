import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOCAL_FILE_SYSTEM } from '../../src/io/file-system.ts';
import {
  checkProperty,
  createArrayArbitrary,
  createTextArbitrary,
  pickOneOf,
  sampleValues,
} from '../support/arbitraries.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { createWorkspaceService, toSourceId } from '../support/workspace.ts';

test('a file deleted between listing and reading is reported, and the others are indexed', async () => {
  const directory = createTempDirectory({ 'a.txt': 'kite', 'b.txt': 'gull', 'c.txt': 'tide' });
  const readAfterDeleting = (path) => {
    rmSync(join(directory, 'b.txt'), { force: true });
    return LOCAL_FILE_SYSTEM.read(path);
  };
  const { getDocumentNames, getSkipReasons } = await createWorkspaceService(
    [directory],
    {},
    { scheme: 'virtual', fileSystem: { ...LOCAL_FILE_SYSTEM, read: readAfterDeleting } },
  );
  expect(await getDocumentNames()).toEqual(['a.txt', 'c.txt']);
  expect(await getSkipReasons()).toEqual({ 'b.txt': 'no such file or directory' });
});

const RECIPES = [{}, { ngrams: [1, 2] }, { preset: 'characters' }, { stemmer: 'english' }, { minDf: { count: 2 } }];

test('edits and recipe changes during indexing give the result of a rebuild', async () => {
  const files = Object.fromEntries(
    (await sampleValues(createTextArbitrary(3000), 150)).map((text, index) => [`${index}.txt`, text]),
  );
  const stepArbitrary = fc.tuple(pickOneOf(Object.keys(files)), createTextArbitrary(5), pickOneOf(RECIPES));
  await checkProperty(fc.noShrink(createArrayArbitrary(stepArbitrary, 150, 150)), 3, async (steps) => {
    const directory = createTempDirectory(files);
    const incremental = await createWorkspaceService([directory]);
    const unsavedSources = new Map();
    const pendingSummaries = [];
    let recipe = {};
    for (const [stepIndex, [name, text, nextRecipe]] of steps.entries()) {
      const id = toSourceId(directory, name);
      if (!unsavedSources.has(id)) incremental.service.setText({ id, name, text: files[name] });

      unsavedSources.set(id, { id, name, text: text + (unsavedSources.get(id)?.text ?? files[name]).slice(3) });
      incremental.service.editText(id, [{ offset: 0, length: 3, text }]);
      if (stepIndex % 10 === 0) {
        recipe = nextRecipe;
        incremental.service.applyRecipe(recipe);
        pendingSummaries.push(incremental.service.runQuery('getCorpusSummary', []));
      }
      await new Promise(setImmediate);
    }
    // Every query resolves, and none sees a partial corpus.
    for (const { documentCount } of await Promise.all(pendingSummaries)) expect(documentCount).toBe(150);
    const rebuilt = await createWorkspaceService([directory], {}, { recipe });
    for (const source of unsavedSources.values()) rebuilt.service.setText(source);
    expect(await incremental.getDocuments()).toEqual(await rebuilt.getDocuments());
  });
});
