/** Clears a canvas and sizes it for `devicePixelRatio`. The returned context draws in CSS pixels. */
export function resetCanvas(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const [pixelWidth, pixelHeight] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) {
    Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Returns a theme variable, such as `charts-blue`. VS Code sets these on the root element. */
export const getThemeValue = (name: string): string =>
  document.documentElement.style.getPropertyValue(`--vscode-${name}`);
