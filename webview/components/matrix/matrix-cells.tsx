// biome-ignore-all lint/a11y: the grid container handles focus and keys, and a live region announces the cursor cell

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { escapeInvisibleCharacters, formatScore } from '../../../src/core/util/format.ts';
import { usePanel, useQuery, useThemeRevision } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { createHoverHandlers, showHoverCard } from '../../app/inspector/hover-card.tsx';
import { resetCanvas } from '../canvas.ts';
import { clampToRange, getVisibleItems } from '../scroll-geometry.ts';
import { Term } from '../term.tsx';
import { useVirtualScroll, VirtualScroller } from '../virtual-scroller.tsx';
import { computeGridGeometry } from './geometry.ts';
import type { MatrixProps } from './matrix-view.tsx';
import { paintCells } from './paint-cells.ts';

export interface CellPosition {
  row: number;
  column: number;
}

/**
 * The initial cursor. It is not drawn until the grid has focus or the cursor moves, or the cell would appear selected.
 */
export const FIRST_CELL: CellPosition = { row: 0, column: 0 };

interface MatrixCellsProps extends MatrixProps {
  cursor: CellPosition;
  /** The cursor is scrolled into view when this object's identity changes. */
  revealRequest: object;
  selectedCell?: CellPosition;
  onCursorChange(cell: CellPosition): void;
  /** Reports the cursor's row, or the first visible row if the cursor is outside the viewport. */
  onVisibleRowChange(row: number): void;
}

/**
 * Shortens `path` to `maxLength`: drops the directories first, then the middle of the name, since names often differ at
 * the end.
 */
function shortenPath(path: string, maxLength: number): string {
  if (path.length <= maxLength) return path;
  const name = [...path.slice(path.lastIndexOf('/') + 1)];
  const half = Math.floor((maxLength - 1) / 2);
  return name.length <= maxLength ? name.join('') : [...name.slice(0, half), '…', ...name.slice(-half)].join('');
}

const toPixels = (size: number) => `${size}px`;

/** Draws the visible cells on a canvas. The row and column headings are DOM text. */
export function MatrixCells({
  request,
  info,
  label,
  cursor,
  revealRequest,
  selectedCell,
  onCursorChange,
  onVisibleRowChange,
}: MatrixCellsProps) {
  const { recipe, lesson, areAnswersHidden = false } = usePanel().state;
  const isDocumentMatrix = request.kind === 'documents';
  const hasScores = isDocumentMatrix && (recipe.weight === 'tf' || recipe.weight === 'tfidf' || info.maxValue > 99);
  const [layout, setLayout] = useState({ maxTermLength: 6, width: 0 });
  const { cellWidth, cellHeight, headingWidth, headingHeight, fontSize } = computeGridGeometry(
    { request, info },
    hasScores,
    layout.width,
    lesson && layout,
  );
  const scroll = useVirtualScroll(
    headingWidth + info.columnCount * cellWidth,
    headingHeight + info.rowCount * cellHeight,
  );
  const { left, top, width, height } = scroll;
  const rows = getVisibleItems(top, height - headingHeight, cellHeight, info.rowCount);
  const columns = getVisibleItems(left, width - headingWidth, cellWidth, info.columnCount);
  const matrixWindow = useQuery(
    'getMatrixWindow',
    height > 0 && [request, { rows: rows.fetchRange, columns: columns.fetchRange }],
  ).result;
  const values = useMemo(
    () => new Map(matrixWindow?.cells.map(([row, column, value]) => [`${row},${column}`, value])),
    [matrixWindow],
  );
  useLayoutEffect(() => {
    // Use the outer width, which does not change when a resize adds a scroll bar.
    const width = scroll.handlers.ref.current?.offsetWidth ?? 0;
    const maxTermLength =
      lesson && matrixWindow
        ? Math.max(...matrixWindow.columns.map(({ term }) => escapeInvisibleCharacters(term).length), 1)
        : layout.maxTermLength;
    if (width !== layout.width || maxTermLength !== layout.maxTermLength) setLayout({ width, maxTermLength });
  }, [matrixWindow, width]);
  const getRowHeading = (row: number) => matrixWindow?.rows[row - matrixWindow.firstRow];
  const getColumnHeading = (column: number) => matrixWindow?.columns[column - matrixWindow.firstColumn];
  const getValue = (row: number, column: number) =>
    getRowHeading(row) && getColumnHeading(column) ? (values.get(`${row},${column}`) ?? 0) : undefined;

  const canvas = useRef<HTMLCanvasElement>(null);
  const [hasFocus, setFocus] = useState(false);
  useThemeRevision();
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const context = resetCanvas(canvas.current, Math.max(0, width - headingWidth), Math.max(0, height - headingHeight));
    paintCells(context, {
      rows: rows.visibleIndices,
      columns: columns.visibleIndices,
      cellWidth,
      cellHeight,
      fontSize,
      left,
      top,
      maxValue: info.maxValue,
      getValue,
      cursor: hasFocus || revealRequest !== FIRST_CELL ? cursor : undefined,
      selectedCell,
      areValuesHidden: areAnswersHidden,
    });
  });
  useLayoutEffect(() => {
    if (height === 0) return;
    scroll.revealRange('top', cursor.row * cellHeight, cellHeight, headingHeight);
    scroll.revealRange('left', cursor.column * cellWidth, cellWidth, headingWidth);
  }, [revealRequest, height > 0]);
  const visibleRow = rows.visibleIndices.includes(cursor.row)
    ? cursor.row
    : Math.min(info.rowCount - 1, Math.ceil(top / cellHeight));
  useLayoutEffect(() => onVisibleRowChange(visibleRow), [visibleRow]);

  /**
   * Maps a cell to a selection: its document and term; in a one-hot matrix, its token if the cell is 1, otherwise its
   * term.
   */
  const getCellSelection = ({ row, column }: CellPosition) => {
    const [heading, term] = [getRowHeading(row), getColumnHeading(column)?.term];
    if (!heading || term === undefined) return undefined;
    return isDocumentMatrix
      ? { ...heading.selection, term }
      : heading.peakColumn === column
        ? heading.selection
        : { term };
  };
  const getCellAtPointer = ({ offsetX, offsetY }: MouseEvent) => ({
    row: Math.floor((top + offsetY) / cellHeight),
    column: Math.floor((left + offsetX) / cellWidth),
  });
  const selectCell = (cell: CellPosition) => {
    const selection = getCellSelection(cell);
    if (!selection || areAnswersHidden) return;
    onCursorChange(cell);
    dispatchAction('setSelection', selection);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const pageSize = Math.max(1, rows.visibleIndices.length - 1);
    const jumpRowCount = event.ctrlKey || event.metaKey ? info.rowCount : 0;
    const stepByKey: Record<string, number[]> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-pageSize, 0],
      PageDown: [pageSize, 0],
      Home: [-jumpRowCount, -info.columnCount],
      End: [jumpRowCount, info.columnCount],
    };
    const step = stepByKey[event.key];
    if (step)
      onCursorChange({
        row: clampToRange(cursor.row + step[0], 0, info.rowCount - 1),
        column: clampToRange(cursor.column + step[1], 0, info.columnCount - 1),
      });
    else if (event.key === 'Enter' || event.key === ' ') selectCell(cursor);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const maxNameLength = Math.floor((headingWidth - 24) / (0.55 * fontSize)) - String(info.rowCount).length;
  const [cursorRowHeading, cursorColumnHeading] = [getRowHeading(cursor.row), getColumnHeading(cursor.column)];
  return (
    <>
      <VirtualScroller
        scroll={scroll}
        role="application"
        tabIndex={0}
        style={{ fontSize: toPixels(fontSize) }}
        aria-label={`${label}. Arrow keys move between cells, and Enter inspects one.`}
        onKeyDown={onKeyDown}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
      >
        <canvas
          ref={canvas}
          class="cells"
          style={{ left: toPixels(headingWidth), top: toPixels(headingHeight) }}
          onClick={(event) => selectCell(getCellAtPointer(event))}
          onMouseMove={(event) => showHoverCard(getCellSelection(getCellAtPointer(event)), event)}
          onMouseLeave={() => showHoverCard()}
        />
        <div class="column-headings" style={{ left: toPixels(headingWidth), height: toPixels(headingHeight) }}>
          {columns.visibleIndices.map((column) => {
            const { id, term } = getColumnHeading(column) ?? {};
            return (
              term !== undefined && (
                <div
                  key={column}
                  class={`column-heading ${column === selectedCell?.column ? 'selected' : ''}`}
                  style={{ left: toPixels(column * cellWidth - left), width: toPixels(cellWidth) }}
                  onClick={() => dispatchAction('setSelection', { term })}
                  {...createHoverHandlers({ term })}
                >
                  <Term term={term} />
                  <span class="position">{id}</span>
                </div>
              )
            );
          })}
        </div>
        <div class="row-headings" style={{ top: toPixels(headingHeight), width: toPixels(headingWidth) }}>
          {rows.visibleIndices.map((row) => {
            const heading = getRowHeading(row);
            if (!heading) return undefined;
            const term = heading.selection.term ?? getColumnHeading(cursor.column)?.term;
            return (
              <div
                key={row}
                class={`row-heading ${row === selectedCell?.row ? 'selected' : ''} ${heading.position.endsWith(', 0') ? 'first-of-document' : ''}`}
                style={{ top: toPixels(row * cellHeight - top), height: toPixels(cellHeight) }}
                onClick={() => dispatchAction('setSelection', { ...heading.selection, term })}
                {...(heading.isTerm ? createHoverHandlers(heading.selection) : { title: heading.label })}
              >
                <span class="position">{heading.position}</span>
                {heading.isTerm ? (
                  <Term term={heading.label} />
                ) : (
                  <span class="path">
                    <bdi>{shortenPath(heading.label, maxNameLength)}</bdi>
                  </span>
                )}
              </div>
            );
          })}
        </div>
      </VirtualScroller>
      <p class="screen-reader-only" role="status">
        {cursorRowHeading &&
          cursorColumnHeading &&
          `Row ${cursorRowHeading.position}, ${escapeInvisibleCharacters(cursorRowHeading.label)}. Column ${cursorColumnHeading.id}, ${escapeInvisibleCharacters(cursorColumnHeading.term)}. Value ${areAnswersHidden ? 'hidden' : formatScore(getValue(cursor.row, cursor.column) ?? 0)}.`}
      </p>
    </>
  );
}
