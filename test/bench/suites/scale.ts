// Measures how the CLI's time and memory scale when the input grows tenfold.

import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCsvRow } from '../../../src/core/util/csv.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { readCorpusFiles, reportMeasurement } from '../measure.ts';
import { measureCliRun } from '../processes.ts';

export default function (getCorpusPath) {
  const tempDirectory = createTempDirectory({});
  const measureExport = (label, path, ...flags) => {
    const { milliseconds, megabytes } = measureCliRun([
      'matrix',
      path,
      '--out',
      join(tempDirectory, 'm.npz'),
      ...flags,
    ]);
    reportMeasurement(`${label}: ${Math.round(megabytes)} MB at the peak`, milliseconds / 1000, 's');
  };
  const texts = ['sotu', 'pydoc', 'manintl'].flatMap((name) =>
    readCorpusFiles(getCorpusPath(name)).map(({ text }) => text),
  );
  const english = readCorpusFiles(getCorpusPath('sotu'))
    .map(({ text }) => text)
    .join(' ');

  const files = join(tempDirectory, 'files');
  mkdirSync(files);
  for (let copy = 0; copy < 10; copy++) {
    for (const [index, text] of texts.entries()) writeFileSync(join(files, `${copy}-${index}.txt`), text);
    if (copy === 0 || copy === 9)
      measureExport(`${Math.round(((copy + 1) * Buffer.byteLength(texts.join(''))) / 1e6)} MB of files`, files);
  }
  rmSync(files, { recursive: true });

  const table = join(tempDirectory, 'rows.csv');
  writeFileSync(table, 'id,text,label\n');
  for (let block = 0; block < 10; block++) {
    const rows = Array.from({ length: 100_000 }, (_, index) =>
      formatCsvRow([index, english.slice(index * 100, index * 100 + 100), `group ${index % 5}`]),
    );
    appendFileSync(table, rows.join(''));
    if (block === 0 || block === 9)
      measureExport(`${((block + 1) * 1e5).toLocaleString('en')} rows of CSV`, table, '--unit', 'row');
  }

  measureExport('sotu, by sentence', getCorpusPath('sotu'), '--unit', 'sentence');
  const pathologicalTexts = {
    'one line of 20 MB': english.replace(/\s+/g, ' ').repeat(2).slice(0, 2e7),
    'a run of 5 million letters': 'é'.repeat(5e6),
    'a million combining marks': `a${'\u0301\u0323'.repeat(5e5)}`,
  };
  for (const [label, text] of Object.entries(pathologicalTexts)) {
    writeFileSync(join(tempDirectory, 'awkward.txt'), text);
    measureExport(label, join(tempDirectory, 'awkward.txt'));
  }
  measureExport(
    '100,000 tiny files',
    createTempDirectory(
      Object.fromEntries(
        Array.from({ length: 100_000 }, (_, index) => [`${index % 100}/${index}.txt`, `note ${index}`]),
      ),
    ),
  );
}
