import { createContext, type RefObject } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PanelSnapshot } from '../../src/protocol/panel.ts';
import type { Inspection } from '../../src/queries/inspection.ts';
import type { Selection } from '../../src/queries/selection.ts';
import type { QueryArguments, QueryName, QueryResult } from '../../src/worker/tasks.ts';
import { persistedState, runQuery, savePersistedState } from './host-client.ts';

export interface PanelContextValue extends PanelSnapshot {
  inspection?: Inspection;
  /** `state.selection`, with the term and token that `inspection` resolved it to. */
  resolvedSelection?: Selection;
}

export const PanelContext = createContext<PanelContextValue>(undefined as never);
export const usePanel = () => useContext(PanelContext);

export interface QueryState<Value> {
  result?: Value;
  error?: string;
  /** True while `result` and `error` belong to earlier arguments or an earlier revision. */
  isStale: boolean;
}

/**
 * Runs a query, and reruns it when `args` or the revision changes. Skips it if `args` is falsy, as in `isReady &&
 * [page]`.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: QueryArguments<Name> | undefined | false,
): QueryState<QueryResult<Name>> {
  const { revision } = usePanel().status;
  const queryKey = JSON.stringify([name, args, revision]);
  const [response, setResponse] = useState<{ queryKey?: string; result?: QueryResult<Name>; error?: string }>({});
  const requestIds = useRef({ lastSent: 0, lastReceived: 0 }).current;
  useLayoutEffect(() => {
    const requestId = ++requestIds.lastSent;
    // Discard a response that arrives after a newer one.
    const handleResponse = (newResponse: typeof response) => {
      if (requestId < requestIds.lastReceived) return;
      requestIds.lastReceived = requestId;
      setResponse({ queryKey, ...newResponse });
    };
    if (args)
      runQuery(name, ...args).then(
        (result) => handleResponse({ result }),
        (error) => handleResponse({ error: error.message }),
      );
    else handleResponse({});
  }, [queryKey]);
  return { result: args ? response.result : undefined, error: response.error, isStale: response.queryKey !== queryKey };
}

/** Like `useState`, but persisted under `key` while the panel is hidden and across reloads. */
export function useViewState<Value>(key: string, initialValue: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState((persistedState.views[key] ?? initialValue) as Value);
  return [
    value,
    (nextValue) => {
      persistedState.views[key] = nextValue;
      savePersistedState();
      setValue(nextValue);
    },
  ];
}

/** Returns the client size of an element in CSS pixels, excluding scroll bars. */
export function useElementSize(ref: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

/**
 * Returns a counter that increments when the theme changes. Canvases use it to redraw, because CSS does not restyle
 * them.
 */
export function useThemeRevision(): number {
  const [revision, setRevision] = useState(0);
  useLayoutEffect(() => {
    const observer = new MutationObserver(() => setRevision((count) => count + 1));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => observer.disconnect();
  }, []);
  return revision;
}
