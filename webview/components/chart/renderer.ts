import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import { color } from 'chart.js/helpers';
import { formatCount, truncateText } from '../../../src/core/util/format.ts';
import { getThemeValue } from '../canvas.ts';
import { createAnnotationPlugin } from './annotations.ts';
import { type Plot, type PlotAxis, type PlotSeries, SERIES_STYLES } from './plot.ts';

Chart.register(BarController, BarElement, ScatterController, PointElement, LineElement);
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Legend, Tooltip);

const applyAlpha = (colour: string, alpha: number) => color(colour).alpha(alpha).rgbString();

function formatTick(value: number): string {
  if (value >= 1e6) return `${value / 1e6}M`;
  return value >= 1e4 ? `${value / 1e3}k` : value >= 1000 ? formatCount(value) : String(Number(value.toPrecision(6)));
}

function createScaleOptions({ title, isLogarithmic }: PlotAxis, startsAtZero: boolean) {
  const isPowerOfTen = (value: number) => Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
  return {
    type: isLogarithmic ? 'logarithmic' : 'linear',
    beginAtZero: startsAtZero && !isLogarithmic,
    title: { display: title !== undefined, text: truncateText(title ?? '', 64), padding: 2 },
    grid: { color: applyAlpha(getThemeValue('foreground'), 0.12), tickLength: 4 },
    border: { color: applyAlpha(getThemeValue('foreground'), 0.4) },
    ticks: {
      maxRotation: 0,
      ...(!isLogarithmic && { maxTicksLimit: 6 }),
      ...(startsAtZero && { precision: 0 }),
      callback: (value: number) => (isLogarithmic && !isPowerOfTen(value) ? null : formatTick(value)),
    },
  };
}

/** Returns padded bounds for a logarithmic axis, which would otherwise end exactly at its extreme points. */
function computeLogAxisBounds(plot: Plot, axis: 'x' | 'y') {
  const values = plot.series.flatMap(({ points }) => points.map((point) => point[axis]));
  if (plot.kind !== 'points' || !plot[axis].isLogarithmic || values.length === 0) return {};
  return { min: Math.min(...values) / 1.5, max: Math.max(...values) * 1.5 };
}

function createDataset({ kind, series }: Plot, { name, points }: PlotSeries, seriesIndex: number) {
  const { colour, shape } = SERIES_STYLES[seriesIndex];
  const isDense = series.reduce((sum, seriesItem) => sum + seriesItem.points.length, 0) > 1000;
  return {
    label: truncateText(name ?? '', 30),
    data: points.map(({ x, y }) => (kind === 'bars' ? y : { x, y })),
    // The first series is the largest, so it is drawn behind the others.
    order: -seriesIndex,
    borderColor: getThemeValue(colour),
    backgroundColor: applyAlpha(getThemeValue(colour), kind === 'bars' ? 1 : 0.45),
    hoverBackgroundColor: getThemeValue('foreground'),
    borderWidth: { bars: 0, points: 1, line: 2 }[kind],
    showLine: kind === 'line',
    pointStyle: shape,
    pointRadius: kind === 'line' ? Number(points.length === 1) * 3 : isDense ? 2 : 3.5,
    pointHoverRadius: 6,
    pointHitRadius: 4,
    categoryPercentage: 1,
  };
}

function createChartConfiguration(plot: Plot): ChartConfiguration {
  const { kind, series } = plot;
  const getPoint = (datasetIndex: number, index: number) => series[datasetIndex].points[index];
  const x = createScaleOptions(plot.x, kind === 'line');
  const labels = series[0].points.map(({ label }) => truncateText(label ?? '', 16));
  const categoryScale = {
    ...x,
    type: 'category',
    labels,
    grid: { display: false },
    ticks: { maxRotation: 0, autoSkipPadding: 12 },
  };
  const configuration = {
    type: kind === 'bars' ? 'bar' : 'scatter',
    data: { datasets: series.map((seriesItem, seriesIndex) => createDataset(plot, seriesItem, seriesIndex)) },
    plugins: kind === 'points' ? [createAnnotationPlugin(plot)] : [],
    options: {
      animation: false,
      maintainAspectRatio: false,
      // At least 2, so that a saved image has print resolution.
      devicePixelRatio: Math.max(2, devicePixelRatio),
      interaction: { mode: 'nearest', axis: kind === 'points' ? 'xy' : 'x', intersect: kind === 'points' },
      scales: {
        x: kind === 'bars' ? categoryScale : { ...x, ...computeLogAxisBounds(plot, 'x') },
        y: { ...createScaleOptions(plot.y, kind !== 'points'), ...computeLogAxisBounds(plot, 'y') },
      },
      onClick: (_: unknown, [element]: { datasetIndex: number; index: number }[]) =>
        element && getPoint(element.datasetIndex, element.index).onActivate(),
      onHover: (_: unknown, elements: unknown[], chart: Chart) =>
        chart.canvas.classList.toggle('point-hovered', elements.length > 0),
      plugins: {
        legend: {
          display: series.length > 1,
          reverse: true,
          labels: { usePointStyle: true, boxHeight: 7, padding: 8 },
        },
        tooltip: {
          displayColors: false,
          backgroundColor: getThemeValue('editorHoverWidget-background'),
          bodyColor: getThemeValue('editorHoverWidget-foreground'),
          borderColor: getThemeValue('editorHoverWidget-border'),
          borderWidth: 1,
          cornerRadius: 3,
          // Duplicate documents have the same coordinates. Show only the first, which is the one that a click opens.
          filter: (_: unknown, itemIndex: number) => itemIndex === 0,
          callbacks: {
            title: () => '',
            label: ({ datasetIndex, dataIndex }: { datasetIndex: number; dataIndex: number }) =>
              getPoint(datasetIndex, dataIndex).description.split('\n'),
          },
        },
      },
    },
  };
  return configuration as unknown as ChartConfiguration;
}

export interface RenderedChart {
  /** Highlights a point and shows its tooltip, as on hover. */
  highlightPoint(series: number, index: number): void;
  destroy(): void;
}

export function renderChart(canvas: HTMLCanvasElement, plot: Plot): RenderedChart {
  Chart.defaults.color = getThemeValue('foreground');
  Object.assign(Chart.defaults.font, { family: getThemeValue('font-family'), size: 11 });
  const chart = new Chart(canvas, createChartConfiguration(plot));
  return {
    highlightPoint(datasetIndex, index) {
      chart.setActiveElements([{ datasetIndex, index }]);
      chart.tooltip?.setActiveElements([{ datasetIndex, index }], { x: 0, y: 0 });
      chart.update();
    },
    destroy: () => chart.destroy(),
  };
}
