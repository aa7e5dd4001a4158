// biome-ignore-all lint/a11y/noNoninteractiveTabindex: scrollable regions must be focusable for keyboard scrolling

import type { ComponentChildren } from 'preact';
import { escapeInvisibleCharacters, formatCount } from '../../../src/core/util/format.ts';
import type { LossKind } from '../../../src/core/vectorization/round-trip.ts';
import { useQuery, useViewState } from '../../app/hooks.ts';
import { Link } from '../../components/buttons.tsx';

const LOSS_LABELS: Record<LossKind, string> = {
  case: 'Case',
  spelling: 'Spelling',
  unknown: 'Unknown words',
  words: 'Dropped words',
  punctuation: 'Punctuation',
  spacing: 'Spacing',
  overlap: 'Repeats from overlapping n-grams',
  cut: 'Text past the maximum length',
};

/** Shows the ids and their decoded text. The query runs only while expanded. `children` are added to its toolbar. */
export function RoundTrip({ children }: { children: ComponentChildren }) {
  const [isExpanded, setExpanded] = useViewState('round-trip-open', false);
  const decoded = useQuery('getDecodedText', isExpanded && []).result;
  return (
    <div class="round-trip">
      <div class="toolbar">
        <Link isExpanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
          Ids, and back to text
        </Link>
        {children}
      </div>
      {decoded && (
        <dl class="definition-list">
          <dt>Ids</dt>
          <dd class="term" tabIndex={0}>
            [{decoded.ids.join(', ')}
            {decoded.rowCount > decoded.ids.length && ', …'}]
          </dd>
          <dt>Decoded</dt>
          <dd class="term decoded" dir="auto" tabIndex={0}>
            {decoded.text}
          </dd>
          <dt>Round trip</dt>
          <dd>
            {decoded.isExact ? 'Exact: nothing was lost.' : 'Not exact. What was lost:'}
            <ul>
              {decoded.losses.map(({ kind, count, example: { before, after } }) => (
                <li key={kind}>
                  {LOSS_LABELS[kind]}, {formatCount(count)}×: <QuotedText text={before} />
                  {(after !== '' || before === '') && (
                    <>
                      {' '}
                      → <QuotedText text={after} />
                    </>
                  )}
                </li>
              ))}
            </ul>
          </dd>
        </dl>
      )}
    </div>
  );
}

const QuotedText = ({ text }: { text: string }) =>
  text === '' ? <>nothing</> : <bdi class="term quoted">{escapeInvisibleCharacters(text)}</bdi>;
