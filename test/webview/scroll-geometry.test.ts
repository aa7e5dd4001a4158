import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  computeRevealOffset,
  createScrollAxis,
  getVisibleItems,
  MAX_SCROLL_SIZE,
  toContentOffset,
  toScrollBarOffset,
} from '../../webview/components/scroll-geometry.ts';
import { checkProperty } from '../support/arbitraries.ts';

test('content below the size limit scrolls one to one', () => {
  const axis = createScrollAxis(10_000, 400);
  expect(axis).toEqual({ spacerSize: 10_000, maxContentOffset: 9600, maxScrollBarOffset: 9600 });
  expect([toScrollBarOffset(axis, 123), toContentOffset(axis, 123, 9600)]).toEqual([123, 123]);
});

test('content smaller than the viewport has offset 0', () => {
  const axis = createScrollAxis(100, 400);
  expect([toScrollBarOffset(axis, 0), toContentOffset(axis, 0, 0)]).toEqual([0, 0]);
});

test('larger content is scaled, and its end is reachable', () => {
  const maxScrollBarOffset = MAX_SCROLL_SIZE - 400;
  const axis = createScrollAxis(220_000_400, 400);
  expect(axis.spacerSize).toBe(MAX_SCROLL_SIZE);
  expect(toScrollBarOffset(axis, 110_000_000)).toBe(maxScrollBarOffset / 2);
  expect(toContentOffset(axis, maxScrollBarOffset / 2, maxScrollBarOffset)).toBe(110_000_000);
  expect(toContentOffset(axis, maxScrollBarOffset - 0.5, maxScrollBarOffset)).toBe(220_000_000);
  // The viewport grew by 50 pixels after the axis was computed.
  expect(toContentOffset(axis, maxScrollBarOffset - 50, maxScrollBarOffset - 50)).toBe(220_000_000);
});

test.each([
  ['visible', 1100, 1000],
  ['just below', 1400, 1020],
  ['just above', 980, 980],
  ['far below', 5000, 4810],
  ['far above', 300, 110],
])('revealing a row that is %s', (_, start, expectedOffset) => {
  expect(computeRevealOffset(1000, 400, start, 20)).toBe(expectedOffset);
});

test('visible items include partly visible ones, and the fetch range adds a block on each side', () => {
  expect(getVisibleItems(30, 50, 20, 100)).toEqual({ visibleIndices: [1, 2, 3], fetchRange: [0, 32] });
  expect(getVisibleItems(990, 20, 20, 100)).toEqual({ visibleIndices: [49, 50], fetchRange: [32, 80] });
  expect(getVisibleItems(0, 400, 20, 2).visibleIndices).toEqual([0, 1]);
  expect(getVisibleItems(0, 400, 20, 0).visibleIndices).toEqual([]);
});

test('a revealed item is visible and fetched, from any offset', async () => {
  const viewportSizes = fc.integer({ min: 22, max: 2000 });
  await checkProperty(fc.tuple(fc.nat(1e9), viewportSizes, fc.nat(1e7)), 500, ([offset, viewportSize, index]) => {
    const revealOffset = Math.max(0, computeRevealOffset(offset, viewportSize, index * 22, 22));
    const { visibleIndices, fetchRange } = getVisibleItems(revealOffset, viewportSize, 22, 1e7 + 1);
    expect(visibleIndices).toContain(index);
    expect(visibleIndices.filter((visible) => visible < fetchRange[0] || visible >= fetchRange[1])).toEqual([]);
  });
});
