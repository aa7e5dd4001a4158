import {
  closeSync,
  existsSync,
  fchmodSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { UserError } from '../core/util/errors.ts';
import { getSystemErrorMessage } from './readers/text.ts';
import { createTemporaryPath } from './temporary-files.ts';

/** Writes to a temporary file in the target's directory. `commit` atomically renames it to the target. */
class AtomicFileWriter {
  /** The number of bytes appended so far. */
  byteCount = 0;
  private readonly targetPath: string;
  private readonly temporaryPath: string;
  private fileDescriptor: number | undefined;
  private readonly requestedPath: string;

  constructor(requestedPath: string) {
    this.requestedPath = requestedPath;
    const fileExists = existsSync(requestedPath);
    this.targetPath = fileExists ? realpathSync(requestedPath) : requestedPath;
    if (fileExists && !statSync(requestedPath).isFile())
      throw new UserError('NOT_A_FILE', `Cannot write ${requestedPath}: it is not a regular file. Use another path.`);
    this.temporaryPath = createTemporaryPath(this.targetPath);
    this.fileDescriptor = this.wrapWriteError(() => openSync(this.temporaryPath, 'wx'));
    if (fileExists) fchmodSync(this.fileDescriptor, statSync(requestedPath).mode);
  }

  append(data: string | Uint8Array): void {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    this.writeBytes(this.byteCount, bytes);
    this.byteCount += bytes.length;
  }

  writeBytes(position: number, bytes: Uint8Array): void {
    for (let writtenByteCount = 0; writtenByteCount < bytes.length; ) {
      writtenByteCount += this.wrapWriteError(() =>
        writeSync(
          this.fileDescriptor ?? -1,
          bytes,
          writtenByteCount,
          bytes.length - writtenByteCount,
          position + writtenByteCount,
        ),
      );
    }
  }

  commit(): void {
    this.close();
    this.wrapWriteError(() => renameSync(this.temporaryPath, this.targetPath));
  }

  /** Deletes the temporary file. No-op after `commit`. */
  discard(): void {
    this.close();
    rmSync(this.temporaryPath, { force: true });
  }

  private close(): void {
    if (this.fileDescriptor !== undefined) closeSync(this.fileDescriptor);
    this.fileDescriptor = undefined;
  }

  private wrapWriteError<Result>(operation: () => Result): Result {
    try {
      return operation();
    } catch (error) {
      throw new UserError('WRITE_FAILED', `Cannot write ${this.requestedPath}: ${getSystemErrorMessage(error)}.`);
    }
  }
}

/** Writes a file atomically: on failure, an existing file is unchanged. A function as `content` streams the data. */
export async function writeFileAtomic(
  path: string,
  content: string | Uint8Array | ((writer: AtomicFileWriter) => Promise<void> | void),
): Promise<void> {
  const writer = new AtomicFileWriter(path);
  try {
    if (typeof content === 'function') await content(writer);
    else writer.append(content);
    writer.commit();
  } finally {
    writer.discard();
  }
}
