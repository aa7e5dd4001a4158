import type { ComponentChildren, HTMLAttributes } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useElementSize } from '../app/hooks.ts';
import {
  clampToRange,
  computeRevealOffset,
  createScrollAxis,
  MAX_SCROLL_SIZE,
  toContentOffset,
  toScrollBarOffset,
} from './scroll-geometry.ts';

/** Virtual scrolling over content of any size. `left` and `top` are in content pixels. */
export function useVirtualScroll(contentWidth: number, contentHeight: number) {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useElementSize(ref);
  const [position, setPosition] = useState({ left: 0, top: 0 });
  const scrollBarOffsets = useRef({ left: 0, top: 0 }).current;
  const axes = { left: createScrollAxis(contentWidth, width), top: createScrollAxis(contentHeight, height) };
  const clampOffset = (axis: 'left' | 'top', offset: number) => clampToRange(offset, 0, axes[axis].maxContentOffset);
  const left = clampOffset('left', position.left);
  const top = clampOffset('top', position.top);

  // Synchronize the scroll bars with `position`. Their offsets are recorded, so that `onScroll` can ignore the
  // resulting event.
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const targetOffsets = { left: toScrollBarOffset(axes.left, left), top: toScrollBarOffset(axes.top, top) };
    if (
      Math.abs(targetOffsets.left - scrollBarOffsets.left) >= 1 ||
      Math.abs(targetOffsets.top - scrollBarOffsets.top) >= 1
    ) {
      element.scrollTo(targetOffsets);
      Object.assign(scrollBarOffsets, { left: element.scrollLeft, top: element.scrollTop });
    }
  });

  const onScroll = () => {
    const element = ref.current;
    if (!element) return;
    const currentOffsets = { left: element.scrollLeft, top: element.scrollTop };
    // Measure again, because the element may have been resized since the last render.
    const scrollLimits = {
      left: element.scrollWidth - element.clientWidth,
      top: element.scrollHeight - element.clientHeight,
    };
    const getOffset = (axis: 'left' | 'top', current: number) =>
      currentOffsets[axis] === scrollBarOffsets[axis]
        ? current
        : toContentOffset(axes[axis], currentOffsets[axis], scrollLimits[axis]);
    if (currentOffsets.left !== scrollBarOffsets.left || currentOffsets.top !== scrollBarOffsets.top)
      setPosition({ left: getOffset('left', left), top: getOffset('top', top) });
    Object.assign(scrollBarOffsets, currentOffsets);
  };
  // With a scaled scroll range, native wheel scrolling would skip rows.
  const onWheel = (event: WheelEvent) => {
    if (Math.max(contentWidth, contentHeight) <= MAX_SCROLL_SIZE) return;
    event.preventDefault();
    const [deltaX, deltaY] = event.shiftKey && event.deltaX === 0 ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
    setPosition((previous) => ({
      left: clampOffset('left', previous.left + deltaX),
      top: clampOffset('top', previous.top + deltaY),
    }));
  };

  /**
   * Scrolls `[start, start + size)` into view. The first `headingSize` pixels of the viewport are covered by a heading.
   */
  const revealRange = (axis: 'left' | 'top', start: number, size: number, headingSize: number) =>
    setPosition((previous) => {
      const viewportSize = (axis === 'left' ? width : height) - headingSize;
      return { ...previous, [axis]: computeRevealOffset(clampOffset(axis, previous[axis]), viewportSize, start, size) };
    });

  const spacerStyle = { width: `${axes.left.spacerSize}px`, height: `${axes.top.spacerSize}px` };
  return { left, top, width, height, revealRange, spacerStyle, handlers: { ref, onScroll, onWheel } };
}

export type VirtualScroll = ReturnType<typeof useVirtualScroll>;

/** `children` fill the viewport, and render the content at the current scroll position. */
export function VirtualScroller({
  scroll,
  children,
  ...attributes
}: { scroll: VirtualScroll; children: ComponentChildren } & HTMLAttributes<HTMLDivElement>) {
  const { width, height, spacerStyle, handlers } = scroll;
  return (
    <div class="scroller" {...(attributes as object)} {...handlers}>
      <div class="scroller-content" style={spacerStyle}>
        <div class="scroller-view" style={{ width: `${width}px`, height: `${height}px` }}>
          {children}
        </div>
      </div>
    </div>
  );
}
