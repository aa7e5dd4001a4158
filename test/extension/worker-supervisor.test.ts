import { expect, test, vi } from 'vitest';
import { PRESETS } from '../../src/core/recipe/presets.ts';
import { parseRecipe } from '../../src/core/recipe/schema.ts';
import { PanelStore } from '../../src/extension/panel-store.ts';
import { WorkerSupervisor } from '../../src/extension/worker-supervisor.ts';
import { matchError } from '../support/errors.ts';

vi.mock('vscode', () => import('../support/vscode.ts'));

const STATUS = { revision: 0, unit: 'file', sourceCount: 0, skippedCount: 0 };

/** Creates a supervisor of mock workers. `workers` lists them in launch order. */
function createSupervisor() {
  const store = new PanelStore();
  const workers = [];
  const supervisor = new WorkerSupervisor(store, (reportStatus, onCrash) => {
    const api = {
      $closed: false,
      configure: vi.fn(async () => {}),
      applyRecipe: async (draft) => parseRecipe(draft),
    };
    const stopWorker = () => {
      api.$closed = true;
    };
    const simulateCrash = (message) => {
      stopWorker();
      onCrash(message);
    };
    workers.push({ api, reportStatus, simulateCrash });
    return { api, stop: stopWorker };
  });
  return { store, supervisor, workers };
}

test('the worker is configured at launch, and again only when a field that it uses changes', () => {
  const { store, workers } = createSupervisor();
  store.update({ tab: 'one-hot' });
  store.update({ vocabularyScope: 'corpus' });
  store.update({ vocabularyScope: 'corpus' });
  expect(workers[0].api.configure.mock.calls.map(([config]) => config.vocabularyScope)).toEqual(['text', 'corpus']);
});

test('concurrent recipe changes apply in order, and a rejected one leaves the state unchanged', async () => {
  const { store, supervisor } = createSupervisor();
  const patches = [{ case: 'keep' }, { ngrams: [2, 1] }, { norm: 'none' }];
  const results = await Promise.allSettled(patches.map((patch) => supervisor.changeRecipe(patch)));
  expect(results.map(({ reason }) => reason)).toEqual([undefined, matchError('INVALID_RECIPE', 'ngrams'), undefined]);
  expect(store.state.recipe).toEqual({ ...PRESETS.words, case: 'keep', norm: 'none' });
  expect(store.state.previousRecipe).toEqual({ ...PRESETS.words, case: 'keep' });
});

test('the revision increases across a restart, and progress alone does not change it', () => {
  const { supervisor, workers } = createSupervisor();
  const revisions = [];
  supervisor.onDidChangeRevision(() => revisions.push(supervisor.status.revision));
  workers[0].reportStatus({ ...STATUS, revision: 1 });
  workers[0].reportStatus({ ...STATUS, revision: 1, progress: 0.5 });
  supervisor.restart();
  workers[1].reportStatus({ ...STATUS, revision: 1 });
  expect(revisions).toEqual([1, 2]);
  expect(workers.map(({ api }) => api.$closed)).toEqual([true, false]);
});

test('after a crash the worker stays stopped until the corpus changes', () => {
  const { store, supervisor, workers } = createSupervisor();
  const onDidRestart = vi.fn();
  supervisor.onDidRestart(onDidRestart);
  workers[0].reportStatus({ ...STATUS, progress: 0.5 });
  workers[0].simulateCrash('out of memory');
  expect(supervisor.status).toMatchObject({ errorMessage: 'out of memory', progress: undefined });
  store.update({ tab: 'vocabulary', vocabularyScope: 'corpus' });
  expect(workers).toHaveLength(1);

  const corpus = { from: 'file', unit: 'line' };
  store.update({ corpus });
  expect(onDidRestart).toHaveBeenCalledOnce();
  expect(workers[1].api.configure).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ corpus }));
  workers[1].reportStatus({ ...STATUS, revision: 1 });
  expect(supervisor.status.errorMessage).toBeUndefined();
});

test('a recipe change restarts a stopped worker', async () => {
  const { store, supervisor, workers } = createSupervisor();
  supervisor.stop('cancelled');
  expect(supervisor.status.errorMessage).toBe('cancelled');
  await supervisor.changeRecipe({ case: 'keep' });
  expect([workers.length, store.state.recipe.case]).toEqual([2, 'keep']);
});

test('a configuration error stays in the status until a configuration succeeds', async () => {
  const { store, supervisor, workers } = createSupervisor();
  const [{ api, reportStatus }] = workers;
  api.configure.mockRejectedValueOnce(new Error('v.json is missing'));
  store.update({ vocabularyScope: 'corpus' });
  await expect.poll(() => supervisor.status.errorMessage).toBe('v.json is missing');
  reportStatus({ ...STATUS, revision: 1 });
  expect(supervisor.status.errorMessage).toBe('v.json is missing');

  store.update({ vocabularyScope: 'text' });
  await api.configure.mock.results.at(-1).value;
  reportStatus({ ...STATUS, revision: 2 });
  expect(supervisor.status.errorMessage).toBeUndefined();
});

test('after dispose, the worker is stopped and is never restarted', () => {
  const { store, supervisor, workers } = createSupervisor();
  supervisor.dispose();
  supervisor.restart();
  store.update({ corpus: { from: 'file', unit: 'line' } });
  expect(workers.map(({ api }) => api.$closed)).toEqual([true]);
});
