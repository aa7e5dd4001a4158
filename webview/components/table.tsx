// biome-ignore-all lint/a11y: a virtualized table consists of divs, and its container handles focus and keys
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { clampToRange, getVisibleItems } from './scroll-geometry.ts';
import { useVirtualScroll, VirtualScroller } from './virtual-scroller.tsx';

export interface TableColumn {
  title: string;
  /** In pixels, for a right-aligned numeric column. Columns without it share the remaining width. */
  width?: number;
  sortDirection?: 'ascending' | 'descending';
  onSort?(): void;
}

export interface RenderedRow {
  cells: ComponentChildren[];
  /** Called on a click or Enter. */
  onActivate?(): void;
}

export interface TableProps {
  label: string;
  /** If no column has a title, the heading row is omitted. */
  columns: TableColumn[];
  rowCount: number;
  rowHeight?: number;
  /** Limits the height to `MAX_COMPACT_ROW_COUNT` rows. Otherwise the table fills the view. */
  isCompact?: boolean;
  /** The index of the selected row, which is scrolled into view. */
  selectedIndex?: number;
  /** Reports the range of rows to fetch. */
  onRangeChange?(range: [from: number, to: number]): void;
  /** Returns `undefined` while the row is being fetched. */
  renderRow(index: number): RenderedRow | undefined;
}

const MAX_COMPACT_ROW_COUNT = 5.5;

/** Returns the CSS grid track. A numeric column is at least as wide as its title and sort arrow. */
const getGridTrack = ({ title, width, onSort }: TableColumn) =>
  width ? `${Math.max(width, 14 + 7 * (title.length + (onSort ? 2 : 0)))}px` : 'minmax(0, 1fr)';

/** A virtualized table: only the visible rows are rendered. */
export function Table(props: TableProps) {
  if (!props.isCompact) return <VirtualGrid {...props} />;
  return (
    <div class="compact-table" style={{ height: `${28 + 22 * Math.min(props.rowCount, MAX_COMPACT_ROW_COUNT)}px` }}>
      <VirtualGrid {...props} />
    </div>
  );
}

function VirtualGrid({
  label,
  columns,
  rowCount,
  rowHeight = 22,
  selectedIndex = -1,
  onRangeChange,
  renderRow,
}: TableProps) {
  const id = useId();
  const headingRowCount = columns.some(({ title }) => title) ? 1 : 0;
  const headingHeight = 26 * headingRowCount;
  const scroll = useVirtualScroll(0, rowCount * rowHeight + headingHeight);
  const { top, height } = scroll;
  const { visibleIndices, fetchRange } = getVisibleItems(top, height - headingHeight, rowHeight, rowCount);
  const [cursor, setCursor] = useState(-1);
  const moveCursor = (index: number) => {
    setCursor(index);
    scroll.revealRange('top', index * rowHeight, rowHeight, headingHeight);
  };
  useLayoutEffect(() => onRangeChange?.(fetchRange), fetchRange);
  useLayoutEffect(() => {
    if (selectedIndex >= 0 && height > 0) moveCursor(selectedIndex);
  }, [selectedIndex, height > 0]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const pageSize = Math.max(1, visibleIndices.length - 1);
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -pageSize, PageDown: pageSize, Home: -rowCount, End: rowCount }[
      event.key
    ];
    if (step) moveCursor(clampToRange(cursor + step, 0, rowCount - 1));
    else if (event.key === 'Enter' || event.key === ' ') renderRow(cursor)?.onActivate?.();
    else return;
    event.preventDefault();
  };

  const gridTemplateColumns = columns.map(getGridTrack).join(' ');
  const getCellClass = ({ width }: TableColumn) => (width ? 'cell numeric' : 'cell');
  return (
    <VirtualScroller
      scroll={scroll}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={headingRowCount + rowCount}
      aria-activedescendant={visibleIndices.includes(cursor) && renderRow(cursor) ? `${id}-${cursor}` : undefined}
      onKeyDown={onKeyDown}
    >
      {headingHeight > 0 && (
        <div
          role="row"
          class="row heading"
          aria-rowindex={1}
          style={{ gridTemplateColumns, height: `${headingHeight}px` }}
        >
          {columns.map((column) => (
            <div role="columnheader" key={column.title} class={getCellClass(column)} aria-sort={column.sortDirection}>
              {column.onSort ? (
                <button type="button" onClick={column.onSort}>
                  {column.title}
                </button>
              ) : (
                column.title
              )}
            </div>
          ))}
        </div>
      )}
      {visibleIndices.map((index) => {
        const content = renderRow(index);
        const style = {
          gridTemplateColumns,
          height: `${rowHeight}px`,
          top: `${headingHeight + index * rowHeight - top}px`,
        };
        return (
          content && (
            <div
              role="row"
              key={index}
              id={`${id}-${index}`}
              class={`row ${content.onActivate ? 'activatable' : ''} ${index === cursor ? 'cursor' : ''}`}
              aria-rowindex={headingRowCount + index + 1}
              aria-selected={index === selectedIndex}
              style={style}
              onClick={content.onActivate}
            >
              {columns.map((column, columnIndex) => (
                <div role="gridcell" key={columnIndex} class={getCellClass(column)}>
                  {content.cells[columnIndex]}
                </div>
              ))}
            </div>
          )
        );
      })}
    </VirtualScroller>
  );
}
