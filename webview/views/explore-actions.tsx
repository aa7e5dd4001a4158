import type { DocumentFilter } from '../../src/core/corpus/document-filter.ts';
import type { TableRequest } from '../../src/queries/tables.ts';
import { usePanel } from '../app/hooks.ts';
import { dispatchAction } from '../app/host-client.ts';
import { Link } from '../components/buttons.tsx';

export const useExploreState = () => usePanel().state.explore ?? {};

export const showTermConcordance = (term: string, filter?: DocumentFilter) =>
  dispatchAction('showConcordance', { text: term, isTerm: true, filter });

export const SaveTableLink = ({ request }: { request: TableRequest }) => (
  <Link isEndAligned label="Save the table as CSV" onClick={() => dispatchAction('saveTable', request)}>
    CSV
  </Link>
);
