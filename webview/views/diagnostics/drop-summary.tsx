import { STAGE_LABELS } from '../../../src/core/diagnostics/diagnosis.ts';
import type { DropSummary as Summary } from '../../../src/core/diagnostics/drop-summary.ts';
import { formatCount, formatPercent, formatPlural } from '../../../src/core/util/format.ts';
import { usePanel, useQuery } from '../../app/hooks.ts';
import { Link } from '../../components/buttons.tsx';
import { Term } from '../../components/term.tsx';
import { FixLink, MessageText } from './diagnosis.tsx';

/**
 * Up to this token count, tokenizing again is fast enough to check script segmentation while the section is collapsed.
 */
const MAX_AUTO_CHECK_TOKEN_COUNT = 50_000;

interface DropSummaryProps {
  /** While collapsed, only the first warning is shown. */
  isExpanded: boolean;
  tokenCount: number;
  onSelectWord(word: string): void;
}

export function DropSummarySection({ isExpanded, tokenCount, onSelectWord }: DropSummaryProps) {
  const { result, error, isStale } = useQuery(
    'getDropSummary',
    (isExpanded || tokenCount <= MAX_AUTO_CHECK_TOKEN_COUNT) && [],
  );
  if (!isExpanded && !result?.scripts.length) return null;
  return (
    <section class="drop-summary" aria-label="What each stage drops" aria-busy={isExpanded && isStale}>
      {result?.scripts.slice(0, isExpanded ? undefined : 1).map(({ script, message, fix }) => (
        <div key={script} class="note warning">
          <p>
            <MessageText message={message} />
          </p>
          <FixLink fix={fix} />
        </div>
      ))}
      {isExpanded && result && <StageTable summary={result} onSelectWord={onSelectWord} />}
      {isExpanded && !result && <p class="muted">{isStale ? 'Reading the text again…' : error}</p>}
    </section>
  );
}

function StageTable({
  summary: { stages, kept, truncatedTokenCount },
  onSelectWord,
}: {
  summary: Summary;
  onSelectWord: DropSummaryProps['onSelectWord'];
}) {
  const { recipe } = usePanel().state;
  if (stages.length === 0 && truncatedTokenCount === 0)
    return <p class="muted">This recipe drops no words from this text.</p>;
  const totalTokenCount = stages.reduce((sum, { tokenCount }) => sum + tokenCount, kept.tokenCount);
  const renderStageRow = (name: string, { tokenCount, termCount }: Summary['kept']) => (
    <tr>
      <th scope="row">{name}</th>
      <td>{formatCount(termCount)}</td>
      <td>{formatCount(tokenCount)}</td>
      <td class="proportion">
        <span class="bar" style={{ width: `${(60 * tokenCount) / totalTokenCount}px` }} />{' '}
        {formatPercent(tokenCount, totalTokenCount)}
      </td>
    </tr>
  );
  return (
    <>
      <table class="numeric-table stages">
        <thead>
          <tr>
            {['Stage', 'Terms', 'Tokens', 'Share'].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        {stages.map((loss) => (
          <tbody key={loss.stage}>
            {renderStageRow(STAGE_LABELS[loss.stage], loss)}
            <tr>
              <td colSpan={4} class="example-list">
                {loss.rule}:{' '}
                {loss.topTerms.map(({ term }) => (
                  <Link key={term} onClick={() => onSelectWord(term)}>
                    <Term term={term} />
                  </Link>
                ))}
              </td>
            </tr>
          </tbody>
        ))}
        <tbody>{renderStageRow('Kept', kept)}</tbody>
      </table>
      {recipe.ngrams[1] > 1 && (
        <p class="muted">The tokenizer and the stop list drop words; later stages drop n-grams.</p>
      )}
      {truncatedTokenCount > 0 && (
        <p class="muted">The maximum length cuts {formatPlural(truncatedTokenCount, 'token')} from the sequences.</p>
      )}
    </>
  );
}
