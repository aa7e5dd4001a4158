/** Two token ids, and the number of times that `left` immediately precedes `right`. */
export interface PairCount {
  left: number;
  right: number;
  count: number;
}

/** As in Hugging Face's trainer, ties are broken in favour of the lower ids. */
const hasHigherPriority = (a: PairCount, b: PairCount) =>
  (b.count - a.count || a.left - b.left || a.right - b.right) < 0;

/**
 * A max-heap of pairs by count, with lazy updates. The count of a queued pair only decreases, so a stale entry is
 * reinserted with its current count when it reaches the root.
 */
export class PairQueue<Pair extends PairCount> {
  private readonly heap: (PairCount & { pair: Pair })[] = [];

  push(pair: Pair): void {
    if (pair.count === 0) return;
    const { heap } = this;
    const entry = { left: pair.left, right: pair.right, count: pair.count, pair };
    let index = heap.length;
    for (; index > 0 && hasHigherPriority(entry, heap[(index - 1) >> 1]); index = (index - 1) >> 1)
      heap[index] = heap[(index - 1) >> 1];
    heap[index] = entry;
  }

  pop(): Pair | undefined {
    while (this.heap.length > 0) {
      const { count, pair } = this.heap[0];
      this.removeRoot();
      if (count === pair.count) return pair;
      this.push(pair);
    }
    return undefined;
  }

  private removeRoot(): void {
    const { heap } = this;
    const lastEntry = heap.pop();
    if (!lastEntry || heap.length === 0) return;
    let index = 0;
    for (let childIndex = 1; childIndex < heap.length; childIndex = 2 * index + 1) {
      if (childIndex + 1 < heap.length && hasHigherPriority(heap[childIndex + 1], heap[childIndex])) childIndex++;
      if (!hasHigherPriority(heap[childIndex], lastEntry)) break;
      heap[index] = heap[childIndex];
      index = childIndex;
    }
    heap[index] = lastEntry;
  }
}
