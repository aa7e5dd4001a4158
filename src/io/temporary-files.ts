import { randomUUID } from 'node:crypto';
import { readdir, realpath, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

const TEMPORARY_SUFFIX_PATTERN = /\.[0-9a-f]{8}\.part$/;

/** Returns a unique hidden path in the directory of `targetPath`, so that the final rename is atomic. */
export const createTemporaryPath = (targetPath: string): string =>
  join(dirname(targetPath), `.${basename(targetPath)}.${randomUUID().slice(0, 8)}.part`);

/** Deletes the temporary files left by a process that was killed while writing `path`. */
export async function removeTemporaryFiles(path: string): Promise<void> {
  const targetPath = await realpath(path).catch(() => path);
  for (const name of await readdir(dirname(targetPath))) {
    if (
      TEMPORARY_SUFFIX_PATTERN.test(name) &&
      name.replace(TEMPORARY_SUFFIX_PATTERN, '') === `.${basename(targetPath)}`
    )
      await rm(join(dirname(targetPath), name), { force: true, maxRetries: 3 });
  }
}
