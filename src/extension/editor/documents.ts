import * as vscode from 'vscode';
import type { Span } from '../../core/tokenization/token-list.ts';
import { getErrorMessage } from '../../core/util/errors.ts';
import type { TextEdit } from '../../protocol/worker.ts';
import type { SourceRange } from '../../queries/selection.ts';

export const getSourceId = (document: vscode.TextDocument): string => document.uri.toString();

const toSpan = (document: vscode.TextDocument, range: vscode.Range): Span => ({
  start: document.offsetAt(range.start),
  end: document.offsetAt(range.end),
});

export const createSourceRange = (document: vscode.TextDocument, range: vscode.Range): SourceRange => ({
  sourceId: getSourceId(document),
  ...toSpan(document, range),
});

export const toEditorRange = (document: vscode.TextDocument, { start, end }: Span): vscode.Range =>
  new vscode.Range(document.positionAt(start), document.positionAt(end));

/** Returns the editor's non-empty selections, sorted by start offset. */
export const getSelectedSpans = ({ document, selections }: vscode.TextEditor): Span[] =>
  selections
    .filter(({ isEmpty }) => !isEmpty)
    .map((range) => toSpan(document, range))
    .sort((a, b) => a.start - b.start);

/** Returns `span` adjusted for `edits`. Text inserted at either boundary becomes part of the span. */
export function adjustSpan<SpanType extends Span>(span: SpanType, edits: TextEdit[]): SpanType {
  let { start, end } = span;
  for (const { offset, length, text } of edits) {
    const lengthDelta = text.length - length;
    if (start > offset) start = start >= offset + length ? start + lengthDelta : offset;
    if (end >= offset) end = Math.max(end + lengthDelta, offset + text.length);
  }
  return { ...span, start, end };
}

/** Returns the URI of a tab's file. For a diff editor, this is the modified (right-hand) side. */
export function getTabUri({ input }: vscode.Tab): vscode.Uri | undefined {
  if (input instanceof vscode.TabInputTextDiff || input instanceof vscode.TabInputNotebookDiff) return input.modified;
  const hasUri =
    input instanceof vscode.TabInputText ||
    input instanceof vscode.TabInputNotebook ||
    input instanceof vscode.TabInputCustom;
  return hasUri ? input.uri : undefined;
}

/** Returns a tab's documents, opening them if the tab is in the background. A notebook has one document per cell. */
export async function loadTabDocuments(tab: vscode.Tab): Promise<vscode.TextDocument[]> {
  const uri = getTabUri(tab);
  if (!uri) return [];
  const isNotebook = tab.input instanceof vscode.TabInputNotebook || tab.input instanceof vscode.TabInputNotebookDiff;
  const getCellDocuments = (notebook: vscode.NotebookDocument) => notebook.getCells().map((cell) => cell.document);
  if (uri.scheme === 'untitled') {
    // Do not open by URI: if the untitled document has just closed, that would create a new one.
    const matchesUri = (document: { uri: vscode.Uri }) => document.uri.toString() === uri.toString();
    const { notebookDocuments, textDocuments } = vscode.workspace;
    return isNotebook
      ? notebookDocuments.filter(matchesUri).flatMap(getCellDocuments)
      : textDocuments.filter(matchesUri);
  }
  return isNotebook
    ? getCellDocuments(await vscode.workspace.openNotebookDocument(uri))
    : [await vscode.workspace.openTextDocument(uri)];
}

/** Converts an error from `loadTabDocuments` into a clause for a user-facing message. */
export function describeOpenError(error: unknown): string {
  const message = getErrorMessage(error);
  if (/binary/i.test(message)) return 'it is a binary file, not text';
  if (/50 ?MB/.test(message)) return 'VS Code does not pass a text above 50 MB to extensions';
  return message.replace(/^.*Detail: /s, '');
}

export function getDocumentName({ uri }: vscode.TextDocument): string {
  if (uri.scheme !== 'vscode-notebook-cell') return getDisplayPath(uri);
  for (const notebook of vscode.workspace.notebookDocuments) {
    const cell =
      notebook.uri.path === uri.path &&
      notebook.getCells().find(({ document }) => document.uri.fragment === uri.fragment);
    if (cell) return `${getDisplayPath(notebook.uri)} cell ${cell.index + 1}`;
  }
  return getDisplayPath(uri);
}

export const getDisplayPath = (uri: vscode.Uri): string =>
  vscode.workspace.getWorkspaceFolder(uri)
    ? vscode.workspace.asRelativePath(uri)
    : uri.path.slice(uri.path.lastIndexOf('/') + 1);
