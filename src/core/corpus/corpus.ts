import type { Analyzer } from '../tokenization/analyzer.ts';
import type { TermCounts } from '../tokenization/term-counter.ts';
import type { Span } from '../tokenization/token-list.ts';
import { ensureCapacity } from '../util/arrays.ts';
import { UserError } from '../util/errors.ts';
import { formatPlural } from '../util/format.ts';
import { LIMITS } from '../util/limits.ts';

/** A file, an editor's text or a notebook cell. */
export interface Source {
  /** A URI in the editor, a path in the CLI. */
  id: string;
  name: string;
  text: string;
  /** For a notebook: the start offset of each cell in `text`. */
  cellStarts?: number[];
}

/** A whole source or a segment of one. `start` and `end` are offsets in `source.text`. */
export interface Document extends Span {
  source: Source;
  name: string;
  text: string;
  /** The 1-based line of the source on which the document starts. */
  line: number;
  label?: string;
  /** For a table row: the escaping used in the source, which can make the span longer than `text`. */
  escapes?: 'csv' | 'json';
}

export interface CountedDocument extends Document {
  counts: TermCounts;
}

/** Stores the term counts of each document and their corpus totals. Vocabularies and weights are derived from these. */
export class Corpus {
  /** Indexed by term key: the number of documents that contain the term. */
  documentFrequency = new Int32Array(0);
  /** Indexed by term key: the number of occurrences in the corpus. */
  totalCount = new Int32Array(0);
  tokenCount = 0;
  termCount = 0;
  documentCount = 0;
  private documentsBySource = new Map<string, CountedDocument[]>();
  private cachedDocuments: CountedDocument[] | undefined;
  private changeController: AbortController | undefined;
  readonly analyzer: Analyzer;

  constructor(analyzer: Analyzer) {
    this.analyzer = analyzer;
  }

  /** All documents, in source order. A mutation creates a new array, so callers can keep this one as a snapshot. */
  get documents(): readonly CountedDocument[] {
    if (!this.cachedDocuments) {
      this.cachedDocuments = [];
      for (const documents of this.documentsBySource.values())
        for (const document of documents) this.cachedDocuments.push(document);
    }
    return this.cachedDocuments;
  }

  /** Aborts at the next mutation. */
  get changeSignal(): AbortSignal {
    this.changeController ??= new AbortController();
    return this.changeController.signal;
  }

  get sourceIds(): string[] {
    return [...this.documentsBySource.keys()];
  }

  getSourceDocuments(sourceId: string): readonly CountedDocument[] {
    return this.documentsBySource.get(sourceId) ?? [];
  }

  /**
   * Adds or replaces the documents of one source, reusing the counts of those whose text is unchanged. `yieldIfDue` is
   * awaited after each document; it may throw to cancel, which leaves the corpus unchanged.
   */
  async setDocuments(
    sourceId: string,
    documents: Iterable<Document>,
    yieldIfDue?: (document: Document) => Promise<void> | undefined,
  ): Promise<void> {
    const countsByText = new Map(this.getSourceDocuments(sourceId).map(({ text, counts }) => [text, counts]));
    const countedDocuments: CountedDocument[] = [];
    const capacity = LIMITS.maxDocumentCount - this.documentCount + this.getSourceDocuments(sourceId).length;
    for (const document of documents) {
      const { source, name, text, start, end, line, label, escapes } = document;
      const counts = (countsByText.size > 0 && countsByText.get(text)) || (await this.analyzer.countTerms(text));
      if (countedDocuments.push({ source, name, text, start, end, line, label, escapes, counts }) > capacity) {
        throw new UserError(
          'TOO_MANY_DOCUMENTS',
          `The corpus exceeds the limit of ${formatPlural(LIMITS.maxDocumentCount, 'document')}. Use a larger unit, or fewer files.`,
        );
      }
      const pendingYield = yieldIfDue?.(document);
      if (pendingYield) await pendingYield;
    }
    this.setCountedDocuments(sourceId, countedDocuments);
  }

  setCountedDocuments(sourceId: string, documents: CountedDocument[]): void {
    for (const { counts } of this.getSourceDocuments(sourceId)) this.updateTermStatistics(counts, -1);
    for (const { counts } of documents) this.updateTermStatistics(counts, +1);
    this.documentsBySource.set(sourceId, documents);
    this.invalidateSnapshot();
  }

  /** Frees the text of a source and its documents, and keeps their counts. */
  releaseTexts(sourceId: string): void {
    for (const document of this.getSourceDocuments(sourceId)) {
      document.text = '';
      document.source.text = '';
    }
  }

  /** Orders the sources as in `sourceIds`, and removes all others. */
  setSourceOrder(sourceIds: readonly string[]): void {
    const reordered = new Map(sourceIds.map((id) => [id, this.documentsBySource.get(id) ?? []]));
    for (const id of this.documentsBySource.keys()) if (!reordered.has(id)) this.setCountedDocuments(id, []);
    this.documentsBySource = reordered;
    this.invalidateSnapshot();
  }

  private invalidateSnapshot(): void {
    this.cachedDocuments = undefined;
    this.changeController?.abort();
    this.changeController = undefined;
  }

  /** Adds one document's counts to the corpus totals (`sign` = 1), or subtracts them (`sign` = -1). */
  private updateTermStatistics({ keys, counts, tokenCount }: TermCounts, sign: 1 | -1): void {
    this.documentFrequency = ensureCapacity(this.documentFrequency, this.analyzer.terms.size);
    this.totalCount = ensureCapacity(this.totalCount, this.analyzer.terms.size);
    const { documentFrequency, totalCount } = this;
    const transitionFrequency = sign > 0 ? 0 : 1;
    let changedTermCount = 0;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (documentFrequency[key] === transitionFrequency) changedTermCount++;
      documentFrequency[key] += sign;
      totalCount[key] += sign * counts[index];
    }
    this.termCount += sign * changedTermCount;
    this.tokenCount += sign * tokenCount;
    this.documentCount += sign;
  }
}
