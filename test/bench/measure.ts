import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const computeMedian = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function measureMilliseconds(task: () => unknown) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

export async function measureMedianMilliseconds(task: (round: number) => unknown, roundCount = 5) {
  const times = [];
  for (let round = 0; round < roundCount; round++) times.push(await measureMilliseconds(() => task(round)));
  return computeMedian(times);
}

/** Prints a measurement, and whether it meets its target. */
export function reportMeasurement(
  label: string,
  value: number,
  unit: string,
  target?: { atMost?: number; atLeast?: number },
) {
  const isMet = value <= (target?.atMost ?? Infinity) && value >= (target?.atLeast ?? 0);
  const goal = target
    ? `  target ${target.atMost === undefined ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`}${isMet ? '' : '  MISSED'}`
    : '';
  console.log(`${label.padEnd(72)} ${String(Number(value.toPrecision(3))).padStart(8)} ${unit.padEnd(3)}${goal}`);
}

/** Returns the files under `directory`, sorted by path, each with its text and its directory as a label. */
export function readCorpusFiles(directory: string, encoding: BufferEncoding = 'utf8') {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => ({ path: join(entry.parentPath, entry.name), label: entry.parentPath.slice(directory.length + 1) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map((file) => ({ ...file, text: readFileSync(file.path, encoding) }));
}

/** Returns the first million characters of the files under `directory`. */
export const readFirstMegabyte = (directory: string) =>
  readCorpusFiles(directory)
    .map(({ text }) => text)
    .join('\n')
    .slice(0, 1e6);
