import type { Corpus } from '../core/corpus/corpus.ts';

/** Overhead below this number of bytes does not justify a rebuild. */
const MIN_OVERHEAD_BYTES = 4_000_000;
const BYTES_PER_TERM = 40;

/**
 * Decides when to rebuild the term table. The table is append-only, so it retains the terms of deleted documents and of
 * partially typed words. A rebuild is due when its size exceeds three times the baseline, scaled by the number of terms
 * in use, plus `MIN_OVERHEAD_BYTES`.
 */
export class CompactionPolicy {
  private baseline: { corpus: Corpus; byteCount: number; termCount: number } | undefined;

  shouldCompact(corpus: Corpus): boolean {
    const { size, totalLength } = corpus.analyzer.terms;
    const byteCount = size * BYTES_PER_TERM + totalLength * 2;
    // Adding 1,000 smooths the ratio of term counts for small corpora.
    const termCount = corpus.termCount + 1000;
    if (this.baseline?.corpus !== corpus || termCount > this.baseline.termCount * 2)
      this.baseline = { corpus, byteCount, termCount };
    return byteCount > MIN_OVERHEAD_BYTES + (3 * this.baseline.byteCount * termCount) / this.baseline.termCount;
  }
}
