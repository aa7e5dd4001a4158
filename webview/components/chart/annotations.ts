import type { Chart, Plugin } from 'chart.js';
import { getThemeValue } from '../canvas.ts';
import type { Plot } from './plot.ts';

const LINE_HEIGHT = 12;
/** Points are sorted by importance; only this many of each series are labelled. */
const MAX_LABEL_COUNT = 40;

function drawDiagonal({ ctx, scales: { x, y } }: Chart): void {
  const endpoints = [Math.max(x.min, y.min), Math.min(x.max, y.max)];
  ctx.strokeStyle = getThemeValue('descriptionForeground');
  ctx.lineWidth = 1;
  ctx.setLineDash([4, 4]);
  ctx.beginPath();
  for (const value of endpoints) ctx.lineTo(x.getPixelForValue(value), y.getPixelForValue(value));
  if (endpoints[0] < endpoints[1]) ctx.stroke();
  ctx.setLineDash([]);
}

/** Draws each label beside its point, and skips those that would overlap an earlier label. */
function drawLabels(chart: Chart, { series }: Plot): void {
  const { ctx, chartArea } = chart;
  const occupiedBoxes: { left: number; right: number; y: number }[] = [];
  Object.assign(ctx, { font: `11px ${getThemeValue('font-family')}`, textBaseline: 'middle', textAlign: 'left' });
  Object.assign(ctx, { fillStyle: getThemeValue('foreground'), strokeStyle: getThemeValue('editor-background') });
  Object.assign(ctx, { lineWidth: 3, lineJoin: 'round' });
  for (let index = 0; index < MAX_LABEL_COUNT; index++) {
    for (const [seriesIndex, { points }] of series.entries()) {
      const label = points[index]?.label;
      if (label === undefined || !chart.isDatasetVisible(seriesIndex)) continue;
      const { x, y } = chart.getDatasetMeta(seriesIndex).data[index];
      const { width } = ctx.measureText(label);
      // The first series is above the diagonal, where the free space is on the left.
      const fitsLeft = x - 6 - width > chartArea.left;
      const left = fitsLeft && (seriesIndex === 0 || x + 6 + width > chart.width) ? x - 6 - width : x + 6;
      const right = left + width;
      if (
        occupiedBoxes.some((box) => box.left < right + 4 && left < box.right + 4 && Math.abs(box.y - y) < LINE_HEIGHT)
      )
        continue;
      occupiedBoxes.push({ left, right, y });
      ctx.strokeText(label, left, y);
      ctx.fillText(label, left, y);
    }
  }
}

/** Returns a Chart.js plugin that draws the diagonal and the point labels. */
export const createAnnotationPlugin = (plot: Plot): Plugin => ({
  id: 'annotations',
  afterDatasetsDraw(chart) {
    chart.ctx.save();
    if (plot.hasDiagonal) drawDiagonal(chart);
    drawLabels(chart, plot);
    chart.ctx.restore();
  },
});
