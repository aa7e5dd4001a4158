import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useThemeRevision } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link } from '../buttons.tsx';
import { getThemeValue } from '../canvas.ts';
import { clampToRange } from '../scroll-geometry.ts';
import type { Plot } from './plot.ts';
import type { RenderedChart } from './renderer.ts';

interface ChartProps {
  /** The base name of the saved PNG file. */
  fileName: string;
  /** A small chart has a fixed height. Otherwise the chart fills the view. */
  size?: 'small';
  /** The query result that is plotted. The chart is redrawn only when its identity changes. */
  data: object;
  createPlot(): Plot;
  /** Additional caption buttons. */
  children?: ComponentChildren;
}

/** A chart whose points are activated by click, or by the arrow keys and Enter. */
export function Chart({ fileName, size, data, createPlot, children }: ChartProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const renderedChart = useRef<RenderedChart>(undefined);
  const theme = useThemeRevision();
  const plot = useMemo(createPlot, [data]);
  const [cursor, setCursor] = useState(-1);
  const allPoints = useMemo(
    () => plot.series.flatMap(({ points }, series) => points.map((point, index) => ({ point, series, index }))),
    [plot],
  );

  useEffect(() => {
    let isCurrent = true;
    import('./renderer.ts').then(({ renderChart }) => {
      if (!isCurrent || !canvas.current) return;
      renderedChart.current?.destroy();
      renderedChart.current = renderChart(canvas.current, plot);
    });
    return () => {
      isCurrent = false;
    };
  }, [plot, theme]);
  useEffect(() => () => renderedChart.current?.destroy(), []);

  const onKeyDown = (event: KeyboardEvent) => {
    const pageSize = Math.ceil(allPoints.length / 10);
    const stepByKey = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageUp: -pageSize,
      PageDown: pageSize,
      Home: -allPoints.length,
      End: allPoints.length,
    };
    const step = stepByKey[event.key as keyof typeof stepByKey];
    if (step) {
      const nextCursor = clampToRange(cursor + step, 0, allPoints.length - 1);
      setCursor(nextCursor);
      renderedChart.current?.highlightPoint(allPoints[nextCursor].series, allPoints[nextCursor].index);
    } else if (event.key === 'Enter') allPoints[cursor]?.point.onActivate();
    else return;
    event.preventDefault();
  };
  const saveImage = async () => {
    if (canvas.current)
      dispatchAction('saveFileAs', `${fileName}.png`, { PNG: ['png'] }, await renderPng(canvas.current, plot.title));
  };

  return (
    <figure class={`chart ${size ?? ''}`}>
      <figcaption>
        <bdi>{plot.title}</bdi>
        {children}
        <Link label={`Save as PNG: ${plot.title}`} onClick={saveImage}>
          PNG
        </Link>
      </figcaption>
      <div class="chart-area">
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: this role makes screen readers forward the arrow keys */}
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label={`${plot.title}. The left and right arrows step through the points, and Enter opens one.`}
          onKeyDown={onKeyDown}
        />
      </div>
      <p class="screen-reader-only" aria-live="polite">
        {allPoints[cursor]?.point.description}
      </p>
    </figure>
  );
}

const MARGIN = 12;
const TITLE_HEIGHT = 24;

/** Renders a chart as PNG, adding the title and background, which are not part of its canvas. */
async function renderPng(chart: HTMLCanvasElement, title: string): Promise<Uint8Array> {
  const { clientWidth: width, clientHeight: height } = chart;
  const pixelRatio = chart.width / width;
  const image = new OffscreenCanvas(
    (width + 2 * MARGIN) * pixelRatio,
    (height + TITLE_HEIGHT + 2 * MARGIN) * pixelRatio,
  );
  const context = image.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = getThemeValue('editor-background');
  context.fillRect(0, 0, image.width, image.height);
  context.scale(pixelRatio, pixelRatio);
  context.fillStyle = getThemeValue('foreground');
  context.font = `600 13px ${getThemeValue('font-family')}`;
  context.fillText(title, MARGIN, MARGIN + 13, width);
  context.drawImage(chart, MARGIN, MARGIN + TITLE_HEIGHT, width, height);
  return new Uint8Array(await (await image.convertToBlob()).arrayBuffer());
}
