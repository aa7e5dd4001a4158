import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { URI } from 'vscode-uri';
import { checkProperty, createArrayArbitrary, createTextArbitrary, pickOneOf } from '../support/arbitraries.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { createWorkspaceService, toSourceId } from '../support/workspace.ts';

test('every path is either indexed or skipped with a reason', async () => {
  const directory = createTempDirectory({
    '.gitignore': '*.log\nbuild/\n',
    '.git/info/exclude': 'mine.txt',
    'mine.txt': 'a',
    'a.log': 'a',
    'build/a.txt': 'a',
    'node_modules/a.txt': 'a',
    'news/.gitignore': '!keep.log',
    'news/keep.log': 'a',
    'news/é #1.txt': 'a',
    'drafts/a.txt': 'a',
    'Z.txt': '',
    'picture.png': Buffer.from([137, 0, 1]),
    'latin.txt': Buffer.from([99, 233]),
    'huge.txt': '',
  });
  truncateSync(join(directory, 'huge.txt'), 600_000_000);
  symlinkSync('..', join(directory, 'news/loop'));
  symlinkSync('nowhere', join(directory, 'broken'));
  symlinkSync(createTempDirectory({ 'far.txt': 'a' }), join(directory, 'linked'));
  const corpus = await createWorkspaceService(
    [directory],
    { exclude: ['drafts'] },
    { excludes: { 'search.exclude': ['./**/node_modules'] } },
  );
  expect(await corpus.getDocumentNames()).toEqual(['Z.txt', 'linked/far.txt', 'news/keep.log', 'news/é #1.txt']);
  expect(await corpus.getSkipReasons()).toEqual({
    '.git/': 'hidden',
    '.gitignore': 'hidden',
    'news/.gitignore': 'hidden',
    'mine.txt': 'ignored by .gitignore',
    'a.log': 'ignored by .gitignore',
    'build/': 'ignored by .gitignore',
    'node_modules/': 'excluded by search.exclude',
    'drafts/': 'excluded by the exclude globs',
    'news/loop/': 'a link back into the same folders',
    broken: 'no such file or directory',
    'picture.png': 'binary, or UTF-16 without a byte-order mark',
    'latin.txt': 'not valid utf-8',
    'huge.txt': '600 MB, above the limit of 512 MB for one file',
  });
  expect(
    await (await createWorkspaceService([directory], { paths: [toSourceId(directory, 'build')] })).getDocumentNames(),
  ).toEqual(['build/a.txt']);
  expect(
    await (
      await createWorkspaceService([directory], {
        include: ['*.log', 'latin.*'],
        fileEncodings: { 'latin.txt': 'latin1' },
      })
    ).getDocumentNames(),
  ).toEqual(['latin.txt', 'news/keep.log']);
});

test('a corpus above the size limit is rejected before it is read', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const directory = createTempDirectory(Object.fromEntries(names.map((name) => [name, ''])));
  for (const name of names) truncateSync(join(directory, name), 500_000_000);
  const { getDocumentNames: getNames, statuses } = await createWorkspaceService([directory]);
  expect(await getNames()).toEqual([]);
  expect(statuses.at(-1).errorMessage).toMatch(/above the limit of 2 GB/);
});

test.each(['file', 'virtual'])(
  'several %s workspace folders form one corpus, labelled by directory',
  async (scheme) => {
    const { getDocuments } = await createWorkspaceService(
      [createTempDirectory({ 'good/a.txt': 'a' }), createTempDirectory({ 'b.txt': 'b' })],
      {},
      { scheme },
    );
    expect((await getDocuments()).map(({ name, label }) => [name, label])).toEqual([
      ['root0/good/a.txt', 'root0/good'],
      ['root1/b.txt', 'root1'],
    ]);
  },
);

test('a notebook is indexed by its cells, maps ranges to them, and uses their unsaved text', async () => {
  const notebook = { cells: [{ source: ['red\n', 'kite'], outputs: [{ text: 'noise' }] }, { source: 'a\nblue sail' }] };
  const directory = createTempDirectory({ 'n.ipynb': JSON.stringify(notebook), 'other.txt': '' });
  const { service, getDocuments } = await createWorkspaceService([directory]);
  const getTerms = async () => (await getDocuments())[0].terms.map(({ term }) => term);
  expect(await getTerms()).toEqual(['a', 'blue', 'kite', 'red', 'sail']);
  const range = await service.runQuery('findAdjacentOccurrence', [
    { term: 'sail', document: (await getDocuments())[0].range },
    1,
  ]);
  expect(await service.runQuery('getEditorRange', [range])).toMatchObject({
    cellIndex: 1,
    start: { line: 2, column: 6 },
  });
  service.setText({ id: 'cell', name: 'cell', text: 'unsaved' });
  service.setOpenDocuments({
    ids: ['cell'],
    notebooks: { [toSourceId(directory, 'n.ipynb')]: ['cell'] },
    skippedInputs: [],
  });
  expect(await getTerms()).toEqual(['unsaved']);
});

const FILE_CHANGE = fc.record({
  action: pickOneOf(['write', 'write', 'delete', 'ignore', 'rename', 'edit', 'close']),
  directoryNames: pickOneOf([
    ['x', 'y'],
    ['y', 'x'],
  ]),
  fileName: pickOneOf(['a.txt', 'b.txt', 'c.txt']),
  text: createTextArbitrary(),
  ignoreRule: pickOneOf(['', 'b.txt', 'y/']),
  // Unchecked changes are batched with the next ones.
  isChecked: fc.boolean(),
});

test('incremental indexing of changes on disk and in editors equals a rebuild', async () => {
  const scenario = fc.tuple(pickOneOf(['file', 'paragraph']), createArrayArbitrary(FILE_CHANGE, 1, 60));
  await checkProperty(scenario, 8, async ([unit, changes]) => {
    const root = createTempDirectory({ 'x/a.txt': 'start' });
    const options = [{ unit }, { recipe: { order: 'first-seen', ngrams: [1, 2] } }];
    const incremental = await createWorkspaceService([root], ...options);
    const unsavedTexts = new Map();
    for (const { action, directoryNames, fileName, text, ignoreRule, isChecked } of changes) {
      const [directory, otherDirectory] = directoryNames.map((name) => join(root, name));
      const path = join(directory, fileName);
      const id = toSourceId(path);
      mkdirSync(directory, { recursive: true });
      const notifyChanged = (...paths) =>
        incremental.service.notifyFilesChanged(paths.map((changedPath) => toSourceId(changedPath)));
      if (action === 'write') {
        writeFileSync(path, text);
        notifyChanged(path);
      } else if (action === 'delete') {
        rmSync(path, { force: true });
        notifyChanged(path);
      } else if (action === 'ignore') {
        writeFileSync(join(root, '.gitignore'), ignoreRule);
        notifyChanged(join(root, '.gitignore'));
      } else if (action === 'rename') {
        rmSync(otherDirectory, { recursive: true, force: true });
        renameSync(directory, otherDirectory);
        notifyChanged(
          directory,
          otherDirectory,
          ...readdirSync(otherDirectory).map((name) => join(otherDirectory, name)),
        );
      } else if (action === 'edit' && existsSync(path)) {
        unsavedTexts.set(id, readFileSync(path, 'utf8') + text);
        incremental.service.setText({ id, name: path.slice(root.length + 1), text: unsavedTexts.get(id) });
      } else if (action === 'close' && unsavedTexts.delete(id)) incremental.service.removeText(id);
      if (!isChecked) continue;
      const rebuilt = await createWorkspaceService([root], ...options);
      for (const [id, text] of unsavedTexts)
        rebuilt.service.setText({ id, name: URI.parse(id).path.slice(root.length + 1), text });
      expect(await incremental.getDocuments()).toEqual(await rebuilt.getDocuments());
    }
  });
});

test('memory is released after documents are deleted', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const measureArrayBufferBytes = async () => {
    for (let round = 0; round < 3; round++)
      await new Promise((resolve) => setTimeout(() => resolve(collectGarbage()), 20));
    return process.memoryUsage().arrayBuffers;
  };
  const directory = createTempDirectory({ 'a.txt': 'kept', 'b.txt': 'also' });
  const { service, getDocumentNames } = await createWorkspaceService([directory]);
  await getDocumentNames();
  const baselineBytes = await measureArrayBufferBytes();
  writeFileSync(join(directory, 'large.txt'), Array.from({ length: 500_000 }, (_, index) => `word${index}`).join(' '));
  await service.notifyFilesChanged([toSourceId(directory, 'large.txt')]);
  await getDocumentNames();
  const addedBytes = (await measureArrayBufferBytes()) - baselineBytes;
  expect(addedBytes).toBeGreaterThan(30e6);
  rmSync(join(directory, 'large.txt'));
  await service.notifyFilesChanged([toSourceId(directory, 'large.txt')]);
  await getDocumentNames();
  await expect
    .poll(async () => (await measureArrayBufferBytes()) - baselineBytes, { timeout: 20_000 })
    .toBeLessThan(addedBytes / 5);
  expect(await getDocumentNames()).toEqual(['a.txt', 'b.txt']);
});
