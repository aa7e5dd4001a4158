import { ensureCapacity } from '../util/arrays.ts';
import type { PreTokenResolver } from './packed-token-cache.ts';
import { StringTable } from './string-table.ts';
import type { DropStage, Span, TokenList } from './token-list.ts';

/** Converts a pre-token to terms. The functions may be slow: they run once for each distinct surface form. */
export interface TermPipeline {
  /** Returns the token spans in a compound pre-token, such as an identifier or a Chinese phrase, or `undefined`. */
  splitPreToken?(preToken: string): Span[] | undefined;
  toTerm(tokenText: string): string | { dropStage: DropStage };
  /** Set if `toTerm` is cheaper than a cache lookup. */
  bypassCache?: boolean;
}

// A handle is a term key or one of these constants. A handle of `SPLIT_BASE` or less refers to the index `SPLIT_BASE -
// handle` in `segments`.
const DROPPED_BY_TOKENIZER = -1;
const DROPPED_AS_STOP_WORD = -2;
const SPLIT_BASE = -3;
const SEGMENT_ENTRY_SIZE = 3;

/** Caches the handle of each distinct surface form, so that a repeated word costs one lookup and no allocation. */
export class SurfaceFormCache implements PreTokenResolver {
  private readonly surfaceForms = new StringTable();
  private cachedCount = 0;
  private handles = new Int32Array(256);
  /** For each split surface form: its segment count, then `[handle, start, end]` for each segment. */
  private segments = new Int32Array(256);
  private segmentsLength = 0;
  /** A second-level cache: phrases rarely repeat, but their segments do. */
  private segmentCache: SurfaceFormCache | undefined;
  private readonly terms: StringTable;
  private readonly pipeline: TermPipeline;

  constructor(terms: StringTable, pipeline: TermPipeline) {
    this.terms = terms;
    this.pipeline = pipeline;
  }

  resolve(text: string, start: number, end: number): number {
    if (this.pipeline.bypassCache) return this.resolveToken(text.slice(start, end));
    const surfaceFormKey = this.surfaceForms.intern(text, start, end);
    if (surfaceFormKey === this.cachedCount) this.addCacheEntry(text.slice(start, end));
    return this.handles[surfaceFormKey];
  }

  emitTokens(handle: number, _text: string, start: number, end: number, tokens: TokenList): void {
    if (handle > SPLIT_BASE) emitToken(handle, start, end, tokens);
    else this.emitSegments(SPLIT_BASE - handle, start, tokens);
  }

  private emitSegments(recordIndex: number, offset: number, tokens: TokenList): void {
    const { segments } = this;
    for (
      let remainingCount = segments[recordIndex], index = recordIndex + 1;
      remainingCount > 0;
      remainingCount--, index += SEGMENT_ENTRY_SIZE
    ) {
      emitToken(segments[index], offset + segments[index + 1], offset + segments[index + 2], tokens);
    }
  }

  private addCacheEntry(preToken: string): void {
    const spans = this.pipeline.splitPreToken?.(preToken);
    const handle = spans ? SPLIT_BASE - this.storeSegments(preToken, spans) : this.resolveToken(preToken);
    this.handles = ensureCapacity(this.handles, this.cachedCount + 1);
    this.handles[this.cachedCount++] = handle;
  }

  private storeSegments(preToken: string, spans: Span[]): number {
    const recordIndex = this.segmentsLength;
    this.segmentCache ??= new SurfaceFormCache(this.terms, { toTerm: this.pipeline.toTerm });
    this.segments = ensureCapacity(this.segments, recordIndex + 1 + spans.length * SEGMENT_ENTRY_SIZE);
    this.segments[this.segmentsLength++] = spans.length;
    for (const { start, end } of spans) {
      this.segments[this.segmentsLength++] = this.segmentCache.resolve(preToken, start, end);
      this.segments[this.segmentsLength++] = start;
      this.segments[this.segmentsLength++] = end;
    }
    return recordIndex;
  }

  private resolveToken(tokenText: string): number {
    const term = this.pipeline.toTerm(tokenText);
    if (typeof term === 'string') return this.terms.intern(term);
    return term.dropStage === 'stop-words' ? DROPPED_AS_STOP_WORD : DROPPED_BY_TOKENIZER;
  }
}

function emitToken(handle: number, start: number, end: number, tokens: TokenList): void {
  if (handle >= 0) tokens.push(handle, start, end);
  else tokens.droppedTokens?.push({ stage: handle === DROPPED_AS_STOP_WORD ? 'stop-words' : 'tokenizer', start, end });
}
