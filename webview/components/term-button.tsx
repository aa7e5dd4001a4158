import type { SourceRange } from '../../src/queries/selection.ts';
import { usePanel } from '../app/hooks.ts';
import { dispatchAction } from '../app/host-client.ts';
import { createHoverHandlers } from '../app/inspector/hover-card.tsx';
import { Term } from './term.tsx';

/** A term with a formatted value. A click selects the term in the inspector. */
export function TermButton({ term, value, document }: { term: string; value: string; document?: SourceRange }) {
  const { resolvedSelection } = usePanel();
  return (
    <button
      type="button"
      class="term-button"
      aria-pressed={term === resolvedSelection?.term}
      onClick={() => dispatchAction('setSelection', { term, document })}
      {...createHoverHandlers({ term, document })}
    >
      <Term term={term} /> <span class="muted">{value}</span>
    </button>
  );
}
