import { formatCount } from '../../../src/core/util/format.ts';
import { getThemeValue } from '../canvas.ts';
import type { CellPosition } from './matrix-cells.tsx';

export interface CellPaintOptions {
  rows: number[];
  columns: number[];
  cellWidth: number;
  cellHeight: number;
  fontSize: number;
  left: number;
  top: number;
  maxValue: number;
  /** Returns `undefined` while the cell is being fetched. */
  getValue(row: number, column: number): number | undefined;
  cursor?: CellPosition;
  selectedCell?: CellPosition;
  /** Draws "?" in every cell, during an exercise. */
  areValuesHidden: boolean;
}

const formatCellValue = (value: number) =>
  Number.isInteger(value) ? formatCount(value) : value.toFixed(value < 10 ? 3 : 1);

export function paintCells(context: CanvasRenderingContext2D, options: CellPaintOptions): void {
  const { rows, columns, cellWidth, cellHeight, selectedCell, cursor } = options;
  const getX = (column: number) => Math.round(column * cellWidth - options.left);
  const getY = (row: number) => Math.round(row * cellHeight - options.top);
  const [textColour, heatmapColour] = [getThemeValue('foreground'), getThemeValue('charts-blue')];
  const setFillStyle = (colour: string, alpha: number) =>
    Object.assign(context, { fillStyle: colour, globalAlpha: alpha });

  setFillStyle(textColour, 0.08);
  if (selectedCell && selectedCell.row >= 0)
    context.fillRect(0, getY(selectedCell.row), getX((columns.at(-1) ?? 0) + 1), cellHeight);
  if (selectedCell && selectedCell.column >= 0)
    context.fillRect(getX(selectedCell.column), 0, cellWidth, getY((rows.at(-1) ?? 0) + 1));

  context.font = `${options.fontSize}px ${getThemeValue('editor-font-family')}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  const drawText = (text: string, row: number, column: number) =>
    context.fillText(text, getX(column) + cellWidth / 2, getY(row) + cellHeight / 2 + 1, cellWidth - 4);
  const getValue = options.areValuesHidden ? () => 0 : options.getValue;
  setFillStyle(textColour, options.fontSize > 12 || options.areValuesHidden ? 0.55 : 0.3);
  for (const row of rows)
    for (const column of columns)
      if (getValue(row, column) === 0) drawText(options.areValuesHidden ? '?' : '0', row, column);
  for (const row of rows) {
    for (const column of columns) {
      const value = getValue(row, column);
      if (!value) continue;
      // The opacity is at most 0.55, to keep enough contrast with the theme's text colour.
      setFillStyle(heatmapColour, 0.1 + (0.45 * value) / options.maxValue);
      context.fillRect(getX(column) + 1, getY(row) + 1, cellWidth - 2, cellHeight - 2);
      setFillStyle(textColour, 1);
      drawText(formatCellValue(value), row, column);
    }
  }

  Object.assign(context, { strokeStyle: getThemeValue('focusBorder'), globalAlpha: 1, lineWidth: 2 });
  if (cursor) context.strokeRect(getX(cursor.column) + 1, getY(cursor.row) + 1, cellWidth - 2, cellHeight - 2);
}
