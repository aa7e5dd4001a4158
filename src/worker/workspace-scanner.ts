import { posix } from 'node:path';
import { URI } from 'vscode-uri';
import type { Source } from '../core/corpus/corpus.ts';
import { UserError } from '../core/util/errors.ts';
import type { YieldPoint } from '../core/util/yield-point.ts';
import type { SkippedInput } from '../io/corpus-loader.ts';
import type { FileOptions } from '../io/corpus-options.ts';
import { type FileSystem, LOCAL_FILE_SYSTEM, toPosixPath } from '../io/file-system.ts';
import type { ListingResult } from '../io/listing.ts';
import { FileLister, isPathWithin, type ListedFile } from '../io/listing.ts';
import { createSource } from '../io/readers/documents.ts';
import { decodeText, getSystemErrorMessage, resolveEncoding } from '../io/readers/text.ts';
import type { HostServices, WorkspaceRoot } from '../protocol/worker.ts';

/** A workspace file with its cached text. A change on disk creates a new instance. */
export class WorkspaceFile {
  private source: Source | undefined;
  readonly id: string;
  readonly name: string;
  /** Relative to its workspace folder. */
  readonly relativePath: string;
  readonly stat: ListedFile;
  readonly encoding: string;
  private readonly fileSystem: FileSystem;

  constructor(
    id: string,
    name: string,
    relativePath: string,
    stat: ListedFile,
    encoding: string,
    fileSystem: FileSystem,
  ) {
    this.id = id;
    this.name = name;
    this.relativePath = relativePath;
    this.stat = stat;
    this.encoding = encoding;
    this.fileSystem = fileSystem;
  }

  async read(): Promise<Source> {
    this.source ??= createSource(
      this.id,
      this.name,
      decodeText(await this.fileSystem.read(this.stat.path), resolveEncoding(this.encoding)),
    );
    return this.source;
  }
}

const getUriPath = (uri: URI) => (uri.scheme === 'file' ? toPosixPath(uri.fsPath) : uri.path);

/** Caches the list of workspace files, and rescans only after a relevant change. */
export class WorkspaceScanner {
  files: WorkspaceFile[] = [];
  skippedInputs: SkippedInput[] = [];
  private listingKey: string | undefined;
  private readonly changedIds = new Set<string>();
  private skippedDirectories: string[] = [];
  private readonly host: HostServices;

  constructor(host: HostServices) {
    this.host = host;
  }

  /** Marks `ids` as changed on disk. Returns false if all of them are in skipped directories. */
  markChanged(ids: string[]): boolean {
    const relevantIds = ids.filter((id) => !this.skippedDirectories.some((directory) => id.startsWith(directory)));
    for (const id of relevantIds) this.changedIds.add(id);
    return relevantIds.length > 0;
  }

  clear(): void {
    this.files = [];
    this.skippedInputs = [];
    this.listingKey = undefined;
    this.changedIds.clear();
  }

  async refresh(roots: WorkspaceRoot[], fileOptions: FileOptions, yieldIfDue: YieldPoint): Promise<void> {
    const { paths, include, exclude, encoding, fileEncodings = {} } = fileOptions;
    const listingKey = JSON.stringify([roots, paths, include, exclude, encoding, fileEncodings]);
    if (listingKey === this.listingKey && this.changedIds.size === 0) return;
    if (roots.length === 0)
      throw new UserError(
        'NO_WORKSPACE_FOLDER',
        'No folder is open. Open one, or use the open documents as the corpus.',
      );
    const unchangedFiles = new Map(
      this.files.filter(({ id }) => !this.changedIds.has(id)).map((file) => [file.id, file]),
    );
    this.changedIds.clear();
    this.listingKey = undefined;

    const lister = new FileLister(yieldIfDue);
    const files = new Map<string, WorkspaceFile>();
    const skippedInputs: SkippedInput[] = [];
    const skippedDirectories: string[] = [];
    for (const startUri of paths?.length ? paths : roots.map(({ id }) => id)) {
      const root = roots.findLast(({ id }) => isPathWithin(startUri, id));
      if (!root)
        throw new UserError(
          'PATH_OUTSIDE_WORKSPACE',
          `The corpus path ${getUriPath(URI.parse(startUri))} is outside the workspace. Select a path in a workspace folder.`,
        );
      const rootUri = URI.parse(root.id);
      const baseDirectory = getUriPath(rootUri);
      const fileSystem = rootUri.scheme === 'file' ? LOCAL_FILE_SYSTEM : this.createHostFileSystem(rootUri);
      const describePath = (path: string) => {
        const relativePath = path.slice(baseDirectory.replace(/\/?$/, '/').length);
        const id = rootUri.with({ path: posix.join(rootUri.path, relativePath) }).toString();
        return { id, relativePath, name: roots.length > 1 ? `${root.name}/${relativePath}` : relativePath };
      };
      const startPath = getUriPath(URI.parse(startUri));
      const exclusions = { 'the exclude globs': exclude, ...root.excludes };
      const listing = await lister
        .listPath(fileSystem, startPath, { baseDirectory, include, exclude: exclusions, describePath })
        .catch((error): ListingResult => {
          if (error instanceof UserError || !error.code) throw error;
          const { id, name } = describePath(startPath);
          return { files: [], skippedInputs: [{ id, name, kind: 'error', reason: getSystemErrorMessage(error) }] };
        });

      for (const stat of listing.files) {
        const { id, name, relativePath } = describePath(stat.path);
        const fileEncoding = Object.hasOwn(fileEncodings, relativePath)
          ? fileEncodings[relativePath]
          : (encoding ?? root.encoding);
        const cachedFile = unchangedFiles.get(id);
        const isUnchanged =
          cachedFile?.stat.mtimeMs === stat.mtimeMs &&
          cachedFile.stat.byteCount === stat.byteCount &&
          cachedFile.encoding === fileEncoding &&
          cachedFile.name === name;
        files.set(
          id,
          isUnchanged ? cachedFile : new WorkspaceFile(id, name, relativePath, stat, fileEncoding, fileSystem),
        );
      }
      for (const input of listing.skippedInputs) {
        const { id, name, isDirectory } = input;
        skippedInputs.push(isDirectory ? { ...input, name: `${name}/` } : input);
        if (isDirectory && !paths?.some((selectedUri) => isPathWithin(selectedUri, id)))
          skippedDirectories.push(`${id}/`);
      }
    }
    this.files = [...files.values()];
    this.skippedInputs = skippedInputs.filter(({ id }) => !files.has(id));
    this.skippedDirectories = skippedDirectories;
    this.listingKey = listingKey;
  }

  /** Delegates to the extension host, which is the only process that can access a virtual file system. */
  private createHostFileSystem(root: URI): FileSystem {
    const toUri = (path: string) => root.with({ path }).toString();
    const rejectWithIoCode = (error: Error) => Promise.reject(Object.assign(error, { code: 'EIO' }));
    return {
      list: (path) => this.host.list(toUri(path)).catch(rejectWithIoCode),
      stat: (path) => this.host.stat(toUri(path)).catch(rejectWithIoCode),
      read: (path) => this.host.read(toUri(path)).catch(rejectWithIoCode),
      getRealPath: (path) => path,
    };
  }
}

export const getRootDirectory = (root: WorkspaceRoot | undefined): string | undefined =>
  root?.id.startsWith('file:') ? URI.parse(root.id).fsPath : undefined;
