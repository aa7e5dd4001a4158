import { setTimeout } from 'node:timers/promises';

const POLL_INTERVAL_MS = 50;

/** Polls `condition` until it returns a truthy value, and returns that value. An exception counts as falsy. */
export async function waitUntil<Value>(
  description: string,
  condition: () => Value | Promise<Value>,
  timeoutMs = 30_000,
) {
  let cause: unknown;
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await setTimeout(POLL_INTERVAL_MS)) {
    try {
      const value = await condition();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Timed out after ${timeoutMs} ms waiting for ${description}.${cause ? `\n${cause}` : ''}`, { cause });
}
