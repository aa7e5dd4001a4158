import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../core/util/errors.ts';
import { writeFileAtomic } from '../atomic-write.ts';
import { getSystemErrorMessage } from '../readers/text.ts';
import { parseTokenizerJson } from '../readers/tokenizer-json.ts';
import { getRepositoryDirectory } from './cache.ts';
import type { TokenizerDownload } from './download.ts';

/** Validates a downloaded tokenizer.json, writes it to the Hugging Face cache, and returns its path. */
export async function storeTokenizer(name: string, { commit, bytes }: TokenizerDownload): Promise<string> {
  await parseTokenizerJson(new TextDecoder().decode(bytes), `The download of ${name}`);
  const snapshotPath = join(getRepositoryDirectory(name), 'snapshots', commit, 'tokenizer.json');
  const refPath = join(getRepositoryDirectory(name), 'refs', 'main');
  await writeCacheFile(snapshotPath, bytes);
  // Keep an existing ref: updating it would hide the weights that Python cached under the older commit.
  if (!existsSync(refPath)) await writeCacheFile(refPath, commit);
  return snapshotPath;
}

function writeCacheFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw new UserError('WRITE_FAILED', `Cannot write ${path}: ${getSystemErrorMessage(error)}.`);
  }
  return writeFileAtomic(path, content);
}
