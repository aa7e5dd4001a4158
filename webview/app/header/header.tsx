import { formatCount, formatPercent, formatPlural } from '../../../src/core/util/format.ts';
import { Checkbox, Dropdown } from '../../components/controls.tsx';
import { RecipeChangeSummary } from '../../views/diagnostics/recipe-change.tsx';
import { usePanel, useQuery } from '../hooks.ts';
import { dispatchAction } from '../host-client.ts';
import { CorpusRow } from './corpus-row.tsx';
import { RecipeRow } from './recipe-row.tsx';

export function Header() {
  const { state, status } = usePanel();
  const textSummary = useQuery('getTextSummary', []).result;
  const corpusSummary = useQuery('getCorpusSummary', []).result;
  const locationSuffix = !textSummary?.selectionCount
    ? ''
    : textSummary.selectionCount === 1
      ? `, line ${formatCount(textSummary.firstLine)}`
      : `, ${textSummary.selectionCount} selections`;
  const showsTextStatistics =
    textSummary && ['tokens', 'one-hot', state.vocabularyScope === 'text' && 'vocabulary'].includes(state.tab);
  const statistics = showsTextStatistics
    ? [
        textSummary.tokenCount,
        textSummary.termCount,
        textSummary.rowCount,
        textSummary.rowCount * textSummary.columnCount,
      ]
    : corpusSummary && [
        corpusSummary.tokenCount,
        corpusSummary.termCount,
        corpusSummary.occupiedCellCount,
        corpusSummary.documentCount * corpusSummary.columnCount,
      ];
  return (
    <header class="header">
      <div class="setting">
        <span class="setting-name">Text</span>
        <Dropdown
          label="Text"
          value={state.scope}
          options={{ selection: 'Selection', file: 'File' }}
          onChange={(scope) => dispatchAction('setScope', scope)}
        />
        <bdi class="inspected-name" title={textSummary?.name}>
          {textSummary ? textSummary.name + locationSuffix : state.noTextReason && 'none'}
        </bdi>
        <Checkbox
          checked={state.isPinned}
          title="Stay on this text when the selection or the editor changes"
          onChange={(isPinned) => dispatchAction('setPinned', isPinned)}
        >
          Pin
        </Checkbox>
      </div>
      <CorpusRow documentCount={corpusSummary?.documentCount} />
      <RecipeRow />
      <RecipeChangeSummary />
      <p class="statistics" role="status" aria-busy={status.progress !== undefined}>
        {statistics && (
          <>
            <span class="muted">
              {showsTextStatistics ? (textSummary.selectionCount ? 'Selection' : 'File') : 'Corpus'}:{' '}
            </span>
            {formatPlural(statistics[0], 'token')} · {formatPlural(statistics[1], 'term')} ·{' '}
            {formatPercent(statistics[2], statistics[3])} non-zero
          </>
        )}
      </p>
    </header>
  );
}
