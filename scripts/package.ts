// Writes a .vsix to the project root: for the host platform, or with `--target NAME` for that platform or for `all`.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { getHostTarget, NATIVE_BINARIES } from './targets.ts';

const { name, version, files, repository } = JSON.parse(readFileSync('package.json', 'utf8'));
const supportedTargets = Object.keys(NATIVE_BINARIES);
const { target: requestedTarget } = parseArgs({ options: { target: { type: 'string' } } }).values;
if (requestedTarget && requestedTarget !== 'all' && !supportedTargets.includes(requestedTarget)) {
  console.error(`--target is "${requestedTarget}"; expected one of ${supportedTargets.join(', ')}, all.`);
  process.exit(2);
}

// The project has no licence, and its dependencies are bundled.
const vsceFlags = ['--no-dependencies', '--skip-license'];
if (!repository) vsceFlags.push('--allow-missing-repository', '--no-rewrite-relative-links');

/** Removes the images unless package.json has a `repository`: VS Code and the Marketplace render only HTTPS images. */
function buildReadme(): string {
  const markdown = readFileSync('README.md', 'utf8');
  return repository ? markdown : markdown.replace(/^!\[.*\n\n/gm, '');
}

/** Packages the build with the native binary of `target` only. An unsupported `target` gets no native binary. */
function writeVsix(target: string, outputPath: string): void {
  using stagingDirectory = mkdtempDisposableSync(join(tmpdir(), 'lexiscope-package-'));
  const isIncluded = (path: string) =>
    path.endsWith('.node') ? basename(path) === NATIVE_BINARIES[target] : basename(path) !== 'screenshots';
  for (const path of ['package.json', ...files])
    cpSync(path, join(stagingDirectory.path, path), { recursive: true, filter: isIncluded });
  writeFileSync(join(stagingDirectory.path, 'README.md'), buildReadme());
  const args = [...vsceFlags, ...(NATIVE_BINARIES[target] ? ['--target', target] : []), '--out', resolve(outputPath)];
  execFileSync(process.execPath, [resolve('node_modules/@vscode/vsce/vsce'), 'package', ...args], {
    cwd: stagingDirectory.path,
    stdio: 'inherit',
  });
}

if (requestedTarget) {
  for (const target of requestedTarget === 'all' ? supportedTargets : [requestedTarget])
    writeVsix(target, `${name}-${target}-${version}.vsix`);
} else writeVsix(getHostTarget(), `${name}-${version}.vsix`);
