import { createBirpc } from 'birpc';
import { useLayoutEffect, useState } from 'preact/hooks';
import { truncateText } from '../../src/core/util/format.ts';
import type { ActionArguments, ActionName, ActionResult } from '../../src/extension/actions.ts';
import type { HostApi, PanelSnapshot, PersistedState, WebviewEvents } from '../../src/protocol/panel.ts';
import type { WorkerQueryClient } from '../../src/worker/tasks.ts';

/** An observable value outside the component tree. Components subscribe with `useStore`. */
export class Store<Value> {
  readonly listeners = new Set<(value: Value) => void>();
  value: Value;

  constructor(value: Value) {
    this.value = value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => {
    store.listeners.add(setValue);
    setValue(store.value);
    return () => store.listeners.delete(setValue);
  }, [store]);
  return store.value;
}

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): PersistedState | undefined;
  setState(persistedState: PersistedState): void;
};

const vscode = acquireVsCodeApi();
const restoredState = vscode.getState();
export const persistedState: PersistedState = restoredState?.version === 2 ? restoredState : { version: 2, views: {} };
export const savePersistedState = () => vscode.setState(persistedState);

export const snapshotStore = new Store<PanelSnapshot | undefined>(undefined);
/** The error message of the last action, if it failed. */
export const actionErrorStore = new Store<string | undefined>(undefined);

function setSnapshot(snapshot: PanelSnapshot): void {
  snapshotStore.set(snapshot);
  persistedState.state = snapshot.state;
  savePersistedState();
}

const hostClient = createBirpc<HostApi, WebviewEvents>(
  { setSnapshot },
  {
    post: (message) => vscode.postMessage(message),
    on: (listener) => window.addEventListener('message', ({ data }) => data?.t && listener(data)),
    timeout: -1,
  },
);
hostClient.getSnapshot().then(setSnapshot);

// Arguments are serialized as JSON, which would turn a trailing `undefined` into `null`.
const trimTrailingUndefined = (args: unknown[]) =>
  args.slice(0, args.findLastIndex((value) => value !== undefined) + 1);

export const runQuery = ((name, ...args) =>
  hostClient.runQuery(name, trimTrailingUndefined(args))) as WorkerQueryClient;

/** Shows an error for the field `label`, which received `text` instead of a value in `expectedFormat`. */
export function reportInvalidInput(label: string, text: string, expectedFormat: string): void {
  actionErrorStore.set(`${label}: "${truncateText(text, 40)}" is not valid. Enter ${expectedFormat}.`);
}

/** Runs an action in the extension host. On failure, sets `actionErrorStore` and resolves to `undefined`. */
export async function dispatchAction<Name extends ActionName>(
  name: Name,
  ...args: ActionArguments<Name>
): Promise<ActionResult<Name> | undefined> {
  actionErrorStore.set(undefined);
  try {
    return (await hostClient.dispatchAction(name, trimTrailingUndefined(args))) as ActionResult<Name>;
  } catch (error) {
    actionErrorStore.set((error as Error).message);
    return undefined;
  }
}
