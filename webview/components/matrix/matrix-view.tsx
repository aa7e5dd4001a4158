import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { MatrixKind } from '../../../src/queries/vectorization/matrix.ts';
import type { MatrixRequest } from '../../../src/queries/vectorization/matrix-views.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { useElementSize, usePanel, useQuery, useThemeRevision, useViewState } from '../../app/hooks.ts';
import { dispatchAction, runQuery } from '../../app/host-client.ts';
import { Link } from '../buttons.tsx';
import { getThemeValue, resetCanvas } from '../canvas.ts';
import { Checkbox } from '../controls.tsx';
import { type CellPosition, FIRST_CELL, MatrixCells } from './matrix-cells.tsx';

export interface MatrixProps {
  request: MatrixRequest;
  info: NonNullable<QueryResult<'getMatrixInfo'>>;
  label: string;
}

/** Shows a matrix as cells or as a thumbnail. `children` are added to its toolbar. */
export function MatrixView({
  children,
  peakLinkLabel,
  ...matrixProps
}: MatrixProps & { peakLinkLabel: string; children: ComponentChildren }) {
  const { request, info } = matrixProps;
  const { resolvedSelection, state } = usePanel();
  const [isZoomOutChecked, setZoomedOut] = useViewState(`zoomed-out-${request.kind}`, false);
  const isZoomedOut = isZoomOutChecked && !state.areAnswersHidden;
  const [requestedCursor, setCursor] = useState(FIRST_CELL);
  const cursor = {
    row: Math.min(requestedCursor.row, info.rowCount - 1),
    column: Math.min(requestedCursor.column, info.columnCount - 1),
  };
  // In a one-hot row, highlighting the selected token's cell would reveal the answer to an exercise.
  const showsSelection = request.kind === 'documents' || !state.areAnswersHidden;
  const selectedCell = useQuery(
    'findMatrixCell',
    showsSelection && resolvedSelection && [request, resolvedSelection],
  ).result;
  const findPeakCell = async (row: number) => {
    const matrixWindow = await runQuery('getMatrixWindow', request, { rows: [row, row + 1], columns: [0, 0] });
    const column = matrixWindow?.rows[0]?.peakColumn ?? -1;
    return column < 0 ? undefined : { row, column };
  };
  useLayoutEffect(() => {
    if (!selectedCell) return;
    const { row, column } = selectedCell;
    setCursor({ row: row < 0 ? cursor.row : row, column: column < 0 ? cursor.column : column });
    // The selected term is not among the shown columns, so move to the highest cell of its document.
    if (request.columns === 'top' && row >= 0 && column < 0) findPeakCell(row).then((peak) => peak && setCursor(peak));
  }, [selectedCell?.row, selectedCell?.column]);

  const zoomToCell = (cell: CellPosition) => {
    setCursor(cell);
    setZoomedOut(false);
  };
  const [visibleRow, setVisibleRow] = useState(0);
  const goToPeak = () => findPeakCell(visibleRow).then((peak) => peak && zoomToCell(peak));
  return (
    <>
      {!state.areAnswersHidden && (
        <div class="toolbar">
          {children}
          <Checkbox checked={isZoomedOut} onChange={setZoomedOut}>
            Zoom out
          </Checkbox>
          {!isZoomedOut && (
            <Link isEndAligned onClick={goToPeak}>
              {peakLinkLabel}
            </Link>
          )}
        </div>
      )}
      {isZoomedOut ? (
        <MatrixThumbnail {...matrixProps} onZoom={zoomToCell} />
      ) : (
        <MatrixCells
          {...matrixProps}
          cursor={cursor}
          revealRequest={requestedCursor}
          selectedCell={selectedCell}
          onCursorChange={setCursor}
          onVisibleRowChange={setVisibleRow}
        />
      )}
    </>
  );
}

const MIN_DOT_SIZE = 2;
const MAX_DOT_SIZE = 24;

/** A downsampled image of the whole matrix. A dot's opacity increases with the sum of its cells. */
function MatrixThumbnail({ request, info, label, onZoom }: MatrixProps & { onZoom(cell: CellPosition): void }) {
  const container = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const containerSize = useElementSize(container);
  const countDots = (size: number) => Math.max(1, Math.floor(size / MIN_DOT_SIZE));
  const thumbnail = useQuery(
    'getMatrixThumbnail',
    containerSize.height > 0 && [request, countDots(containerSize.width), countDots(containerSize.height)],
  ).result;
  const width = Math.min(containerSize.width, info.columnCount * MAX_DOT_SIZE);
  const height = Math.min(containerSize.height, info.rowCount * MAX_DOT_SIZE);
  const theme = useThemeRevision();

  useLayoutEffect(() => {
    if (!canvas.current || !thumbnail) return;
    const context = resetCanvas(canvas.current, width, height);
    const { sums } = thumbnail;
    const maxSum = sums.reduce((max, sum) => Math.max(max, sum), 0);
    const [dotWidth, dotHeight] = [width / thumbnail.width, height / thumbnail.height];
    context.fillStyle = getThemeValue('charts-blue');
    sums.forEach((sum, index) => {
      if (sum === 0) return;
      context.globalAlpha = 0.2 + 0.8 * Math.sqrt(sum / maxSum);
      context.fillRect(
        (index % thumbnail.width) * dotWidth,
        Math.floor(index / thumbnail.width) * dotHeight,
        dotWidth,
        dotHeight,
      );
    });
  }, [thumbnail, width, height, theme]);

  const handleClick = ({ offsetX, offsetY }: MouseEvent) =>
    onZoom({
      row: Math.floor((offsetY / height) * info.rowCount),
      column: Math.floor((offsetX / width) * info.columnCount),
    });
  return (
    <div class="thumbnail" ref={container}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${label}, as a picture`}
        title="Click to zoom in"
        onClick={handleClick}
      />
    </div>
  );
}

export const ExportLink = ({ kind }: { kind: MatrixKind }) => (
  <Link isEndAligned onClick={() => dispatchAction('exportMatrix', kind)}>
    Export…
  </Link>
);
