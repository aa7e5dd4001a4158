import type { TokenList } from './token-list.ts';

/** Converts pre-tokens to tokens in two steps, so that the result of `resolve` can be cached. */
export interface PreTokenResolver {
  /** Returns a handle to the tokens of `text.slice(start, end)`. Equal strings get equal handles. */
  resolve(text: string, start: number, end: number): number;
  /** Appends the tokens of `handle` to `tokens`, for the occurrence at `text[start, end)`. */
  emitTokens(handle: number, text: string, start: number, end: number, tokens: TokenList): void;
}

/** The code of every character without a unique code. A pre-token that contains it is not cached. */
export const SHARED_CODE = 255;
/** The first CJK code point. CJK characters get no unique code, because they would exhaust the 254 available. */
const CJK_START = 0x2e80;
const MAX_PACKED_LENGTH = 12;
const SLOT_SIZE = 4;
const SLOT_BITS = 16;
const CACHE_MISS = 0x3fffffff;

/** Indexed by `4 * length`: three 32-bit masks that together select the first `length` bytes. */
const LENGTH_MASKS = new Int32Array(
  Uint8Array.from({ length: (MAX_PACKED_LENGTH + 1) * 16 }, (_, index) => (index % 16 < index >> 4 ? 0xff : 0)).buffer,
);

/**
 * A direct-mapped cache of the handles of pre-tokens of up to `MAX_PACKED_LENGTH` characters. With a one-byte code per
 * character, a pre-token packs into three 32-bit words, which are compared without a loop. A slot holds the three words
 * and the handle; a collision overwrites it.
 */
export class PackedTokenCache {
  /** The code of each character in the current block, written by `PreTokenizer`. */
  readonly codes: Uint8Array;
  private readonly codesView: DataView;
  private readonly slots = new Int32Array(SLOT_SIZE << SLOT_BITS);
  /** The handle of each pre-token in the block, or `CACHE_MISS`, in which case `missedPackedCodes` holds its codes. */
  private readonly handles: Int32Array;
  private readonly missedPackedCodes: Int32Array;
  private lastCode = 0;
  private readonly resolver: PreTokenResolver;

  constructor(blockLength: number, resolver: PreTokenResolver) {
    this.resolver = resolver;
    this.codes = new Uint8Array(blockLength + MAX_PACKED_LENGTH);
    this.handles = new Int32Array(blockLength + 1);
    this.missedPackedCodes = new Int32Array(3 * (blockLength + 1));
    this.codesView = new DataView(this.codes.buffer);
  }

  /** Returns a one-byte code for `codePoint`. Must be called at most once for each code point. */
  allocateCode(codePoint: number): number {
    return codePoint < CJK_START && this.lastCode < SHARED_CODE ? ++this.lastCode : SHARED_CODE;
  }

  /** Emits the tokens of a block that starts at `blockStart`. `boundaries` alternates start and end offsets. */
  emitBlock(text: string, blockStart: number, boundaries: Int32Array, preTokenCount: number, tokens: TokenList): void {
    const { resolver, handles } = this;
    this.lookUpBlock(blockStart, boundaries, preTokenCount);
    for (let preTokenIndex = 0; preTokenIndex < preTokenCount; preTokenIndex++) {
      const start = boundaries[2 * preTokenIndex];
      const end = boundaries[2 * preTokenIndex + 1];
      const handle = handles[preTokenIndex];
      resolver.emitTokens(
        handle === CACHE_MISS ? this.addCacheEntry(preTokenIndex, text, start, end) : handle,
        text,
        start,
        end,
        tokens,
      );
    }
  }

  /** Fills `handles`. The loop does not call the resolver, so the CPU can overlap the cache misses of several slots. */
  private lookUpBlock(blockStart: number, boundaries: Int32Array, preTokenCount: number): void {
    const { codesView, slots, handles, missedPackedCodes } = this;
    const masks = LENGTH_MASKS;
    for (let preTokenIndex = 0; preTokenIndex < preTokenCount; preTokenIndex++) {
      const blockOffset = (boundaries[preTokenIndex << 1] - blockStart) | 0;
      const length = (boundaries[(preTokenIndex << 1) | 1] - boundaries[preTokenIndex << 1]) | 0;
      // A pre-token that is too long or starts in an earlier block keeps -1 (four `SHARED_CODE` bytes), which always
      // misses.
      let packed0 = -1;
      let packed1 = 0;
      let packed2 = 0;
      if (length <= MAX_PACKED_LENGTH && blockOffset >= 0) {
        packed0 = codesView.getInt32(blockOffset, true) & masks[length << 2];
        packed1 = codesView.getInt32((blockOffset + 4) | 0, true) & masks[(length << 2) | 1];
        packed2 = codesView.getInt32((blockOffset + 8) | 0, true) & masks[(length << 2) | 2];
      }
      const slot = computeSlot(packed0, packed1, packed2);
      handles[preTokenIndex] = slots[slot | 3];
      if (((slots[slot] ^ packed0) | (slots[slot | 1] ^ packed1) | (slots[slot | 2] ^ packed2)) === 0) continue;
      handles[preTokenIndex] = CACHE_MISS;
      missedPackedCodes[preTokenIndex * 3] = packed0;
      missedPackedCodes[preTokenIndex * 3 + 1] = packed1;
      missedPackedCodes[preTokenIndex * 3 + 2] = packed2;
    }
  }

  private addCacheEntry(preTokenIndex: number, text: string, start: number, end: number): number {
    const { slots, missedPackedCodes } = this;
    const handle = this.resolver.resolve(text, start, end);
    const packed0 = missedPackedCodes[preTokenIndex * 3];
    const packed1 = missedPackedCodes[preTokenIndex * 3 + 1];
    const packed2 = missedPackedCodes[preTokenIndex * 3 + 2];
    if (hasSharedCode(packed0) || hasSharedCode(packed1) || hasSharedCode(packed2)) return handle;
    const slot = computeSlot(packed0, packed1, packed2);
    slots[slot] = packed0;
    slots[slot + 1] = packed1;
    slots[slot + 2] = packed2;
    slots[slot + 3] = handle;
    return handle;
  }
}

function computeSlot(packed0: number, packed1: number, packed2: number): number {
  const hash = Math.imul(Math.imul(Math.imul(packed2, 0x27d4eb2f) ^ packed1, 0x85ebca6b) ^ packed0, 0x9e3779b1);
  return (hash >>> (32 - SLOT_BITS)) << 2;
}

/** Whether any byte is 0xff. Adding 1 to a byte's low seven bits carries into its high bit only if all are set. */
const hasSharedCode = (packedCodes: number): boolean =>
  (((((packedCodes & 0x7f7f7f7f) + 0x01010101) & packedCodes) >>> 7) & 0x01010101) !== 0;
