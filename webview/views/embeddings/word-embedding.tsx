import { DEFAULT_WINDOW_SIZE, MAX_WINDOW_SIZE } from '../../../src/core/embeddings/co-occurrence.ts';
import { formatCount, formatPlural } from '../../../src/core/util/format.ts';
import { useQuery, useViewState } from '../../app/hooks.ts';
import { Dropdown } from '../../components/controls.tsx';
import { TermButton } from '../../components/term-button.tsx';

const WINDOW_SIZE_OPTIONS = Array.from({ length: MAX_WINDOW_SIZE }, (_, index): [string, string] => [
  `${index + 1}`,
  `${index + 1} each side`,
]);
const SHOWN_DIMENSION_COUNT = 6;

/** A term's skip-gram pairs, its dense vector and its nearest words. */
export function WordEmbedding({ term }: { term: string }) {
  const [windowSize, setWindowSize] = useViewState('neighbours-window', DEFAULT_WINDOW_SIZE);
  const skipGramQuery = useQuery('getSkipGrams', [term, windowSize]);
  const vectorQuery = useQuery('getWordVector', skipGramQuery.result && [term, windowSize]);
  const error = skipGramQuery.error ?? vectorQuery.error;
  if (error || !skipGramQuery.result) return <p class="muted">{error ?? 'Reading the corpus…'}</p>;
  const { pairCount, distinctCount, contexts } = skipGramQuery.result;
  const { id = 0, vector = [], nearest, candidateCount = 0 } = vectorQuery.result ?? {};
  return (
    <dl class="definition-list word-embedding" aria-busy={vectorQuery.isStale}>
      <dt>Window</dt>
      <dd>
        <Dropdown
          label="Window"
          value={`${windowSize}`}
          options={WINDOW_SIZE_OPTIONS}
          onChange={(value) => setWindowSize(Number(value))}
        />{' '}
        {formatPlural(pairCount, 'pair')} with {formatPlural(distinctCount, 'term')}
      </dd>
      <dt>Pairs with</dt>
      <dd>
        {pairCount === 0 && 'None: it never shares a document with another token.'}
        {contexts.map(({ term, count }) => (
          <TermButton key={term} term={term} value={`×${formatCount(count)}`} />
        ))}
        {distinctCount > contexts.length && '…'}
      </dd>
      <dt>Vector</dt>
      <dd title="A row of the truncated SVD of the pairs’ positive pointwise mutual information">
        {nearest ? (
          <>
            row {id}, {formatPlural(vector.length, 'number')}:{' '}
            <span class="term">
              [{vector.slice(0, SHOWN_DIMENSION_COUNT).map(formatTwoDecimals).join(' ')}
              {vector.length > SHOWN_DIMENSION_COUNT && ' …'}]
            </span>
          </>
        ) : (
          'Learning the vectors…'
        )}
      </dd>
      {nearest && (
        <>
          <dt>Nearest</dt>
          <dd>
            {nearest.map(({ term, similarity }) => (
              <TermButton key={term} term={term} value={formatTwoDecimals(similarity)} />
            ))}
            <div class="muted">
              {nearest.length === 0
                ? 'None: it needs more text around it.'
                : `by cosine, among ${formatPlural(candidateCount, 'term')}`}
            </div>
          </dd>
        </>
      )}
    </dl>
  );
}

const formatTwoDecimals = (value: number) => (Math.round(value * 100) / 100 + 0).toFixed(2);
