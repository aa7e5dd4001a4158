import type { ComponentChildren } from 'preact';
import type { EmptyVocabularyDiagnosis } from '../../src/core/diagnostics/empty-vocabulary.ts';
import type { QueryResult } from '../../src/worker/tasks.ts';
import { type QueryState, usePanel, useQuery } from '../app/hooks.ts';
import { dispatchAction } from '../app/host-client.ts';
import { Button, Checkbox } from './controls.tsx';

/** Explains why a view is empty. `children` are the actions that would populate it. */
export function EmptyState({ message, children }: { message: string; children?: ComponentChildren }) {
  return (
    <div class="empty-state" role="status">
      <p>{message}</p>
      {children && <div class="toolbar">{children}</div>}
    </div>
  );
}

/** A placeholder while a query is pending. It fades in after a delay, so that a fast result causes no flicker. */
export function LoadingState({ queryState, message }: { queryState: QueryState<unknown>; message: string }) {
  return queryState.error && !queryState.isStale ? (
    <EmptyState message={queryState.error} />
  ) : (
    <div class="loading-state">
      <EmptyState message={message} />
    </div>
  );
}

export type TextSummary = NonNullable<QueryResult<'getTextSummary'>>;
export type CorpusSummary = QueryResult<'getCorpusSummary'>;

export function VocabularyScopeCheckbox() {
  const { vocabularyScope } = usePanel().state;
  return (
    <Checkbox
      checked={vocabularyScope === 'corpus'}
      title="Number the terms over all the corpus’s documents, not over this text alone"
      onChange={(checked) => dispatchAction('updateState', { vocabularyScope: checked ? 'corpus' : 'text' })}
    >
      Corpus’s vocabulary
    </Checkbox>
  );
}

/** Renders `children` if the inspected text has terms, and otherwise an empty state with the cause. */
export function TextGuard({ children }: { children(summary: TextSummary): ComponentChildren }) {
  const {
    state: { noTextReason, vocabularyScope },
    status,
  } = usePanel();
  const { result, error } = useQuery('getTextSummary', []);
  if (noTextReason) {
    return (
      <EmptyState message={noTextReason.message}>
        {noTextReason.cause === 'empty-selection' && (
          <Button appearance="primary" onClick={() => dispatchAction('setScope', 'file')}>
            Encode the whole file
          </Button>
        )}
      </EmptyState>
    );
  }
  if (error) return <EmptyState message={error} />;
  if (!result) return status.progress !== undefined ? <EmptyState message="Indexing…" /> : null;
  if (!result.emptyDiagnosis) return children(result);
  const corpusMayHelp = vocabularyScope === 'text' && result.tokenCount > 0;
  return (
    <NoTermsState diagnosis={result.emptyDiagnosis}>
      {corpusMayHelp && (
        <Button onClick={() => dispatchAction('updateState', { vocabularyScope: 'corpus' })}>
          Use the corpus’s vocabulary
        </Button>
      )}
    </NoTermsState>
  );
}

/** Renders `children` if the corpus has terms, and otherwise an empty state with the cause. */
export function CorpusGuard({ children }: { children(summary: CorpusSummary): ComponentChildren }) {
  const { status } = usePanel();
  const { result, error } = useQuery('getCorpusSummary', []);
  if (error) return <EmptyState message={error} />;
  if (status.progress !== undefined && !result?.documentCount) return <EmptyState message="Indexing…" />;
  if (!result) return null;
  if (result.documentCount === 0) return <NoDocumentsState />;
  return result.emptyDiagnosis ? <NoTermsState diagnosis={result.emptyDiagnosis} /> : children(result);
}

function NoTermsState({
  diagnosis: { message, fix },
  children,
}: {
  diagnosis: EmptyVocabularyDiagnosis;
  children?: ComponentChildren;
}) {
  return (
    <EmptyState message={message}>
      {fix && (
        <Button appearance="primary" onClick={() => dispatchAction('changeRecipe', fix.change)}>
          {fix.label}
        </Button>
      )}
      {children}
    </EmptyState>
  );
}

function NoDocumentsState() {
  const { state, status } = usePanel();
  if (status.table && !status.table.textColumn)
    return <EmptyState message="It is not clear which column holds the text. Choose it above." />;
  if (status.skippedCount > 0 || state.corpus.from === 'workspace') {
    return <EmptyState message="There are no documents. Click the count above to see what was left out, and why." />;
  }
  return (
    <EmptyState message="There are no documents. Open some text files, and they are compared here.">
      <Button
        appearance="primary"
        onClick={() => dispatchAction('setCorpusOptions', { from: 'workspace', unit: 'file' })}
      >
        Use the workspace’s files
      </Button>
    </EmptyState>
  );
}

/** Explains why there is no inspected text, and offers the remedy. */
export const NoTextState = () => (
  <TextGuard>{() => <EmptyState message="Open a text file, and it is shown here." />}</TextGuard>
);
