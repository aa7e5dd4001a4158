type GrowableArray = Uint16Array | Int32Array | Float64Array;

/** Returns `array` if its length is at least `minLength`, or else a zero-padded copy of at least twice its length. */
export function ensureCapacity<TypedArray extends GrowableArray>(array: TypedArray, minLength: number): TypedArray {
  if (minLength <= array.length) return array;
  const resized = new (array.constructor as new (length: number) => TypedArray)(Math.max(minLength, array.length * 2));
  resized.set(array);
  return resized;
}

/** Returns the integers in `[from, to)`. */
export function createRange(from: number, to: number): Int32Array {
  const numbers = new Int32Array(Math.max(0, to - from));
  for (let index = 0; index < numbers.length; index++) numbers[index] = from + index;
  return numbers;
}

/** Equivalent to `items.filter(predicate)`, which is slow on typed arrays because it builds a plain array first. */
export function filterInt32(items: Int32Array, predicate: (item: number) => boolean): Int32Array {
  const filtered = new Int32Array(items.length);
  let filteredCount = 0;
  for (let index = 0; index < items.length; index++)
    if (predicate(items[index])) filtered[filteredCount++] = items[index];
  return filtered.subarray(0, filteredCount);
}

/** Binary search: returns the first index in `[0, length)` for which `isBefore` is false, or `length`. */
export function findPartitionPoint(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the first item that equals an earlier one, or undefined if all are distinct. */
export function findDuplicate(list: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return list.find((item) => seen.size === seen.add(item).size);
}
