import { expect } from 'vitest';

export interface DenseMatrix {
  vocabulary: string[];
  rows: number[][];
}

export function expectSameMatrix(actual: DenseMatrix, expected: DenseMatrix, tolerance: number, description: string) {
  expect(actual.vocabulary, description).toEqual(expected.vocabulary);
  expect(
    actual.rows.map(({ length }) => length),
    description,
  ).toEqual(expected.rows.map(({ length }) => length));
  const differences = actual.rows.flatMap((row, rowIndex) =>
    row.map((value, column) => Math.abs(value - expected.rows[rowIndex][column])),
  );
  expect(
    differences.reduce((maxDifference, difference) => Math.max(maxDifference, difference), 0),
    description,
  ).toBeLessThanOrEqual(tolerance);
}
