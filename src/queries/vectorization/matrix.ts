import type { StringTable } from '../../core/tokenization/string-table.ts';
import type { TermId, Vocabulary } from '../../core/vectorization/vocabulary.ts';
import type { WeightedRow } from '../../core/vectorization/weighting.ts';
import type { Selection } from '../selection.ts';

export type MatrixKind = 'one-hot' | 'batch' | 'documents';

export interface RowHeading {
  /** The formatted row position: an index, or "document index, position" in a batch. */
  position: string;
  /** The row's term or document name. */
  label: string;
  isTerm: boolean;
  /** The selection to apply when the row is clicked. */
  selection: Selection;
  /** The term id of the row's highest value (the 1 of a one-hot row), used as the scroll target. */
  peakId?: TermId;
}

export type CellVisitor = (rowIndex: number, id: TermId, value: number) => void;

/** A sparse row: the first `size` entries are valid, and may include zeros. The arrays are reused between rows. */
export type RowCells = Pick<WeightedRow, 'ids' | 'values' | 'size'>;

/**
 * Visits rows [`from`, `to`); empty rows may be skipped. With `sortById`, each row's cells are in ascending id order.
 */
type RowTraversal = (
  from: number,
  to: number,
  visitRow: (rowIndex: number, cells: RowCells) => void,
  sortById?: boolean,
) => Promise<void>;

/** Returns the row and cell traversals of a `Matrix`, deriving the second from `visitRows`. */
export function createTraversals(visitRows: RowTraversal): Pick<Matrix, 'visitCells' | 'visitRows'> {
  return {
    visitRows,
    visitCells: (from, to, visitCell, sortById) =>
      visitRows(
        from,
        to,
        (rowIndex, { ids, values, size }) => {
          for (let index = 0; index < size; index++)
            if (values[index] !== 0) visitCell(rowIndex, ids[index], values[index]);
        },
        sortById,
      ),
  };
}

const oneHotBuffer = { ids: new Int32Array(1), values: Float64Array.of(1), size: 1 };

export function getOneHotRow(id: TermId): RowCells {
  oneHotBuffer.ids[0] = id;
  return oneHotBuffer;
}

/** A lazy sparse matrix with one column per term. Cells are computed during traversal and never stored. */
export interface Matrix {
  vocabulary: Vocabulary;
  /** Maps the vocabulary's term keys to strings. */
  terms: StringTable;
  /** Each document has the same number of consecutive rows. */
  documents: readonly { name: string; label?: string }[];
  /** [rows, columns], or [documents, positions, columns] for a batch, whose first two axes are flattened into rows. */
  shape: number[];
  rowCount: number;
  /** The term id of the first column. */
  firstColumnId: TermId;
  /** User-facing remarks, such as the number of padding rows in a batch. */
  notes: string[];
  getRowHeading(rowIndex: number): Promise<RowHeading>;
  /** Returns a row's non-zero cell count. Defined only if the count is available without computing the weights. */
  getNonZeroCount?(rowIndex: number): number;
  visitRows: RowTraversal;
  /** Visits the non-zero cells of rows [`from`, `to`) in row order. */
  visitCells(from: number, to: number, visitCell: CellVisitor, sortById?: boolean): Promise<void>;
  /** Returns the index of the row for `selection`, or -1. */
  findRow(selection: Selection): Promise<number>;
}
