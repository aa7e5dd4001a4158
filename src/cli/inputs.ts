import { existsSync } from 'node:fs';
import { dirname, join, posix, relative, resolve } from 'node:path';
import type { Document } from '../core/corpus/corpus.ts';
import { UserError } from '../core/util/errors.ts';
import { formatBytes } from '../core/util/format.ts';
import { LIMITS } from '../core/util/limits.ts';
import type { ProjectConfig } from '../io/config.ts';
import type { SkippedInput, SourceDescriptor } from '../io/corpus-loader.ts';
import { CONFIG_FILE_NAME, type FileOptions } from '../io/corpus-options.ts';
import { LOCAL_FILE_SYSTEM, toPosixPath } from '../io/file-system.ts';
import { FileLister, isPathWithin } from '../io/listing.ts';
import { createSource } from '../io/readers/documents.ts';
import {
  decodeText,
  getReadErrorCode,
  getSystemErrorMessage,
  readTextFile,
  resolveEncoding,
} from '../io/readers/text.ts';

/** A file or standard input. Its id is `INDEX:NAME`, with the zero-based index of the path argument that produced it. */
export interface InputFile extends SourceDescriptor {
  /** True if the file is itself a path argument; false if it was found by directory traversal. */
  isExplicit: boolean;
}

export const getArgumentIndex = ({ source }: Document): number => Number.parseInt(source.id, 10);

export interface LoadedConfig extends ProjectConfig {
  path: string;
}

/**
 * Loads the file given by `configOption` (`--config`; false for `--no-config`). By default, searches for lexiscope.json
 * in the only path argument, then in the working directory.
 */
export async function loadConfig(
  paths: string[],
  configOption: string | false | undefined,
): Promise<LoadedConfig | undefined> {
  const directories = paths.length === 1 ? [paths[0], '.'] : ['.'];
  const path =
    configOption ?? directories.map((directory) => join(directory, CONFIG_FILE_NAME)).find((file) => existsSync(file));
  if (!path) return undefined;
  const { parseConfig } = await import('../io/config.ts');
  return { ...parseConfig(readTextFile(path), path), path };
}

async function readStandardInput(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of process.stdin) {
    byteCount += chunk.length;
    if (byteCount > LIMITS.maxFileBytes)
      throw new UserError(
        'FILE_TOO_LARGE',
        `standard input is above the limit of ${formatBytes(LIMITS.maxFileBytes)} for one file; split it into files`,
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const toAbsolutePath = (path: string) => toPosixPath(resolve(path));

/** Expands the path arguments into input files, and lists the entries that were skipped during traversal. */
export async function listInputs(
  paths: string[],
  fileOptions: FileOptions & { includeIgnored: boolean },
  config?: LoadedConfig,
) {
  const lister = new FileLister();
  const defaultEncoding = resolveEncoding(fileOptions.encoding ?? 'utf-8');
  const fileEncodings = new Map(Object.entries(fileOptions.fileEncodings ?? {}));
  const inputs: InputFile[] = [];
  const skippedInputs: SkippedInput[] = [];
  const configDirectory = config && dirname(config.path);
  for (const [argumentIndex, pathArgument] of paths.entries()) {
    const addInput = (
      file: Omit<InputFile, 'id' | 'read'> & { relativePath: string },
      readBytes: () => Uint8Array | Promise<Uint8Array>,
    ) => {
      const id = `${argumentIndex}:${file.name}`;
      const encoding = resolveEncoding(fileEncodings.get(file.relativePath) ?? defaultEncoding);
      inputs.push({
        ...file,
        id,
        read: async () => createSource(id, file.name, decodeText(await readBytes(), encoding)),
      });
    };
    if (pathArgument === '-') {
      addInput({ name: '-', relativePath: '-', byteCount: 0, isExplicit: true }, readStandardInput);
      continue;
    }
    const usesConfigPaths =
      configDirectory !== undefined && relative(configDirectory, pathArgument) === '' && fileOptions.paths?.length;
    for (const path of usesConfigPaths
      ? (fileOptions.paths ?? []).map((configPath) => join(pathArgument, configPath))
      : [pathArgument]) {
      const startPath = toAbsolutePath(path);
      const baseDirectory =
        configDirectory !== undefined && isPathWithin(startPath, toAbsolutePath(configDirectory))
          ? toAbsolutePath(configDirectory)
          : startPath;
      const getDisplayName = (absolutePath: string) =>
        absolutePath === startPath ? path : join(path, absolutePath.slice(startPath.length));
      const listing = await lister
        .listPath(LOCAL_FILE_SYSTEM, startPath, {
          ...fileOptions,
          baseDirectory,
          exclude: { 'the exclude globs': fileOptions.exclude },
          describePath: (absolutePath) => ({ id: absolutePath, name: getDisplayName(absolutePath) }),
        })
        .catch((error) => {
          throw error instanceof UserError
            ? error
            : new UserError(getReadErrorCode(error), `${path}: ${getSystemErrorMessage(error)}`);
        });
      for (const input of listing.skippedInputs) {
        if (input.id === startPath) throw new UserError(input.code ?? 'READ_FAILED', `${path}: ${input.reason}`);
        skippedInputs.push(input);
      }
      for (const { path: absolutePath, byteCount } of listing.files) {
        const relativePath = config ? posix.relative(baseDirectory, absolutePath) : '';
        const isExplicit = absolutePath === startPath;
        addInput({ name: getDisplayName(absolutePath), relativePath, byteCount, isExplicit }, () =>
          LOCAL_FILE_SYSTEM.read(absolutePath),
        );
      }
    }
  }
  return { inputs, skippedInputs };
}
