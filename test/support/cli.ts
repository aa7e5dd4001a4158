import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export { createTempDirectory } from './temp-directory.ts';

/** Runs the built CLI in `cwd`. */
export function runCli(cwd: string, args: string[], options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [resolve('dist/cli.js'), ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  return { status, stdout, stderr, parseJson: () => JSON.parse(stdout) };
}
