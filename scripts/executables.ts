// Locates the executables that the scripts and tests require, and installs missing ones.
import { execFileSync, execSync, type StdioOptions } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const CACHE_DIRECTORY = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lexiscope');
const STDERR_ONLY: StdioOptions = ['ignore', 2, 2];
const PYTHON_PACKAGES = [
  'python=3.12',
  'scikit-learn',
  'gensim',
  'tokenizers',
  'pandas',
  'tensorflow-cpu',
  'keras',
  'regex',
  'snowballstemmer',
];

/** Returns the path of the first of `names` that is on PATH. */
export function findExecutable(...names: string[]): string | undefined {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Returns the path in `environmentVariable`, or else that of `name` in a cached conda environment with `packages`. */
function resolveCondaExecutable(name: string, packages: string[], environmentVariable: string): string {
  const configuredPath = process.env[environmentVariable];
  if (configuredPath) return configuredPath;
  const prefix = join(CACHE_DIRECTORY, name);
  const markerPath = `${prefix}.installed`;
  if (!existsSync(prefix) || !existsSync(markerPath) || readFileSync(markerPath, 'utf8') !== packages.join(' ')) {
    const installerPath = findExecutable('micromamba', 'mamba', 'conda');
    if (!installerPath)
      throw new Error(
        `Cannot install ${name}: micromamba, mamba and conda are not on PATH. Install one, or set ${environmentVariable} to the path of ${name}.`,
      );
    console.error(`Installing ${packages.join(', ')} into ${prefix}`);
    mkdirSync(CACHE_DIRECTORY, { recursive: true });
    const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages];
    execFileSync(installerPath, args, { stdio: STDERR_ONLY });
    writeFileSync(markerPath, packages.join(' '));
  }
  return join(prefix, 'bin', name);
}

export const getCodeServerPath = () => resolveCondaExecutable('code-server', ['code-server'], 'CODE_SERVER');

/** Python with the reference libraries for parity tests and benchmarks. It is not a runtime dependency. */
export const getPythonPath = () => resolveCondaExecutable('python', PYTHON_PACKAGES, 'LEXISCOPE_PYTHON');

export function getChromiumPath(): string {
  const findChromium = () => process.env.CHROMIUM ?? findExecutable('chromium', 'chromium-browser', 'google-chrome');
  if (!findChromium() && process.getuid?.() === 0 && findExecutable('apt-get')) {
    console.error('Installing chromium');
    execSync('apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core', {
      stdio: STDERR_ONLY,
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  const chromiumPath = findChromium();
  if (!chromiumPath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return chromiumPath;
}
