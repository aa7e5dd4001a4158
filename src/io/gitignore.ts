import { posix } from 'node:path';
import type { Ignore } from 'ignore';
import ignore from 'ignore';
import type { FileSystem } from './file-system.ts';

/** The parsed .gitignore files that apply to a directory, innermost first. */
export type IgnoreRules = readonly { directory: string; patterns: Ignore }[];

const tryOrUndefined = async <Value>(operation: () => Value | Promise<Value>): Promise<Value | undefined> => {
  try {
    return await operation();
  } catch {
    return undefined;
  }
};

/** Returns `parentRules` extended by the ignore file in `directory`, or unchanged if that file is unreadable. */
export async function loadIgnoreRules(
  fileSystem: FileSystem,
  directory: string,
  parentRules: IgnoreRules,
  ignoreFileName = '.gitignore',
): Promise<IgnoreRules> {
  const bytes = await tryOrUndefined(() => fileSystem.read(posix.join(directory, ignoreFileName)));
  if (!bytes) return parentRules;
  const patterns = ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true }).add(
    new TextDecoder().decode(bytes),
  );
  return [{ directory: directory.replace(/\/?$/, '/'), patterns }, ...parentRules];
}

export function isIgnored(rules: IgnoreRules, path: string, isDirectory: boolean): boolean {
  for (const { directory, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(directory.length) + (isDirectory ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * Loads the rules of the ancestors of `startDirectory`, up to the repository root or, outside a repository, up to
 * `baseDirectory`. Returns no rules if they ignore `startDirectory` itself, because the user selected it explicitly.
 */
export async function loadAncestorIgnoreRules(
  fileSystem: FileSystem,
  startDirectory: string,
  baseDirectory: string,
): Promise<IgnoreRules> {
  const directories = [startDirectory];
  while (posix.dirname(directories[0]) !== directories[0] && directories[0].includes('/'))
    directories.unshift(posix.dirname(directories[0]));
  const gitStats = await Promise.all(
    directories.map((directory) => tryOrUndefined(() => fileSystem.stat(posix.join(directory, '.git')))),
  );
  const repositoryIndex = gitStats.findLastIndex(Boolean);
  let rules =
    repositoryIndex < 0 ? [] : await loadIgnoreRules(fileSystem, directories[repositoryIndex], [], '.git/info/exclude');
  for (const directory of directories.slice(
    repositoryIndex < 0 ? directories.indexOf(baseDirectory) : repositoryIndex,
    -1,
  ))
    rules = await loadIgnoreRules(fileSystem, directory, rules);
  return repositoryIndex !== directories.length - 1 && isIgnored(rules, startDirectory, true) ? [] : rules;
}
