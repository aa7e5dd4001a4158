import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { PRESETS } from '../../src/core/recipe/presets.ts';
import { onDidChangeAnswersHidden, PanelStore } from '../../src/extension/panel-store.ts';
import { readPersistedState } from '../../src/extension/persisted-state.ts';

vi.mock('vscode', () => import('../support/vscode.ts'));

const readFixture = (name: string) => JSON.parse(readFileSync(`test/fixtures/${name}.json`, 'utf8'));

test('an update replaces the state, and then notifies listeners with the patch', () => {
  const store = new PanelStore();
  const previousState = store.state;
  const events = [];
  store.onDidChange((patch) => events.push([patch, store.state.tab]));
  store.update({ tab: 'one-hot' });
  expect(events).toEqual([[{ tab: 'one-hot' }, 'one-hot']]);
  expect(store.state).toEqual({ ...previousState, tab: 'one-hot' });
  expect(previousState.tab).toBe('tokens');
});

test('missing fields of a restored state and of its recipe get their defaults', () => {
  const { state } = new PanelStore({ isPinned: true, recipe: { case: 'keep' } });
  expect(state).toMatchObject({ isPinned: true, tab: 'tokens', corpus: { from: 'open', unit: 'file' } });
  expect(state.recipe).toEqual({ ...PRESETS.words, case: 'keep' });
});

test('onDidChangeAnswersHidden fires only when that field changes, until it is disposed', () => {
  const store = new PanelStore({ areAnswersHidden: false });
  const values = [];
  const subscription = onDidChangeAnswersHidden(store, () => values.push(store.state.areAnswersHidden));
  for (const areAnswersHidden of [false, true, true, false]) store.update({ areAnswersHidden, tab: 'vocabulary' });
  subscription.dispose();
  store.update({ areAnswersHidden: true });
  expect(values).toEqual([true, false]);
});

test('a state of the current version is restored, and one of a later version is not', () => {
  const { state } = new PanelStore({ tab: 'explore' });
  expect(readPersistedState({ version: 2, state, views: {} })).toBe(state);
  expect(readPersistedState({ version: 3, state, views: {} })).toBeUndefined();
  expect(readPersistedState(undefined)).toBeUndefined();
});

test('a state of version 1 keeps its recipe, corpus, tab and inspected text', () => {
  const persisted = readFixture('panel-state-1');
  expect(new PanelStore(readPersistedState(persisted)).state).toEqual({
    recipe: PRESETS['scikit-learn'],
    corpus: { from: 'workspace', unit: 'file' },
    scope: 'file',
    tab: 'explore',
    documentsView: 'top-terms',
    vocabularyScope: 'corpus',
    isPinned: true,
    tokensView: 'tokens',
    explore: { view: 'concordance' },
    inspectionTarget: { sourceId: 'file:///texts/kite.txt' },
  });
});

test('a state of version 1 without a text keeps the reason', () => {
  const noText = { cause: 'no-editor', message: 'Open a text file.' };
  const { state } = readFixture('panel-state-1');
  expect(readPersistedState({ state: { ...state, focus: undefined, noText } }).noTextReason).toEqual(noText);
});

test('a state of version 1 with an open lesson returns to the choices from before the lesson', () => {
  const persisted = readFixture('panel-state-1-lesson');
  expect(persisted.state).toMatchObject({ pinned: true, corpus: { from: 'file' } });
  expect(new PanelStore(readPersistedState(persisted)).state).toEqual({
    recipe: PRESETS['scikit-learn'],
    corpus: { from: 'workspace', unit: 'file' },
    scope: 'file',
    tab: 'explore',
    documentsView: 'top-terms',
    vocabularyScope: 'corpus',
    isPinned: false,
  });
});
