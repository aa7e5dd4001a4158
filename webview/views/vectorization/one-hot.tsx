import { formatBytes, formatCount, formatPlural } from '../../../src/core/util/format.ts';
import type { MatrixRequest } from '../../../src/queries/vectorization/matrix-views.ts';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { SegmentedControl } from '../../components/buttons.tsx';
import { Checkbox } from '../../components/controls.tsx';
import { EmptyState, TextGuard, VocabularyScopeCheckbox } from '../../components/empty-state.tsx';
import { ExportLink, MatrixView } from '../../components/matrix/matrix-view.tsx';

export const OneHotTab = () => <TextGuard>{() => <OneHotView />}</TextGuard>;

const FLOAT_BYTES = 4;
const ID_BYTES = 4;

function OneHotView() {
  const { oneHotView: kind = 'one-hot', areAnswersHidden } = usePanel().state;
  const [showsUsedColumnsOnly, setShowsUsedColumnsOnly] = useViewState('one-hot-used', false);
  const request: MatrixRequest = { kind, columns: showsUsedColumnsOnly && !areAnswersHidden ? 'used' : 'all' };
  const { result: info, error } = useQuery('getMatrixInfo', [request]);
  const cellCount = info?.shape.reduce((product, size) => product * size) ?? 0;
  return (
    <>
      <div class="toolbar">
        <SegmentedControl
          label="View"
          value={kind}
          options={{ 'one-hot': 'Row per token', batch: 'Batch' }}
          onChange={(oneHotView) => dispatchAction('updateState', { oneHotView })}
        />
        <VocabularyScopeCheckbox />
        {!areAnswersHidden && <ExportLink kind={kind} />}
      </div>
      {error && <EmptyState message={error} />}
      {info && !areAnswersHidden && (
        <p class="caption">
          <strong>{info.shape.map(formatCount).join(' × ')}</strong> ({info.shape.length === 3 && 'documents × '}tokens
          × vocabulary)
          {' · '}
          {formatPlural(info.nonZeroCount, 'one')} in {formatPlural(cellCount, 'cell')},{' '}
          {formatSparsity(info.nonZeroCount, cellCount)} zeros
          {' · '}dense {formatBytes(cellCount * FLOAT_BYTES)} as float32, sparse {formatBytes(info.rowCount * ID_BYTES)}{' '}
          as int32 ids
          {info.notes.map((note) => ` · ${note}`)}
        </p>
      )}
      {info?.rowCount === 0 && (
        <EmptyState message="None of this text’s tokens is in the vocabulary, so there are no rows." />
      )}
      {info && info.rowCount > 0 && (
        <MatrixView key={kind} request={request} info={info} label="One-hot matrix" peakLinkLabel="Go to the 1">
          <Checkbox checked={showsUsedColumnsOnly} onChange={setShowsUsedColumnsOnly}>
            Only columns used here
          </Checkbox>
        </MatrixView>
      )}
    </>
  );
}

/** Formats the percentage of zero cells, with enough decimals that it does not round to 100%. */
function formatSparsity(nonZeroCount: number, cellCount: number): string {
  if (nonZeroCount === 0) return '100%';
  const decimals = Math.max(1, Math.ceil(-Math.log10((100 * nonZeroCount) / cellCount)) + 1);
  return `${Number((100 - (100 * nonZeroCount) / cellCount).toFixed(decimals))}%`;
}
