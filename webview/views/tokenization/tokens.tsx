import { Fragment } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { escapeInvisibleCharacters, formatCount } from '../../../src/core/util/format.ts';
import type { EncodedToken } from '../../../src/queries/tokenization/tokens.ts';
import { usePanel, useQuery } from '../../app/hooks.ts';
import { dispatchAction, runQuery } from '../../app/host-client.ts';
import { createHoverHandlers } from '../../app/inspector/hover-card.tsx';
import { Pager, SegmentedControl } from '../../components/buttons.tsx';
import { TextGuard, type TextSummary, VocabularyScopeCheckbox } from '../../components/empty-state.tsx';
import { TermChip } from '../../components/term.tsx';
import { TokenizerComparisonView } from '../subword/comparison.tsx';
import { TrainView } from '../subword/training.tsx';
import { DecodeView } from '../vectorization/decoding.tsx';
import { RoundTrip } from '../vectorization/round-trip.tsx';

const PAGE_SIZE = 400;
const STATUS_NOTES = { kept: '', unknown: ', unknown', skipped: '', cut: ', past the maximum length' };

const EncodeView = () => <TextGuard>{(summary) => <TokenSequence key={summary.name} summary={summary} />}</TextGuard>;
const VIEWS = { tokens: EncodeView, decode: DecodeView, compare: TokenizerComparisonView, train: TrainView };

export function TokensTab() {
  const { tokensView = 'tokens' } = usePanel().state;
  const View = VIEWS[tokensView];
  return (
    <>
      <div class="toolbar">
        <SegmentedControl
          label="View of the tokens"
          value={tokensView}
          options={{ tokens: 'Encode', decode: 'Decode', compare: 'Compare', train: 'Train' }}
          onChange={(view) => dispatchAction('updateState', { tokensView: view })}
        />
        {tokensView === 'tokens' && <VocabularyChoice />}
      </div>
      <View />
    </>
  );
}

/** A subword tokenizer's ids do not depend on the corpus. */
const VocabularyChoice = () => (usePanel().state.recipe.model === null ? <VocabularyScopeCheckbox /> : null);

function formatTokenLabel({ term, id, status, kind }: EncodedToken, areAnswersHidden = false): string {
  if (areAnswersHidden) return escapeInvisibleCharacters(term);
  const isSpecial = kind === 'added' || kind === 'special';
  return `${escapeInvisibleCharacters(term)} ${id < 0 ? 'has no index' : id}${STATUS_NOTES[status]}${isSpecial ? ', special' : ''}`;
}

function TokenSequence({ summary }: { summary: TextSummary }) {
  const { inspection, state } = usePanel();
  const { areAnswersHidden } = state;
  const [requestedPageIndex, setPageIndex] = useState(0);
  const lastPageIndex = Math.floor((summary.tokenCount - 1) / PAGE_SIZE);
  const pageIndex = Math.min(requestedPageIndex, lastPageIndex);
  const from = pageIndex * PAGE_SIZE;
  const page = useQuery('getTokenPage', [{ from, to: from + PAGE_SIZE }]).result;
  const selectedIndex = inspection?.token?.sourceId === page?.sourceId ? inspection?.token?.index : undefined;
  const list = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (selectedIndex !== undefined) setPageIndex(Math.floor(selectedIndex / PAGE_SIZE));
  }, [selectedIndex]);
  useLayoutEffect(() => {
    const selectedElement = list.current?.querySelector('[aria-selected="true"]');
    if (selectedElement) selectedElement.scrollIntoView({ block: 'nearest' });
    else if (selectedIndex === undefined) list.current?.scrollTo(0, 0);
  }, [selectedIndex, page?.from]);

  const getTokenSelection = ({ term, start, end }: EncodedToken) => ({
    term,
    token: { sourceId: page?.sourceId ?? '', start, end },
  });
  const onKeyDown = async (event: KeyboardEvent) => {
    const [previousIndex, nextIndex] =
      selectedIndex === undefined ? [from, from] : [Math.max(0, selectedIndex - 1), selectedIndex + 1];
    const index = {
      ArrowLeft: previousIndex,
      ArrowUp: previousIndex,
      ArrowRight: nextIndex,
      ArrowDown: nextIndex,
      Home: 0,
      End: summary.tokenCount - 1,
    }[event.key];
    if (index === undefined || !page) return;
    event.preventDefault();
    const token =
      page.tokens[index - page.from] ?? (await runQuery('getTokenPage', { from: index, to: index + 1 }))?.tokens[0];
    if (token) dispatchAction('setSelection', getTokenSelection(token));
  };

  return (
    <>
      <div
        class="tokens"
        ref={list}
        role="listbox"
        tabIndex={0}
        aria-label={areAnswersHidden ? 'Tokens' : `Tokens, each with its index in ${summary.vocabularyName}`}
        aria-activedescendant={selectedIndex === undefined ? undefined : `token-${selectedIndex}`}
        onKeyDown={onKeyDown}
      >
        {page?.tokens.map((token, index) => (
          <Fragment key={index}>
            <SkippedText text={token.precedingText} />
            {/* biome-ignore lint/a11y: the list handles focus and keys, and refers to this option by aria-activedescendant */}
            <span
              role="option"
              id={`token-${page.from + index}`}
              class={`token ${token.status} ${token.kind ?? ''} ${token.term === inspection?.term ? 'same-term' : ''}`}
              aria-selected={page.from + index === selectedIndex}
              aria-label={formatTokenLabel(token, areAnswersHidden)}
              onClick={() => dispatchAction('setSelection', getTokenSelection(token))}
              {...createHoverHandlers(getTokenSelection(token))}
            >
              <TermChip term={token.term} kind={token.kind} />{' '}
              {!areAnswersHidden && <span class="token-id">{token.id < 0 ? '–' : token.id}</span>}
            </span>
            {token.term.endsWith('\n') && <span class="line-break" />}
          </Fragment>
        ))}
        {page && <SkippedText text={page.trailingText} />}
      </div>
      {!areAnswersHidden && (
        <RoundTrip>
          <Pager
            itemName="tokens"
            pageIndex={pageIndex}
            isLastPage={pageIndex === lastPageIndex}
            onChange={setPageIndex}
          >
            {formatCount(from + 1)}–{formatCount(Math.min(summary.tokenCount, from + PAGE_SIZE))} of{' '}
            {formatCount(summary.tokenCount)}
          </Pager>
        </RoundTrip>
      )}
    </>
  );
}

/** Shows the text between two tokens, dimmed. */
function SkippedText({ text }: { text: string }) {
  const lines = text.replace(/(\s*\n){3,}/g, '\n\n').split(/\r\n?|\n/);
  return (
    <>
      {lines.map((line, index) => (
        <Fragment key={index}>
          {index > 0 && <span class={index > 1 && lines[index - 1].trim() === '' ? 'blank-line' : 'line-break'} />}
          {line.trim() !== '' && (
            <span class="skipped-text" aria-hidden="true">
              {line.trim()}
            </span>
          )}
        </Fragment>
      ))}
    </>
  );
}
