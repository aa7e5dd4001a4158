import { formatCount, formatPlural, truncateText } from '../../../src/core/util/format.ts';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Button, TextField } from '../../components/controls.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { TermChip } from '../../components/term.tsx';

const MAX_LISTED_TOKEN_COUNT = 400;
const MAX_TEXT_LENGTH = 20_000;

export function DecodeView() {
  const { areAnswersHidden } = usePanel().state;
  const [idText, setIdText] = useViewState('pasted-ids', '');
  const { result, error } = useQuery('decodeIds', !areAnswersHidden && [idText, MAX_LISTED_TOKEN_COUNT]);
  if (areAnswersHidden) return <EmptyState message="Decoding is hidden until you have answered the exercise." />;
  return (
    <>
      <div class="toolbar stretched">
        <TextField
          label="Ids to decode"
          placeholder="Paste ids, such as [15496, 995]"
          value={idText}
          onInput={setIdText}
        />
        <Button disabled={!result?.idCount} onClick={() => result && dispatchAction('copyToClipboard', result.text)}>
          Copy text
        </Button>
      </div>
      {error && <EmptyState message={error} />}
      {result && (
        <p class="caption" role="status">
          {result.idCount > 0
            ? `${formatPlural(result.idCount, 'id')} in ${result.vocabularyName}`
            : `Ids are looked up in ${result.vocabularyName}. For a model’s ids, choose the model under Recipe.`}
        </p>
      )}
      {result && result.idCount > 0 && (
        <>
          <p class="term decoded decoded-text" dir="auto">
            {truncateText(result.text, MAX_TEXT_LENGTH)}
          </p>
          <div class="token-list">
            {result.tokens.map(({ id, term }, tokenIndex) => (
              <span class="token" key={tokenIndex}>
                <TermChip term={term} />
                <span class="token-id">{id}</span>
              </span>
            ))}
            {result.idCount > MAX_LISTED_TOKEN_COUNT && (
              <span class="muted">and {formatCount(result.idCount - MAX_LISTED_TOKEN_COUNT)} more</span>
            )}
          </div>
        </>
      )}
    </>
  );
}
