import type { Span } from '../tokenization/token-list.ts';
import { findPartitionPoint } from '../util/arrays.ts';

/** Both are 1-based. Columns count UTF-16 code units, as in the editor. */
export interface LineAndColumn {
  line: number;
  column: number;
}

/** Yields the span of every line, excluding its terminator (LF, CRLF or CR). */
export function* iterateLines(text: string): Generator<Span> {
  const lineEnd = /\r\n?|\n/g;
  let start = 0;
  for (let match = lineEnd.exec(text); match; match = lineEnd.exec(text)) {
    yield { start, end: match.index };
    start = lineEnd.lastIndex;
  }
  yield { start, end: text.length };
}

/** Converts offsets to lines and columns. The editor normalizes line endings, so file offsets are not valid there. */
class LineIndex {
  private readonly lineStarts: number[] = [];

  constructor(text: string) {
    for (const { start } of iterateLines(text)) this.lineStarts.push(start);
  }

  locate(offset: number): LineAndColumn {
    const line = findPartitionPoint(this.lineStarts.length, (index) => this.lineStarts[index] <= offset);
    return { line, column: offset - this.lineStarts[line - 1] + 1 };
  }
}

const lineIndexCache = new WeakMap<object, LineIndex>();

/** Returns the position of `offset` in `source.text`. The line index is cached per `source` object. */
export function getLineAndColumn(source: { text: string }, offset: number): LineAndColumn {
  const index = lineIndexCache.get(source) ?? new LineIndex(source.text);
  lineIndexCache.set(source, index);
  return index.locate(offset);
}
