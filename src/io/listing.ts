import { posix } from 'node:path';
import picomatch from 'picomatch';
import { UserError } from '../core/util/errors.ts';
import { formatBytes, formatCount } from '../core/util/format.ts';
import { LIMITS } from '../core/util/limits.ts';
import { compareCodePoints } from '../core/util/unicode.ts';
import type { YieldPoint } from '../core/util/yield-point.ts';
import type { SkippedInput } from './corpus-loader.ts';
import { CONFIG_FILE_NAME } from './corpus-options.ts';
import type { FileStat, FileSystem } from './file-system.ts';
import { type IgnoreRules, isIgnored, loadAncestorIgnoreRules, loadIgnoreRules } from './gitignore.ts';
import { getReadErrorCode, getSystemErrorMessage, validateFileSize } from './readers/text.ts';

export interface ListedFile extends FileStat {
  path: string;
}

export interface ListingResult {
  files: ListedFile[];
  skippedInputs: SkippedInput[];
}

export interface ListingOptions {
  /** Globs are relative to this directory. */
  baseDirectory: string;
  include?: string[];
  /** Exclusion globs, keyed by the name of their origin (such as a setting), which is shown as the skip reason. */
  exclude: Record<string, string[] | undefined>;
  /** Returns the id and display name under which a skipped path is reported. */
  describePath(path: string): Pick<SkippedInput, 'id' | 'name'>;
  /** Includes hidden files and files matched by .gitignore. */
  includeIgnored?: boolean;
}

/**
 * Compiles `globs` with the semantics of VS Code's search: a glob without a slash matches at any depth, and a directory
 * matches all its descendants. Returns undefined if `globs` is empty.
 */
function createGlobMatcher(globs: string[] = []): ((relativePath: string) => boolean) | undefined {
  const anchoredGlobs = globs.map((glob) =>
    (/\/./.test(glob) ? glob.replace(/^\.?\//, '') : `**/${glob}`).replace(/\/$/, ''),
  );
  return globs.length === 0
    ? undefined
    : picomatch(
        anchoredGlobs.flatMap((glob) => [glob, `${glob}/**`]),
        { dot: true, nocase: true },
      );
}

/** Lists the files of a corpus, path by path, and enforces the corpus limits on their total. */
export class FileLister {
  private fileCount = 0;
  private totalByteCount = 0;
  private readonly yieldIfDue: YieldPoint | undefined;

  constructor(yieldIfDue?: YieldPoint) {
    this.yieldIfDue = yieldIfDue;
  }

  /**
   * Lists a file, or the files under a directory in code-point order. Exclusion rules never apply to `startPath` itself.
   * Throws `CORPUS_TOO_LARGE` if the total file count or size exceeds its limit.
   */
  async listPath(fileSystem: FileSystem, startPath: string, options: ListingOptions): Promise<ListingResult> {
    const files: ListedFile[] = [];
    const skippedInputs: SkippedInput[] = [];
    const skipPath = (path: string, details: Omit<SkippedInput, 'id' | 'name'>) => {
      const { id, name } = options.describePath(path);
      skippedInputs.push({ id, name, ...details });
    };
    const addFile = (file: ListedFile) => {
      const reason = validateFileSize(file.byteCount);
      if (reason) return skipPath(file.path, { kind: 'error', reason, code: 'FILE_TOO_LARGE' });
      this.countFile(file);
      files.push(file);
    };

    const stat = await fileSystem.stat(startPath);
    if (stat.kind !== 'directory') {
      addFile({ ...stat, path: startPath });
      return { files, skippedInputs };
    }

    const getExclusionReason = createExclusionFilter(options, startPath);
    const visitedDirectories = [fileSystem.getRealPath(startPath)];
    const getLinkSkipReason = (linkPath: string, isDirectory: boolean) => {
      const target = fileSystem.getRealPath(linkPath);
      const isVisited = visitedDirectories.some(
        (directory) => isPathWithin(target, directory) || isPathWithin(directory, target),
      );
      if (!isVisited && isDirectory) visitedDirectories.push(target);
      return isVisited ? 'a link back into the same folders' : undefined;
    };

    const walkDirectory = async (directory: string, parentRules: IgnoreRules): Promise<void> => {
      const entries = await fileSystem.list(directory);
      const hasIgnoreFile = !options.includeIgnored && entries.some(({ name }) => name === '.gitignore');
      const ignoreRules = hasIgnoreFile ? await loadIgnoreRules(fileSystem, directory, parentRules) : parentRules;
      for (const { name, isSymbolicLink } of entries) {
        const path = directory.endsWith('/') ? directory + name : `${directory}/${name}`;
        try {
          const entryStat = await fileSystem.stat(path);
          const isDirectory = entryStat.kind === 'directory';
          const reason =
            getExclusionReason(path, name, isDirectory, ignoreRules) ??
            (isSymbolicLink ? getLinkSkipReason(path, isDirectory) : undefined);
          if (reason) skipPath(path, { kind: 'excluded', reason, isDirectory });
          else if (isDirectory) await walkDirectory(path, ignoreRules);
          else if (entryStat.kind === 'file') addFile({ ...entryStat, path });
          else skipPath(path, { kind: 'error', reason: 'not an ordinary file', code: 'NOT_A_FILE' });
        } catch (error) {
          if (error instanceof UserError || !(error as NodeJS.ErrnoException).code) throw error;
          skipPath(path, { kind: 'error', reason: getSystemErrorMessage(error), code: getReadErrorCode(error) });
        }
        await this.yieldIfDue?.();
      }
    };
    await walkDirectory(
      startPath,
      options.includeIgnored ? [] : await loadAncestorIgnoreRules(fileSystem, startPath, options.baseDirectory),
    );
    return { files: files.sort((a, b) => compareCodePoints(a.path, b.path)), skippedInputs };
  }

  private countFile(file: ListedFile): void {
    this.totalByteCount += file.byteCount;
    if (++this.fileCount > LIMITS.maxFileCount || this.totalByteCount > LIMITS.maxCorpusBytes) {
      const limit =
        this.totalByteCount > LIMITS.maxCorpusBytes
          ? formatBytes(LIMITS.maxCorpusBytes)
          : `${formatCount(LIMITS.maxFileCount)} files`;
      throw new UserError(
        'CORPUS_TOO_LARGE',
        `The corpus is above the limit of ${limit} at ${file.path}. Select fewer directories, or exclude some files.`,
      );
    }
  }
}

export const isPathWithin = (path: string, directory: string): boolean =>
  path === directory || path.startsWith(directory.replace(/\/?$/, '/'));

/** Returns a function that gives the reason why a path is excluded, or undefined if it is included. */
function createExclusionFilter({ baseDirectory, include, exclude, includeIgnored }: ListingOptions, startPath: string) {
  const baseLength = baseDirectory.replace(/\/?$/, '/').length;
  const isIncluded = createGlobMatcher(include);
  const exclusionRules = Object.entries(exclude).flatMap(([origin, globs]) => {
    const isMatch = createGlobMatcher(globs);
    return isMatch && !isMatch(posix.relative(baseDirectory, startPath)) ? [{ origin, isMatch }] : [];
  });
  return (path: string, name: string, isDirectory: boolean, ignoreRules: IgnoreRules): string | undefined => {
    const relativePath = path.slice(baseLength);
    const matchedRule = exclusionRules.find(({ isMatch }) => isMatch(relativePath));
    if (matchedRule) return `excluded by ${matchedRule.origin}`;
    if (isIgnored(ignoreRules, path, isDirectory)) return 'ignored by .gitignore';
    if (name.startsWith('.') && (!includeIgnored || name === '.git')) return 'hidden';
    if (name === CONFIG_FILE_NAME) return 'Lexiscope’s own settings';
    return isDirectory || !isIncluded || isIncluded(relativePath) ? undefined : 'not matched by the include globs';
  };
}
