import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportMatrix } from '../../src/io/exporters/export-matrix.ts';
import { createDocumentTermMatrix } from '../../src/queries/vectorization/document-term-matrix.ts';
import { createTempDirectory, runCli } from '../support/cli.ts';
import { computeDenseMatrix, indexTexts } from '../support/corpus.ts';
import { expectCliError } from '../support/errors.ts';
import { runPython } from '../support/python.ts';

const TEXTS = ['=1+1 "kite", kite kite', '', 'café kite'];
const LOAD = `
import json, pandas, scipy.io, scipy.sparse
table = pandas.read_csv("m.csv", keep_default_na=False, float_precision="round_trip")
sparse = json.load(open("m.json"))
print(json.dumps({
    "npz": scipy.sparse.load_npz("m.npz").toarray().tolist(),
    "mtx": scipy.io.mmread("m.mtx").toarray().tolist(),
    "csv": table.select_dtypes("number").values.tolist(),
    "json": scipy.sparse.csr_array((sparse["data"], sparse["indices"], sparse["indptr"])).toarray().tolist(),
    "headings": list(table.columns),
    "labels": json.load(open("m.labels.json")),
}))`;

function exportAndLoad(...flags: string[]) {
  const directory = createTempDirectory(Object.fromEntries(TEXTS.map((text, index) => [`in/${index}.txt`, text])));
  for (const format of ['npz', 'mtx', 'csv', 'json']) {
    expect(runCli(directory, ['matrix', 'in', '--preset', 'whitespace', '--out', `m.${format}`, ...flags]).status).toBe(
      0,
    );
  }
  return runPython(LOAD, null, directory);
}

test.each(['tfidf', 'count'])('scipy and pandas open every format of %s', async (weight) => {
  const { rows, vocabulary } = await computeDenseMatrix(TEXTS, { preset: 'whitespace', weight });
  expect(exportAndLoad('--weight', weight)).toMatchObject({
    npz: rows,
    mtx: rows,
    csv: rows,
    json: rows,
    headings: ['(document)', '(label)', "'=1+1", '"kite",', 'kite', 'café'],
    labels: {
      documents: ['in/0.txt', 'in/1.txt', 'in/2.txt'],
      labels: ['in', 'in', 'in'],
      vocabulary,
      recipe: { weight, tokenizer: 'whitespace' },
    },
  });
});

test('scipy and pandas open every format of a one-hot batch', () => {
  const rows = [1, 2, 3, 0, 0, 0, 4, 3, 0].map((id) => [0, 1, 2, 3, 4].map((column) => Number(column === id)));
  expect(exportAndLoad('--one-hot', '--max-length', '3')).toMatchObject({
    npz: rows,
    mtx: rows,
    csv: rows,
    json: rows,
    labels: { shape: [3, 3, 5] },
  });
});

test('a matrix of several blocks is written completely', () => {
  const directory = createTempDirectory({
    'a.txt': Array.from({ length: 2 ** 17 }, (_, index) => `w${index}`).join(' '),
  });
  runCli(directory, ['matrix', 'a.txt', '--weight', 'count', '--out', 'm.npz']);
  const script =
    'import scipy.sparse as s; m = s.load_npz("m.npz"); print([m.nnz, int(m.sum()), int(m.has_canonical_format)])';
  expect(runPython(script, null, directory)).toEqual([2 ** 17, 2 ** 17, 1]);
});

test.each(['npz', 'mtx', 'csv', 'json'])(
  'a cancelled .%s export leaves the existing file unchanged',
  async (format) => {
    const directory = createTempDirectory({ [`m.${format}`]: 'earlier' });
    const fitted = await (await indexTexts(TEXTS)).corpusIndex.getFittedCorpus();
    const job = {
      matrix: createDocumentTermMatrix(fitted),
      recipe: fitted.recipe,
      yieldIfDue: () => Promise.reject(new Error('no more')),
    };
    await expect(exportMatrix(job, join(directory, `m.${format}`), format)).rejects.toThrow('no more');
    expect([readdirSync(directory), readFileSync(join(directory, `m.${format}`), 'utf8')]).toEqual([
      [`m.${format}`],
      'earlier',
    ]);
  },
);

test('a CSV above the cell limit is rejected with its shape and a sparse alternative', () => {
  const directory = createTempDirectory({
    'a.txt': Array.from({ length: 20_000 }, (_, index) => `w${index}`).join('\n'),
  });
  const result = runCli(directory, ['matrix', 'a.txt', '--unit', 'line', '--out', 'm.csv']);
  expectCliError(result, 'EXPORT_TOO_LARGE', '20,000 × 20,000');
  expect(result.stderr).toContain('.npz');
  expect(readdirSync(directory)).toEqual(['a.txt']);
});
