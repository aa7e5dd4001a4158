import { cpSync, mkdirSync, mkdtempDisposableSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** File contents by relative path. */
export type FileContents = Record<string, string | Uint8Array>;

const rootDirectory = mkdtempDisposableSync(join(tmpdir(), 'lexiscope-'));
process.once('exit', () => rootDirectory.remove());

/** Creates a directory with `files`, or by default with the sample texts. It is deleted when the process exits. */
export function createTempDirectory(files?: FileContents): string {
  const directory = join(mkdtempSync(join(rootDirectory.path, 'test-')), 'texts');
  if (files) mkdirSync(directory);
  else cpSync('media/samples', directory, { recursive: true });
  for (const [path, content] of Object.entries(files ?? {})) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
  return directory;
}
