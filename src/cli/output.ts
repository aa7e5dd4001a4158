import { writeSync } from 'node:fs';
import type { SingleBar } from 'cli-progress';
import { escapeInvisibleCharacters } from '../core/util/format.ts';
import { type Page, selectColumns, type TableDefinition } from '../queries/paged-table.ts';
import { getDisplayWidth } from './display-width.ts';

const sleepBuffer = new Int32Array(new SharedArrayBuffer(4));
let outputBuffer = '';

/** Writes the buffer to stdout synchronously, retrying on EAGAIN, so backpressure bounds the memory use. */
export function flushOutput(): void {
  const bytes = Buffer.from(outputBuffer);
  outputBuffer = '';
  for (let writtenByteCount = 0; writtenByteCount < bytes.length; ) {
    try {
      writtenByteCount += writeSync(1, bytes, writtenByteCount);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(sleepBuffer, 0, 0, 1);
    }
  }
}

/** Appends to the stdout buffer, and flushes it when it exceeds 64 Ki characters. */
export function writeOutput(text: string): void {
  outputBuffer += text;
  if (outputBuffer.length > 2 ** 16) flushOutput();
}

export const printLine = (line = ''): void => writeOutput(`${line}\n`);

/** Writes one line to stderr. Escapes control characters: file names can contain newlines and terminal escapes. */
export const printNotice = (message: string): void => {
  process.stderr.write(
    `lexiscope: ${message.replace(/\p{Cc}/gu, (controlCharacter) => escapeInvisibleCharacters(controlCharacter))}\n`,
  );
};

/** Prints aligned columns. A heading that starts with `>` makes its column right-aligned. */
export function printTable(headings: string[], rows: string[][], indent = ''): void {
  const titles = headings.map((heading) => heading.replace(/^>/, ''));
  const widths = titles.map((title, columnIndex) =>
    rows.reduce((maxWidth, row) => Math.max(maxWidth, getDisplayWidth(row[columnIndex])), title.length),
  );
  for (const row of [titles, ...rows]) {
    const cells = row.map((cell, columnIndex) => {
      const padding = ' '.repeat(widths[columnIndex] - getDisplayWidth(cell));
      return headings[columnIndex].startsWith('>') ? padding + cell : cell + padding;
    });
    printLine(indent + cells.join('  ').trimEnd());
  }
}

/** Prints `rows` in the columns that a table definition selects for the terminal. */
export function printTableRows<Row>(table: Omit<TableDefinition<Page<Row>>, 'getCsvHeadings'>, rows: Row[]): void {
  const columns = selectColumns(table.columns, table.terminalHeadings);
  printTable(
    columns.map(({ heading, isNumeric }) => (isNumeric ? `>${heading}` : heading)),
    rows.map((row) => columns.map(({ formatValue }) => formatValue(row))),
  );
}

const DISPLAY_DELAY_MS = 400;

/** Creates a progress bar that appears after `DISPLAY_DELAY_MS`. It prints nothing unless stderr is a TTY. */
export async function createProgressBar() {
  const cliProgress = process.stderr.isTTY ? (await import('cli-progress')).default : undefined;
  const displayTimeMs = performance.now() + DISPLAY_DELAY_MS;
  let bar: SingleBar | undefined;
  return {
    /** `progress` is from 0 to 1. */
    update(progress: number): undefined {
      if (!cliProgress || performance.now() < displayTimeMs) return;
      if (!bar) {
        bar = new cliProgress.SingleBar(
          { format: 'Indexing {bar} {percentage}%', clearOnComplete: true },
          cliProgress.Presets.shades_classic,
        );
        bar.start(1, progress);
      }
      bar.update(progress);
    },
    stop: () => bar?.stop(),
  };
}
