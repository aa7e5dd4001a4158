/** Browsers limit an element's size. Larger content is mapped onto a scroll range of this many pixels. */
export const MAX_SCROLL_SIZE = 4_000_000;

export const clampToRange = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value));

/** The scroll ranges of one axis, in pixels. */
export interface ScrollAxis {
  /** The size of the element that gives the scroll bar its range. */
  spacerSize: number;
  maxContentOffset: number;
  maxScrollBarOffset: number;
}

export function createScrollAxis(contentSize: number, viewportSize: number): ScrollAxis {
  const spacerSize = Math.min(contentSize, MAX_SCROLL_SIZE);
  return {
    spacerSize,
    maxContentOffset: Math.max(0, contentSize - viewportSize),
    maxScrollBarOffset: Math.max(1, spacerSize - viewportSize),
  };
}

export const toScrollBarOffset = (axis: ScrollAxis, contentOffset: number): number =>
  (contentOffset * axis.maxScrollBarOffset) / (axis.maxContentOffset || 1);

/**
 * The inverse of `toScrollBarOffset`. A scroll bar within a pixel of its end maps to the end of the content.
 * `scrollLimit` is the element's current range, which is smaller than the axis's if it grew since the last render.
 */
export function toContentOffset(axis: ScrollAxis, scrollBarOffset: number, scrollLimit: number): number {
  const isAtEnd = scrollBarOffset >= Math.min(scrollLimit, axis.maxScrollBarOffset) - 1;
  return isAtEnd ? axis.maxContentOffset : (scrollBarOffset * axis.maxContentOffset) / axis.maxScrollBarOffset;
}

/**
 * Returns the content offset at which `[start, start + size)` is visible. That is the nearest such offset, or the one
 * that centres the range if the nearest is more than half a viewport from `currentOffset`.
 */
export function computeRevealOffset(currentOffset: number, viewportSize: number, start: number, size: number): number {
  const nearestOffset = clampToRange(currentOffset, start + size - viewportSize, start);
  return Math.abs(nearestOffset - currentOffset) > viewportSize / 2 ? start - (viewportSize - size) / 2 : nearestOffset;
}

/** Returns the visible item indices, and a wider block-aligned range to fetch, which changes less often. */
export function getVisibleItems(offset: number, viewportSize: number, itemSize: number, itemCount: number) {
  const blockSize = 16;
  const startIndex = Math.floor(offset / itemSize);
  const endIndex = Math.min(itemCount, Math.ceil((offset + viewportSize) / itemSize));
  const visibleIndices = Array.from({ length: Math.max(0, endIndex - startIndex) }, (_, index) => startIndex + index);
  const fetchRange: [number, number] = [
    Math.max(0, (Math.floor(startIndex / blockSize) - 1) * blockSize),
    (Math.ceil(endIndex / blockSize) + 1) * blockSize,
  ];
  return { visibleIndices, fetchRange };
}
