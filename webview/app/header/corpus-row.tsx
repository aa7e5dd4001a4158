import { formatCount, formatPlural, truncateText } from '../../../src/core/util/format.ts';
import type { CorpusOptions } from '../../../src/protocol/worker.ts';
import { Link } from '../../components/buttons.tsx';
import { Dropdown } from '../../components/controls.tsx';
import { usePanel, useViewState } from '../hooks.ts';
import { dispatchAction } from '../host-client.ts';
import { CorpusDetails } from './corpus-details.tsx';

const UNIT_LABELS = {
  file: 'by file',
  paragraph: 'by paragraph',
  sentence: 'by sentence',
  line: 'by line',
  row: 'by row',
};

export function CorpusRow({ documentCount }: { documentCount?: number }) {
  const {
    state: { corpus },
    status: { progress, unit, skippedCount, table },
  } = usePanel();
  const [isOpen, setOpen] = useViewState('corpus-open', false);
  const updateCorpusOptions = (patch: Partial<CorpusOptions>) =>
    dispatchAction('setCorpusOptions', { ...corpus, ...patch });
  const hasExplicitPaths = corpus.from === 'workspace' && Boolean(corpus.paths?.length);
  const sourceOptions = {
    open: 'Open documents',
    file: 'This file',
    workspace: 'Workspace',
    ...(hasExplicitPaths && { chosen: formatPathsLabel(corpus.paths ?? []) }),
  };
  const columnOptions = (table?.columns ?? []).filter(Boolean).map((name): [string, string] => [name, name]);
  const isIndexing = progress !== undefined;
  return (
    <>
      <div class="setting">
        <span class="setting-name">Corpus</span>
        <div class="toolbar">
          <Dropdown
            label="Corpus"
            value={hasExplicitPaths ? 'chosen' : corpus.from}
            options={sourceOptions}
            onChange={(from) => from !== 'chosen' && updateCorpusOptions({ from, paths: undefined })}
          />
          <Dropdown
            label="What a document is"
            value={corpus.unit}
            options={UNIT_LABELS}
            onChange={(selectedUnit) => updateCorpusOptions({ unit: selectedUnit })}
          />
          {isIndexing ? (
            <span class="inline-group indexing">
              <progress value={progress} aria-label="Indexing" />
              Indexing {Math.floor(progress * 100)}%<Link onClick={() => dispatchAction('cancelIndexing')}>Cancel</Link>
            </span>
          ) : (
            <Link
              isExpanded={isOpen}
              title="What is in the corpus, and what was left out"
              onClick={() => setOpen(!isOpen)}
            >
              {documentCount === undefined ? 'Files' : formatPlural(documentCount, 'document')}
              {skippedCount > 0 && <span class="skipped-count">, {formatCount(skippedCount)} left out</span>}
            </Link>
          )}
        </div>
      </div>
      {unit !== corpus.unit && !isIndexing && (
        <p class="setting-note">There is only one file, so its {unit}s are the documents.</p>
      )}
      {table && (
        <div class="setting">
          <span class="setting-name" />
          <div class="toolbar">
            <span class="inline-group">
              text in{' '}
              <Dropdown
                label="Text column"
                value={table.textColumn ?? ''}
                options={table.textColumn ? columnOptions : [['', 'choose a column'], ...columnOptions]}
                onChange={(textColumn) => updateCorpusOptions({ textColumn })}
              />
            </span>
            <span class="inline-group">
              label in{' '}
              <Dropdown
                label="Label column"
                value={table.labelColumn ?? ''}
                options={[['', 'none'], ...columnOptions]}
                onChange={(labelColumn) => updateCorpusOptions({ labelColumn })}
              />
            </span>
          </div>
        </div>
      )}
      {isOpen && <CorpusDetails />}
    </>
  );
}

const formatPathsLabel = (paths: string[]) =>
  paths.length > 1
    ? `${paths.length} chosen items`
    : truncateText(decodeURIComponent(paths[0].slice(paths[0].lastIndexOf('/') + 1)), 20);
