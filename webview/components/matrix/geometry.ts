import type { MatrixProps } from './matrix-view.tsx';

export interface GridGeometry {
  cellWidth: number;
  cellHeight: number;
  headingWidth: number;
  headingHeight: number;
  fontSize: number;
}

/** Lesson matrices are small, so their headings are sized to the longest term and the grid scales with the viewport. */
export interface LessonLayout {
  maxTermLength: number;
}

export function computeGridGeometry(
  { request, info }: Omit<MatrixProps, 'label'>,
  hasScores: boolean,
  width: number,
  lessonLayout?: LessonLayout,
): GridGeometry {
  // Wide enough for the longest index in the heading, and for a score.
  const cellWidth = Math.max(hasScores ? (lessonLayout ? 44 : 48) : 24, 4 + 6.5 * String(info.shape.at(-1)).length);
  const documentNameWidth = lessonLayout ? 118 : Math.max(150, Math.min(Math.round(width * 0.3), 300));
  const headingWidth = request.kind === 'documents' ? documentNameWidth : 110 + 7 * String(info.rowCount).length;
  if (!lessonLayout) return { cellWidth, cellHeight: 22, headingWidth, headingHeight: 84, fontSize: 12 };

  const fitScale = (width - 16) / (headingWidth + info.columnCount * cellWidth);
  const scale = Math.max(1, Math.min(fitScale, width / 420, 1.8));
  const scaleSize = (size: number) => Math.round(size * scale);
  return {
    cellWidth: scaleSize(cellWidth),
    cellHeight: scaleSize(22),
    headingWidth: scaleSize(headingWidth),
    headingHeight: scaleSize(Math.min(110, 20 + 7.3 * lessonLayout.maxTermLength)),
    fontSize: scaleSize(12),
  };
}
