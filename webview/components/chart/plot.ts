/** A chart's contents as plain data. Only `renderer.ts` depends on Chart.js. */
export interface Plot {
  kind: 'points' | 'line' | 'bars';
  title: string;
  x: PlotAxis;
  y: PlotAxis;
  /** Draws the line where x and y are equal. */
  hasDiagonal?: boolean;
  series: PlotSeries[];
}

export interface PlotAxis {
  title?: string;
  isLogarithmic?: boolean;
}

export interface PlotSeries {
  name?: string;
  points: PlotPoint[];
}

export interface PlotPoint {
  x: number;
  y: number;
  /** Drawn under a bar, or beside a point if it overlaps no other label. */
  label?: string;
  /** The tooltip and screen reader text. */
  description: string;
  onActivate(): void;
}

/** Each series has its own marker shape, so that it is not identified by colour alone. */
export const SERIES_STYLES = [
  { colour: 'charts-blue', shape: 'circle' },
  { colour: 'charts-red', shape: 'triangle' },
  { colour: 'charts-green', shape: 'rect' },
  { colour: 'charts-purple', shape: 'rectRot' },
  { colour: 'charts-yellow', shape: 'crossRot' },
  { colour: 'descriptionForeground', shape: 'cross' },
] as const;

export const MAX_SERIES_COUNT = SERIES_STYLES.length;
