import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';

type Awaitable<Value> = Value | Promise<Value>;

export interface FileStat {
  kind: 'file' | 'directory' | 'other';
  byteCount: number;
  mtimeMs: number;
}

/** The file system operations that corpus loading requires. Paths are absolute, with forward slashes. */
export interface FileSystem {
  list(directory: string): Awaitable<{ name: string; isSymbolicLink: boolean }[]>;
  /** Follows symbolic links. */
  stat(path: string): Awaitable<FileStat>;
  read(path: string): Awaitable<Uint8Array>;
  getRealPath(path: string): string;
}

export const toPosixPath = (path: string): string => (process.platform === 'win32' ? path.replaceAll('\\', '/') : path);

/** Uses synchronous calls, which are several times faster than asynchronous ones on many small files. */
export const LOCAL_FILE_SYSTEM: FileSystem = {
  list: (directory) =>
    readdirSync(directory, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      isSymbolicLink: entry.isSymbolicLink(),
    })),
  stat(path) {
    const stats = statSync(path);
    return {
      kind: stats.isFile() ? 'file' : stats.isDirectory() ? 'directory' : 'other',
      byteCount: stats.size,
      mtimeMs: stats.mtimeMs,
    };
  },
  read: (path) => readFileSync(path),
  getRealPath: (path) => toPosixPath(realpathSync(path)),
};
