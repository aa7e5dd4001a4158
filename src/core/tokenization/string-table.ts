import { ensureCapacity } from '../util/arrays.ts';
import { UserError } from '../util/errors.ts';
import { formatCount } from '../util/format.ts';
import { LIMITS } from '../util/limits.ts';

/** A term's index in its `StringTable`. It depends on the order of edits, so it is internal; users see a `TermId`. */
export type TermKey = number & { readonly kind?: 'key' };
export const NO_KEY: TermKey = -1;

const SPACE = 0x20;

// 32-bit FNV-1a.
const FNV_OFFSET_BASIS = 0x811c9dc5 | 0;
const updateHash = (hash: number, codeUnit: number): number => Math.imul(hash ^ codeUnit, 0x01000193);

export function hashSubstring(text: string, start: number, end: number): number {
  let hash = FNV_OFFSET_BASIS;
  for (let offset = start; offset < end; offset++) hash = updateHash(hash, text.charCodeAt(offset));
  return hash;
}

/**
 * Interns strings as consecutive keys from 0. Unlike a `Map`, it looks up a substring without allocating it.
 *
 * The string of `key` is `codeUnits[starts[key], starts[key + 1])`. `slots` is an open-addressing hash table of `[hash,
 * key + 1]` pairs; 0 in the second marks an empty slot.
 */
export class StringTable {
  size = 0;
  codeUnits = new Uint16Array(1024);
  starts = new Int32Array(256);
  private slots = new Int32Array(512);
  private occupiedSlotCount = 0;
  /**
   * Key ranges of word n-grams that are not yet in `slots`. Word n-grams are distinct by construction and rarely looked
   * up by text, so they are hashed on the first such lookup. Deferral ends once any other string contains a space.
   */
  private readonly deferredKeyRanges: { from: number; to: number }[] = [];
  private hasStringWithSpace = false;
  /** Never read. Assigning to it prevents dead-code elimination of prefetch reads. */
  prefetchSink = 0;

  /** Returns the key of `text.slice(start, end)`, adding the string if it is new. */
  intern(text: string, start = 0, end = text.length, hash = hashSubstring(text, start, end)): TermKey {
    const slot = this.findSlot(text, start, end, hash);
    const key = this.slots[slot + 1] - 1;
    return key === NO_KEY ? this.addString(text, start, end, hash, slot) : key;
  }

  /** Returns the key of `left + separator + right`. Must be called at most once for each pair. */
  internJoined(left: TermKey, separator: string, right: TermKey): TermKey {
    const start = this.reserveString(this.getLength(left) + separator.length + this.getLength(right));
    const { codeUnits, starts, deferredKeyRanges } = this;
    let end = start;
    for (let offset = starts[left], sourceEnd = starts[left + 1]; offset < sourceEnd; offset++)
      codeUnits[end++] = codeUnits[offset];
    for (let offset = 0; offset < separator.length; offset++) codeUnits[end++] = separator.charCodeAt(offset);
    for (let offset = starts[right], sourceEnd = starts[right + 1]; offset < sourceEnd; offset++)
      codeUnits[end++] = codeUnits[offset];
    if (separator !== ' ' || this.hasStringWithSpace) return this.intern(this.decodeRange(start, end));

    if (deferredKeyRanges.at(-1)?.to === this.size) deferredKeyRanges[deferredKeyRanges.length - 1].to++;
    else deferredKeyRanges.push({ from: this.size, to: this.size + 1 });
    starts[this.size + 1] = end;
    return this.size++;
  }

  /** Returns the key of `text`, or `NO_KEY`. */
  findKey(text: string): TermKey {
    if (text.includes(' ')) this.hashDeferredNgrams();
    return this.slots[this.findSlot(text, 0, text.length, hashSubstring(text, 0, text.length)) + 1] - 1;
  }

  /**
   * Loads the entries for the first `count` of `hashes` into the CPU cache. Independent reads in a tight loop overlap
   * their cache misses.
   */
  prefetchEntries(hashes: Int32Array, count: number): void {
    const { slots, starts, codeUnits } = this;
    let checksum = 0;
    for (let index = 0; index < count; index++) checksum ^= slots[this.getFirstSlot(hashes[index])];
    for (let index = 0; index < count; index++)
      checksum ^= codeUnits[starts[Math.max(0, slots[this.getFirstSlot(hashes[index]) + 1] - 1)]];
    this.prefetchSink = checksum;
  }

  /** Returns the UTF-16 code units of the strings of `keys`, joined by `separator`. */
  joinCodeUnits(keys: Int32Array, separator: string): Uint16Array {
    const { codeUnits, starts } = this;
    let length = (keys.length - 1) * separator.length;
    let checksum = 0;
    for (let index = 0; index < keys.length; index++) length += this.getLength(keys[index]);
    for (let index = 0; index < keys.length; index++) checksum ^= codeUnits[starts[keys[index]]];
    this.prefetchSink = checksum;
    const joined = new Uint16Array(length);
    for (let index = 0, outputOffset = 0; index < keys.length; index++) {
      for (let offset = 0; index > 0 && offset < separator.length; offset++)
        joined[outputOffset++] = separator.charCodeAt(offset);
      for (let offset = starts[keys[index]], sourceEnd = starts[keys[index] + 1]; offset < sourceEnd; offset++)
        joined[outputOffset++] = codeUnits[offset];
    }
    return joined;
  }

  getText(key: TermKey): string {
    return this.decodeRange(this.starts[key], this.starts[key + 1]);
  }

  getLength(key: TermKey): number {
    return this.starts[key + 1] - this.starts[key];
  }

  /** Total length of all strings, in UTF-16 code units. */
  get totalLength(): number {
    return this.starts[this.size];
  }

  private decodeRange(start: number, end: number): string {
    const { codeUnits } = this;
    let text = '';
    // Decode in blocks, because the argument count of a call is limited.
    for (let blockStart = start; blockStart < end; blockStart += 4096) {
      const block = new Array<number>(Math.min(4096, end - blockStart));
      for (let index = 0; index < block.length; index++) block[index] = codeUnits[blockStart + index];
      text += String.fromCharCode.apply(null, block);
    }
    return text;
  }

  private getFirstSlot(hash: number): number {
    return ((hash ^ (hash >>> 15)) << 1) & (this.slots.length - 1);
  }

  private getNextSlot(slot: number): number {
    return (slot + 2) & (this.slots.length - 1);
  }

  /** Returns the slot that holds the string, or the empty slot at which to insert it. */
  private findSlot(text: string, start: number, end: number, hash: number): number {
    const { slots, starts, codeUnits } = this;
    for (let slot = this.getFirstSlot(hash); ; slot = this.getNextSlot(slot)) {
      const key = slots[slot + 1] - 1;
      if (key === NO_KEY) return slot;
      if (slots[slot] !== hash || starts[key + 1] - starts[key] !== end - start) continue;
      let storedOffset = starts[key];
      let offset = start;
      while (offset < end && codeUnits[storedOffset++] === text.charCodeAt(offset)) offset++;
      if (offset === end) return slot;
    }
  }

  private addString(text: string, start: number, end: number, hash: number, slot: number): TermKey {
    let outputOffset = this.reserveString(end - start);
    const { codeUnits } = this;
    let hasSpace = false;
    for (let offset = start; offset < end; offset++) {
      codeUnits[outputOffset] = text.charCodeAt(offset);
      if (codeUnits[outputOffset++] === SPACE) hasSpace = true;
    }
    if (hasSpace && !this.hasStringWithSpace) {
      this.hasStringWithSpace = true;
      this.hashDeferredNgrams();
      return this.intern(text, start, end, hash);
    }
    this.starts[this.size + 1] = outputOffset;
    this.writeSlot(slot, hash, this.size);
    return this.size++;
  }

  private hashDeferredNgrams(): void {
    const { codeUnits, starts } = this;
    for (const { from, to } of this.deferredKeyRanges.splice(0)) {
      for (let key = from; key < to; key++) {
        let hash = FNV_OFFSET_BASIS;
        for (let offset = starts[key]; offset < starts[key + 1]; offset++) hash = updateHash(hash, codeUnits[offset]);
        this.writeSlot(this.findEmptySlot(hash), hash, key);
      }
    }
  }

  /** Ensures capacity for one more string of `length` code units, and returns its start offset in `codeUnits`. */
  private reserveString(length: number): number {
    const start = this.totalLength;
    if (this.size >= LIMITS.maxTermCount || start + length >= 2 ** 30) {
      throw new UserError(
        'TOO_MANY_TERMS',
        `The term table exceeds the limit of ${formatCount(LIMITS.maxTermCount)} distinct terms or 2 GB. Use shorter n-grams or less text.`,
      );
    }
    if (start + length > this.codeUnits.length) this.codeUnits = ensureCapacity(this.codeUnits, start + length);
    if (this.size + 2 > this.starts.length) this.starts = ensureCapacity(this.starts, this.size + 2);
    return start;
  }

  private findEmptySlot(hash: number): number {
    let slot = this.getFirstSlot(hash);
    while (this.slots[slot + 1] !== 0) slot = this.getNextSlot(slot);
    return slot;
  }

  private writeSlot(slot: number, hash: number, key: TermKey): void {
    this.slots[slot] = hash;
    this.slots[slot + 1] = key + 1;
    if (++this.occupiedSlotCount * 3 > this.slots.length) this.growSlots();
  }

  private growSlots(): void {
    const oldSlots = this.slots;
    const slots = new Int32Array(oldSlots.length * 2);
    this.slots = slots;
    for (let oldSlot = 0; oldSlot < oldSlots.length; oldSlot += 2) {
      if (oldSlots[oldSlot + 1] === 0) continue;
      const slot = this.findEmptySlot(oldSlots[oldSlot]);
      slots[slot] = oldSlots[oldSlot];
      slots[slot + 1] = oldSlots[oldSlot + 1];
    }
  }
}
