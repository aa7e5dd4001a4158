import { useLayoutEffect, useState } from 'preact/hooks';
import { getTokenizerDisplayName } from '../../../src/core/recipe/subword-names.ts';
import {
  formatCharactersPerToken,
  formatCount,
  formatPlural,
  formatUnknownRate,
} from '../../../src/core/util/format.ts';
import { SUBWORD_LIMITS } from '../../../src/core/util/limits.ts';
import type { RowOf } from '../../../src/queries/paged-table.ts';
import type { TokenizerTotals } from '../../../src/queries/subword/comparison.ts';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { actionErrorStore, dispatchAction } from '../../app/host-client.ts';
import { Link, Pager, SegmentedControl } from '../../components/buttons.tsx';
import { Button, Checkbox, CloseButton, Dropdown } from '../../components/controls.tsx';
import { DocumentName } from '../../components/document.tsx';
import { EmptyState, NoTextState } from '../../components/empty-state.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { TermChip } from '../../components/term.tsx';

export function TokenizerComparisonView() {
  const { model } = usePanel().state.recipe;
  const [names, setNames] = useViewState('compared', ['gpt2', model && model !== 'gpt2' ? model : 'o200k_base']);
  const [scope, setScope] = useViewState<'text' | 'files'>('compare-scope', 'text');
  const chooseTokenizer = async (tokenizerIndex: number) => {
    const name = await dispatchAction('chooseTokenizer', { includePresets: true });
    if (!name || name === names[tokenizerIndex]) return;
    if (names.includes(name)) actionErrorStore.set(`${name} is already in the comparison.`);
    else setNames(names.toSpliced(tokenizerIndex, 1, name));
  };
  return (
    <>
      <div class="toolbar tokenizer-list">
        {names.map((name, tokenizerIndex) => (
          <span class="inline-group" key={name}>
            <Button label={`${name}: choose another`} onClick={() => chooseTokenizer(tokenizerIndex)}>
              {getTokenizerDisplayName(name)}
            </Button>
            {names.length > 2 && (
              <CloseButton label={`Remove ${name}`} onClick={() => setNames(names.toSpliced(tokenizerIndex, 1))} />
            )}
          </span>
        ))}
        {names.length < SUBWORD_LIMITS.maxComparedTokenizerCount && (
          <Link onClick={() => chooseTokenizer(names.length)}>Add…</Link>
        )}
        <span class="align-end">
          <SegmentedControl
            label="What to compare on"
            value={scope}
            options={{ text: 'This text', files: 'Each file' }}
            onChange={setScope}
          />
        </span>
      </div>
      {scope === 'text' ? <TextTokenizerComparison names={names} /> : <FileTokenizerComparison names={names} />}
    </>
  );
}

const PAGE_SIZE = 200;

/** Shows one column per tokenizer. A row starts at each offset where all the tokenizers have a token boundary. */
function TextTokenizerComparison({ names }: { names: string[] }) {
  const { inspectionTarget, noTextReason } = usePanel().state;
  const [pageIndex, setPageIndex] = useState(0);
  const [onlyDiffering, setOnlyDiffering] = useViewState('compare-only-differing', false);
  const from = pageIndex * PAGE_SIZE;
  const { result, error, isStale } = useQuery('compareTokenizersOnText', [
    names,
    { from, to: from + PAGE_SIZE, onlyDiffering },
  ]);
  useLayoutEffect(() => setPageIndex(0), [names.join('\n'), onlyDiffering, inspectionTarget?.sourceId]);
  useLayoutEffect(() => {
    if (result?.rows.length === 0) setPageIndex(0);
  }, [result]);
  if (noTextReason) return <NoTextState />;
  if (error) return <EmptyState message={error} />;
  if (!result) return isStale ? <EmptyState message="Tokenizing…" /> : <NoTextState />;
  return (
    <>
      <TotalsTable {...result} />
      <div class="toolbar">
        <Checkbox checked={onlyDiffering} onChange={setOnlyDiffering}>
          Only where the counts differ
        </Checkbox>
        <Pager itemName="rows" pageIndex={pageIndex} isLastPage={!result.hasMore} onChange={setPageIndex}>
          {formatCount(from + 1)}–{formatCount(from + result.rows.length)}
        </Pager>
      </div>
      {result.rows.length === 0 ? (
        <EmptyState
          message={
            onlyDiffering
              ? 'They split this text into the same number of tokens everywhere.'
              : 'This text has no tokens.'
          }
        />
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region must be focusable for keyboard scrolling
        <section class="token-alignment" key={pageIndex} tabIndex={0} aria-label="The tokens, aligned">
          <table>
            <thead>
              <tr>
                {result.names.map((name) => (
                  <th scope="col" key={name} title={name}>
                    {getTokenizerDisplayName(name)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {result.rows.map(({ cells }, rowIndex) => (
                <tr key={rowIndex}>
                  {cells.map(({ tokens, omittedCount }, columnIndex) => (
                    <td key={columnIndex}>
                      {tokens.map((token, tokenIndex) => (
                        <TermChip key={tokenIndex} {...token} />
                      ))}
                      {omittedCount > 0 && <span class="muted">and {formatCount(omittedCount)} more</span>}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </>
  );
}

const METRIC_LABELS = { tokens: 'Tokens', ratio: 'Characters per token', unknown: 'Unknown rate' };

function FileTokenizerComparison({ names }: { names: string[] }) {
  const [metric, setMetric] = useViewState<keyof typeof METRIC_LABELS>('compare-metric', 'tokens');
  const queryState = usePagedQuery('compareTokenizersOnFiles', [names]);
  const { result, error, isStale } = queryState;
  if (error) return <EmptyState message={error} />;
  if (!result || (isStale && result.names.join() !== names.join()))
    return <EmptyState message="Tokenizing the corpus…" />;
  if (result.totalCount === 0)
    return <EmptyState message="There are no documents. Open some text files, and they are compared here." />;
  const renderRow = (file: RowOf<typeof result>) => {
    const metricCells = file.totals.map((totals) =>
      metric === 'tokens'
        ? formatCount(totals.tokenCount)
        : metric === 'ratio'
          ? formatCharactersPerToken(file.characterCount, totals.tokenCount)
          : formatUnknownRate(totals),
    );
    return {
      cells: [<DocumentName key="name" name={file.name} />, ...metricCells],
      onActivate: () => dispatchAction('openFile', file.sourceId),
    };
  };
  return (
    <>
      <TotalsTable names={result.names} {...result.corpusTotals} />
      <div class="toolbar">
        <Dropdown label="Figure for each file" value={metric} options={METRIC_LABELS} onChange={setMetric} />
        <span class="muted">in {formatPlural(result.totalCount, 'file')}</span>
      </div>
      <PagedTable
        query={queryState}
        label={`${METRIC_LABELS[metric]} in each file`}
        columns={[
          { title: 'File' },
          ...result.names.map((name) => ({
            title: getTokenizerDisplayName(name),
            width: Math.min(130, 320 / names.length),
          })),
        ]}
        renderRow={renderRow}
      />
    </>
  );
}

interface TotalsProps {
  names: string[];
  characterCount: number;
  totals: TokenizerTotals[];
}

function TotalsTable({ names, characterCount, totals }: TotalsProps) {
  return (
    <table class="numeric-table totals">
      <thead>
        <tr>
          <th scope="col" class="muted">
            {formatPlural(characterCount, 'character')}
          </th>
          <th scope="col">Tokens</th>
          <th scope="col">Characters / token</th>
          <th scope="col">Unknown</th>
        </tr>
      </thead>
      <tbody>
        {totals.map((tokenizerTotals, tokenizerIndex) => (
          <tr key={tokenizerIndex}>
            <th scope="row" title={names[tokenizerIndex]}>
              {getTokenizerDisplayName(names[tokenizerIndex])}
            </th>
            <td>{formatCount(tokenizerTotals.tokenCount)}</td>
            <td title={`${formatCount(characterCount)} / ${formatCount(tokenizerTotals.tokenCount)}`}>
              {formatCharactersPerToken(characterCount, tokenizerTotals.tokenCount)}
            </td>
            <td title={`${formatCount(tokenizerTotals.unknownCount)} / ${formatCount(tokenizerTotals.tokenCount)}`}>
              {formatUnknownRate(tokenizerTotals)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
