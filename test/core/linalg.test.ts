import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeTruncatedSvd } from '../../src/core/linalg/svd.ts';
import { createArrayArbitrary, sampleValues } from '../support/arbitraries.ts';
import { runPython } from '../support/python.ts';

function toSparseMatrix(dense: number[][]) {
  const entries = dense.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
  const indptr = [0];
  for (const row of entries) indptr.push(indptr.at(-1) + row.length);
  return {
    rowCount: dense.length,
    columnCount: dense[0].length,
    indptr: Int32Array.from(indptr),
    indices: Int32Array.from(entries.flat(), ([column]) => column),
    data: Float64Array.from(entries.flat(), ([, value]) => value),
  };
}

const createDenseMatrix = (rowCount: number, columnCount: number, getCell: (row: number, column: number) => number) =>
  Array.from({ length: rowCount }, (_, row) =>
    Array.from({ length: columnCount }, (_, column) => getCell(row, column)),
  );

async function sampleMatrix(rowCount: number, columnCount: number) {
  // One cell in ten is non-zero.
  const cell = fc.nat(9999).map((value) => (value < 1000 ? value / 1000 : 0));
  return await sampleValues(createArrayArbitrary(cell, columnCount, columnCount), rowCount);
}

test('values and coordinates agree with scipy, for wide and tall matrices', async () => {
  const matrices = [await sampleMatrix(120, 300), await sampleMatrix(300, 90), await sampleMatrix(9, 60)];
  const expected = runPython(
    `
import json, sys, numpy, scipy.linalg
def reduced(matrix):
    u, s, vt = (part[..., :8] if at < 2 else part[:8] for at, part in enumerate(scipy.linalg.svd(matrix)))
    signs = numpy.sign(vt[range(8), abs(vt).argmax(axis=1)])
    return {'values': s.tolist(), 'coordinates': (u * s * signs).T.tolist()}
print(json.dumps([reduced(matrix) for matrix in json.load(sys.stdin)]))`,
    matrices,
  );
  for (const [index, matrix] of matrices.entries()) {
    const components = await computeTruncatedSvd(toSparseMatrix(matrix), 8);
    expect(components.map(({ singularValue }) => singularValue)).toEqual(
      expected[index].values.map((value) => expect.closeTo(value, 8)),
    );
    expect(components.map(({ coordinates }) => [...coordinates])).toEqual(
      expected[index].coordinates.map((column) => column.map((value) => expect.closeTo(value, 3))),
    );
  }
});

test('a repeated singular value is found as often as it occurs', async () => {
  const diagonal = createDenseMatrix(200, 200, (row, column) => (row !== column ? 0 : row < 5 ? 3 : 1 / row));
  const values = (await computeTruncatedSvd(toSparseMatrix(diagonal), 6)).map(({ singularValue }) => singularValue);
  expect(values).toEqual([3, 3, 3, 3, 3, 0.2].map((value) => expect.closeTo(value, 8)));
});

test('components beyond the rank are zero, and their number is at most min(rows, columns)', async () => {
  const [first, second, ...otherComponents] = await computeTruncatedSvd(
    toSparseMatrix(createDenseMatrix(2, 4, () => 1)),
    5,
  );
  expect(first.singularValue).toBeCloseTo(Math.sqrt(8), 12);
  expect([second.singularValue, ...second.coordinates.map(Math.abs), otherComponents]).toEqual([0, 0, 0, []]);
  expect(
    (await computeTruncatedSvd(toSparseMatrix(createDenseMatrix(30, 30, () => 0)), 2)).map(
      ({ singularValue }) => singularValue,
    ),
  ).toEqual([0, 0]);
});

test('the same seed gives the same result', async () => {
  const matrix = toSparseMatrix(await sampleMatrix(80, 100));
  expect(await computeTruncatedSvd(matrix, 2, { seed: 7 })).toEqual(await computeTruncatedSvd(matrix, 2, { seed: 7 }));
});
