import type { Document } from './corpus.ts';

/** A subset of a corpus's documents. It is identified by name rather than by index, so it stays valid across edits. */
export interface DocumentGroup {
  /** `names` selects the files whose name contains `name`, case-insensitively. `*` matches any substring. */
  kind: 'label' | 'folder' | 'file' | 'names';
  name: string;
}

/** Selects the documents in `include` (default: all) that are not in `exclude`. */
export interface DocumentFilter {
  include?: DocumentGroup;
  exclude?: DocumentGroup;
}

export function createGroupPredicate({ kind, name }: DocumentGroup): (document: Document) => boolean {
  if (kind === 'label') return ({ label }) => label === name;
  if (kind === 'file') return ({ source }) => source.name === name;
  if (kind === 'folder') return ({ source }) => source.name.startsWith(`${name}/`);
  const substrings = name.toLowerCase().split('*');
  return ({ source }) => containsInOrder(source.name.toLowerCase(), substrings);
}

function containsInOrder(text: string, substrings: string[]): boolean {
  let searchOffset = 0;
  for (const substring of substrings) {
    const matchOffset = text.indexOf(substring, searchOffset);
    if (matchOffset < 0) return false;
    searchOffset = matchOffset + substring.length;
  }
  return true;
}

export function filterDocuments<DocumentType extends Document>(
  documents: readonly DocumentType[],
  { include, exclude }: DocumentFilter,
): DocumentType[] {
  const isIncluded = include && createGroupPredicate(include);
  const isExcluded = exclude && createGroupPredicate(exclude);
  return documents.filter((document) => (isIncluded?.(document) ?? true) && !isExcluded?.(document));
}

/** Lists every label, directory and file with its document count. Omits groups that contain all documents. */
export function listDocumentGroups(documents: readonly Document[]): (DocumentGroup & { documentCount: number })[] {
  const sizes = {
    label: new Map<string, number>(),
    folder: new Map<string, number>(),
    file: new Map<string, number>(),
  };
  const addToGroup = (kind: keyof typeof sizes, name: string, size: number) =>
    sizes[kind].set(name, (sizes[kind].get(name) ?? 0) + size);
  for (const { label, source } of documents) {
    if (label) addToGroup('label', label, 1);
    addToGroup('file', source.name, 1);
  }
  for (const [name, size] of sizes.file)
    for (let end = name.indexOf('/', 1); end > 0; end = name.indexOf('/', end + 1))
      addToGroup('folder', name.slice(0, end), size);
  // A label that is derived from a directory would otherwise be listed twice.
  for (const [name, size] of sizes.label) if (sizes.folder.get(name) === size) sizes.folder.delete(name);
  return (['label', 'folder', 'file'] as const)
    .flatMap((kind) => [...sizes[kind]].map(([name, size]) => ({ kind, name, documentCount: size })))
    .filter((group) => group.documentCount < documents.length);
}

export const formatGroupName = ({ kind, name }: DocumentGroup): string =>
  kind === 'names' ? `names with “${name}”` : name;

export const formatFilterName = ({ include, exclude }: DocumentFilter): string =>
  include ? formatGroupName(include) : exclude ? `all but ${formatGroupName(exclude)}` : 'the corpus';
