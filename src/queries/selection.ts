import type { Document } from '../core/corpus/corpus.ts';
import { getLineAndColumn } from '../core/corpus/lines.ts';
import type { Span } from '../core/tokenization/token-list.ts';
import type { EditorState } from './editor-state.ts';

/** A range of UTF-16 offsets in the text of the source `sourceId`. */
export interface SourceRange extends Span {
  sourceId: string;
}

/**
 * The selection shared by the editor and all views. It identifies items by text and source range, never by vocabulary
 * index, so it stays valid when an edit renumbers the vocabulary.
 */
export interface Selection {
  term?: string;
  /** The range of one token. An empty range is a cursor, and selects the token at that offset. */
  token?: SourceRange;
  document?: SourceRange;
}

export const getDocumentRange = ({ source, start, end }: Document): SourceRange => ({
  sourceId: source.id,
  start,
  end,
});

/** Converts a span of `document.text` to a range in the document's source. */
export const toSourceRange = (document: Document, { start, end }: Span): SourceRange => ({
  sourceId: document.source.id,
  start: toSourceOffset(document, start),
  end: toSourceOffset(document, end),
});

/**
 * Maps an offset in the unescaped document text to the source, skipping escapes: `""` in CSV, `\n` or `\u00e9` in JSON.
 */
function toSourceOffset({ source, text, start, end, escapes }: Document, offset: number): number {
  if (end - start === text.length) return start + offset;
  let sourceOffset = start;
  for (let textOffset = 0; textOffset < offset && sourceOffset < end; textOffset++) {
    if (source.text[sourceOffset] !== (escapes === 'json' ? '\\' : '"')) sourceOffset++;
    else sourceOffset += escapes === 'json' && source.text[sourceOffset + 1] === 'u' ? 6 : 2;
  }
  return sourceOffset;
}

/** Converts source offsets to lines and columns. In a notebook, lines are relative to the cell at `cellIndex`. */
export function getEditorRange(editor: EditorState, { sourceId, start, end }: SourceRange) {
  const indexedSource = editor.corpusIndex.corpus.getSourceDocuments(sourceId)[0]?.source;
  const source = indexedSource?.cellStarts ? indexedSource : editor.getSource(sourceId);
  if (!source) return undefined;
  const cellIndex = source.cellStarts?.findLastIndex((cellStart) => cellStart <= start);
  const precedingLineCount =
    cellIndex === undefined || cellIndex < 0
      ? 0
      : getLineAndColumn(source, source.cellStarts?.[cellIndex] ?? 0).line - 1;
  const [startPosition, endPosition] = [start, end]
    .map((offset) => getLineAndColumn(source, offset))
    .map(({ line, column }) => ({ line: line - precedingLineCount, column }));
  return { start: startPosition, end: endPosition, cellIndex };
}
