import type { Span } from '../tokenization/token-list.ts';
import type { Document, Source } from './corpus.ts';
import { getLineAndColumn, iterateLines } from './lines.ts';

export type TextUnit = 'file' | 'paragraph' | 'sentence' | 'line';

const isBlank = (text: string, { start, end }: Span) => !/\S/.test(text.slice(start, end));

function* iterateNonBlankLines(text: string): Generator<Span> {
  for (const line of iterateLines(text)) if (!isBlank(text, line)) yield line;
}

function* iterateParagraphs(text: string): Generator<Span> {
  let paragraph: Span | undefined;
  for (const line of iterateLines(text)) {
    if (!isBlank(text, line)) paragraph = { start: paragraph?.start ?? line.start, end: line.end };
    else if (paragraph) {
      yield paragraph;
      paragraph = undefined;
    }
  }
  if (paragraph) yield paragraph;
}

let segmenter: Intl.Segmenter | undefined;

/** Yields Unicode sentences, treating a line break inside a paragraph as a space. */
function* iterateSentences(text: string): Generator<Span> {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' });
  for (const paragraph of iterateParagraphs(text)) {
    // Intl.Segmenter takes quadratic time, so segment one window at a time, doubling it until it has a whole sentence.
    for (let from = paragraph.start, windowSize = 1000; from < paragraph.end; ) {
      const to = Math.min(paragraph.end, from + windowSize);
      const offset = from;
      for (const { index, segment } of segmenter.segment(text.slice(from, to).replace(/[\r\n]/g, ' '))) {
        const end = offset + index + segment.length;
        if (end === to && to < paragraph.end) break;
        const start = end - segment.trimStart().length;
        if (start < end) yield { start, end: offset + index + segment.trimEnd().length };
        from = end;
        if (windowSize > 1000) break;
      }
      windowSize = from === offset ? windowSize * 2 : 1000;
    }
  }
}

const SEGMENTERS = { paragraph: iterateParagraphs, sentence: iterateSentences, line: iterateNonBlankLines };

function createDocument(source: Source, { start, end }: Span, label?: string): Document {
  const { line } = getLineAndColumn(source, start);
  return { source, name: `${source.name}:${line}`, text: source.text.slice(start, end), start, end, line, label };
}

/** Yields one document for each `unit` of `source`, or of the span `within` if it is given. */
export function* segmentSource(unit: TextUnit, source: Source, label?: string, within?: Span): Generator<Document> {
  const { name, text } = source;
  if (unit === 'file') {
    yield within
      ? createDocument(source, within, label)
      : { source, name, text, start: 0, end: text.length, line: 1, label };
    return;
  }
  const offset = within?.start ?? 0;
  for (const { start, end } of SEGMENTERS[unit](text.slice(offset, within?.end))) {
    yield createDocument(source, { start: offset + start, end: offset + end }, label);
  }
}

/**
 * Chooses the unit for a single text. TF-IDF needs several documents, so this is `paragraph` if there are at least two
 * paragraphs, else `line` if there are at least two non-blank lines, else `file`.
 */
export function chooseUnitForSingleText(text: string): TextUnit {
  const hasMultipleSpans = (spans: Generator<Span>) => !spans.next().done && !spans.next().done;
  return hasMultipleSpans(iterateParagraphs(text))
    ? 'paragraph'
    : hasMultipleSpans(iterateNonBlankLines(text))
      ? 'line'
      : 'file';
}
