/**
 * A cooperative yield and cancellation point. Long-running work calls it frequently and awaits the promise, if one is
 * returned. The promise rejects to cancel the work.
 */
export type YieldPoint = () => Promise<void> | undefined;

const TIME_SLICE_MS = 10;

/**
 * Returns a function that yields to the event loop at most once per `TIME_SLICE_MS`, and otherwise returns `undefined`.
 * After a yield, it rejects with `signal.reason` if `signal` is aborted.
 */
export function createYieldPoint(signal?: AbortSignal): YieldPoint {
  let deadlineMs = performance.now() + TIME_SLICE_MS;
  const yieldToEventLoop = async () => {
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    deadlineMs = performance.now() + TIME_SLICE_MS;
  };
  return () => (performance.now() < deadlineMs ? undefined : yieldToEventLoop());
}
