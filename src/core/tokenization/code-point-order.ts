import { createRange, findPartitionPoint } from '../util/arrays.ts';
import { RadixPartitioner } from '../util/radix-sort.ts';
import { getCodeUnitRank } from '../util/unicode.ts';
import type { StringTable, TermKey } from './string-table.ts';

const INSERTION_SORT_THRESHOLD = 16;

/**
 * Maintains the keys of a `StringTable` in code point order. Keys added since the last call are sorted and merged in,
 * unless the table has grown by more than an eighth, which triggers a full sort.
 */
export class CodePointOrder {
  private sortedKeys: Int32Array = new Int32Array(0);
  private readonly table: StringTable;

  constructor(table: StringTable) {
    this.table = table;
  }

  getSortedKeys(): Int32Array {
    const sortedCount = this.sortedKeys.length;
    const { size } = this.table;
    if (size - sortedCount > sortedCount / 8) this.sortedKeys = this.sortKeys(createRange(0, size));
    else if (size > sortedCount)
      this.sortedKeys = this.mergeKeys(this.sortedKeys, this.sortKeys(createRange(sortedCount, size)));
    return this.sortedKeys;
  }

  /** Compares two terms that share a prefix of `depth` code units. */
  private compareKeys(a: TermKey, b: TermKey, depth: number): number {
    const { codeUnits, starts } = this.table;
    const endA = starts[a + 1];
    const endB = starts[b + 1];
    let offsetA = starts[a] + depth;
    let offsetB = starts[b] + depth;
    for (; offsetA < endA && offsetB < endB; offsetA++, offsetB++) {
      if (codeUnits[offsetA] !== codeUnits[offsetB])
        return getCodeUnitRank(codeUnits[offsetA]) - getCodeUnitRank(codeUnits[offsetB]);
    }
    return endA - offsetA - (endB - offsetB);
  }

  private mergeKeys(sortedKeys: Int32Array, newKeys: Int32Array): Int32Array {
    const merged = new Int32Array(sortedKeys.length + newKeys.length);
    let copiedCount = 0;
    newKeys.forEach((key, insertedCount) => {
      const insertionIndex = findPartitionPoint(
        sortedKeys.length,
        (index) => this.compareKeys(sortedKeys[index], key, 0) < 0,
      );
      merged.set(sortedKeys.subarray(copiedCount, insertionIndex), copiedCount + insertedCount);
      merged[insertionIndex + insertedCount] = key;
      copiedCount = insertionIndex;
    });
    merged.set(sortedKeys.subarray(copiedCount), copiedCount + newKeys.length);
    return merged;
  }

  /** In-place MSD radix sort: partitions `keys` by their first code unit, then each bucket by the next one. */
  private sortKeys(keys: Int32Array): Int32Array {
    const digits = new Int32Array(keys.length);
    const partitioner = new RadixPartitioner(keys, digits);
    const pendingRanges = [{ from: 0, to: keys.length, depth: 0 }];
    for (let range = pendingRanges.pop(); range; range = pendingRanges.pop()) {
      const { from, to, depth } = range;
      this.readDigits(keys, digits, from, to, depth);
      const commonPrefixLength = partitioner.partitionByDigit(from, to) ? depth + 1 : depth;
      for (
        let bucketIndex = 0, start = from;
        bucketIndex < partitioner.bucketCount;
        start = partitioner.bucketEnds[bucketIndex++]
      ) {
        const end = partitioner.bucketEnds[bucketIndex];
        if (end - start > INSERTION_SORT_THRESHOLD)
          pendingRanges.push({ from: start, to: end, depth: commonPrefixLength });
        else if (end - start > 1) this.sortByInsertion(keys, start, end, commonPrefixLength);
      }
    }
    return keys;
  }

  /** Sets each key's digit to the rank of its code unit at `depth` plus 1, or to 0 if the term ends before `depth`. */
  private readDigits(keys: Int32Array, digits: Int32Array, from: number, to: number, depth: number): void {
    const { codeUnits, starts } = this.table;
    for (let index = from; index < to; index++) {
      const offset = starts[keys[index]] + depth;
      digits[index] = offset < starts[keys[index] + 1] ? getCodeUnitRank(codeUnits[offset]) + 1 : 0;
    }
  }

  private sortByInsertion(keys: Int32Array, from: number, to: number, depth: number): void {
    for (let nextIndex = from + 1; nextIndex < to; nextIndex++) {
      const key = keys[nextIndex];
      let index = nextIndex;
      for (; index > from && this.compareKeys(keys[index - 1], key, depth) > 0; index--) keys[index] = keys[index - 1];
      keys[index] = key;
    }
  }
}
