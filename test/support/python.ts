import { execFileSync } from 'node:child_process';
import { getPythonPath } from '../../scripts/executables.ts';

/** Runs a Python script with `input` as JSON on its standard input, and parses what it prints as JSON. */
export function runPython(script: string, input: unknown = null, cwd?: string) {
  const env = { ...process.env, PYTHONUTF8: '1', TF_CPP_MIN_LOG_LEVEL: '3' };
  return JSON.parse(
    execFileSync(getPythonPath(), ['-c', script], {
      input: JSON.stringify(input),
      cwd,
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
      stdio: 'pipe',
    }),
  );
}
