import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

/** Runs in the CLI's process. On Linux, `maxRSS` starts at the parent's size, whereas `VmHWM` is reset by `exec`. */
function printPeakKilobytes() {
  const status =
    process.platform === 'linux' && process.getBuiltinModule('fs').readFileSync('/proc/self/status', 'utf8');
  console.error('maxRSS', status ? /VmHWM:\s*(\d+)/.exec(status)[1] : process.resourceUsage().maxRSS);
}

/** A preload module that prints the peak resident set size to stderr on exit. */
const MAX_RSS_REPORTER = `data:text/javascript,${encodeURIComponent(`process.on('exit', ${printPeakKilobytes})`)}`;

/** Runs the built CLI, and returns its wall-clock time and peak resident set size. */
export function measureCliRun(args: string[]) {
  const startTime = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', MAX_RSS_REPORTER, resolve('dist/cli.js'), ...args],
    {
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
      maxBuffer: 2 ** 28,
    },
  );
  if (status !== 0)
    throw new Error(`lexiscope ${args.join(' ')} exited with status ${status}: ${stderr.slice(0, 500)}`);
  return { milliseconds: performance.now() - startTime, megabytes: Number(/maxRSS (\d+)/.exec(stderr)[1]) / 1000 };
}
