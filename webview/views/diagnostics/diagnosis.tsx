import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  formatDiagnosisHeading,
  type MessageParts,
  type TermDiagnosis,
} from '../../../src/core/diagnostics/diagnosis.ts';
import type { RecipeFix } from '../../../src/core/diagnostics/empty-vocabulary.ts';
import { useQuery } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link } from '../../components/buttons.tsx';

export const MessageText = ({ message }: { message: MessageParts }) => (
  <>
    {message.map((part, index) =>
      typeof part === 'string' ? (
        part
      ) : (
        <bdi key={index} class="term quoted">
          {part.quoted}
        </bdi>
      ),
    )}
  </>
);

export const FixLink = ({ fix }: { fix: RecipeFix }) => (
  <Link onClick={() => dispatchAction('changeRecipe', fix.change)}>{fix.label}</Link>
);

const CLASS_BY_STATUS: Partial<Record<TermDiagnosis['status'], string>> = { kept: 'success', dropped: 'warning' };

interface DiagnosisNoteProps {
  diagnosis: TermDiagnosis;
  /** Omits the fix link, for a hover card, which cannot be clicked. */
  isReadOnly?: boolean;
  /** Additional actions. */
  children?: ComponentChildren;
}

export function DiagnosisNote({ diagnosis, isReadOnly, children }: DiagnosisNoteProps) {
  const fix = isReadOnly ? undefined : diagnosis.fix;
  return (
    <div class={`note feedback ${CLASS_BY_STATUS[diagnosis.status] ?? ''}`} role="status">
      <p>
        <strong>{formatDiagnosisHeading(diagnosis)}.</strong> <MessageText message={diagnosis.message} />
      </p>
      {(fix || children) && (
        <div class="toolbar">
          {fix && <FixLink fix={fix} />}
          {children}
        </div>
      )}
    </div>
  );
}

/** Diagnosing an absent word searches the whole corpus, so the query is debounced. */
const DEBOUNCE_MS = 200;

/** Shows the diagnosis of the word or phrase in the filter field. */
export function QueryDiagnosis({ query, hasMatches }: { query: string; hasMatches: boolean }) {
  const [debouncedQuery, setDebouncedQuery] = useState(query);
  useEffect(() => {
    const timer = setTimeout(() => setDebouncedQuery(query), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  const { result: diagnosis, error } = useQuery('diagnoseQuery', debouncedQuery.trim() !== '' && [debouncedQuery]);
  if (error) return <p class="caption">{error}</p>;
  // While the filter matches terms, the input is more likely a prefix than a missing word.
  if (
    !diagnosis ||
    (hasMatches && (diagnosis.status === 'absent' || diagnosis.term === debouncedQuery) && !diagnosis.stage)
  )
    return null;
  const { firstMatch, term, status } = diagnosis;
  return (
    <DiagnosisNote diagnosis={diagnosis}>
      {firstMatch && (
        <Link onClick={() => dispatchAction('goToRange', firstMatch.range)}>
          First at <bdi>{firstMatch.name}</bdi>
        </Link>
      )}
      {!firstMatch && status !== 'absent' && (
        <Link onClick={() => dispatchAction('setSelection', { term })}>Inspect it</Link>
      )}
    </DiagnosisNote>
  );
}
