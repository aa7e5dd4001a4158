// Hugging Face cache layout: models--OWNER--NAME/refs/main contains a commit hash; snapshots/COMMIT contains its files.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_CHECKPOINT_OWNERS, isCheckpointName } from '../../core/recipe/subword-names.ts';

export const expandHomeDirectory = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

export function getHubHomeDirectory(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return expandHomeDirectory(HF_HOME || join(XDG_CACHE_HOME || '~/.cache', 'huggingface'));
}

export function getCacheDirectory(): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE } = process.env;
  return expandHomeDirectory(HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(getHubHomeDirectory(), 'hub'));
}

export const getRepositoryDirectory = (name: string): string =>
  join(getCacheDirectory(), `models--${name.replace('/', '--')}`);

function listDirectoryEntries(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch {
    return [];
  }
}

/** Returns the path of the cached tokenizer.json: that of the `main` ref, or else the most recently modified. */
export function findCachedTokenizer(name: string): string | undefined {
  if (!isCheckpointName(name)) return undefined;
  const aliases = [...DEFAULT_CHECKPOINT_OWNERS]
    .map(([shortName, owner]) => [shortName, `${owner}/${shortName}`])
    .find((namePair) => namePair.includes(name));
  for (const directory of [name, ...(aliases ?? [])].map(getRepositoryDirectory)) {
    const getSnapshotPath = (commit: string) => join(directory, 'snapshots', commit, 'tokenizer.json');
    const files = listDirectoryEntries(join(directory, 'snapshots')).map(getSnapshotPath).filter(existsSync);
    const refPath = join(directory, 'refs', 'main');
    const mainSnapshotPath = existsSync(refPath) && getSnapshotPath(readFileSync(refPath, 'utf8').trim());
    const file =
      files.find((path) => path === mainSnapshotPath) ??
      files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
    if (file) return file;
  }
  return undefined;
}

export function listCachedCheckpoints(): string[] {
  return listDirectoryEntries(getCacheDirectory())
    .filter((directory) => directory.startsWith('models--'))
    .map((directory) => directory.slice('models--'.length).replace('--', '/'))
    .filter(findCachedTokenizer)
    .sort();
}
