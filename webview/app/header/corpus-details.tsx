import { useEffect, useState } from 'preact/hooks';
import { formatCount, formatPlural } from '../../../src/core/util/format.ts';
import type { ActionResult } from '../../../src/extension/actions.ts';
import { Link, SegmentedControl } from '../../components/buttons.tsx';
import { Dropdown, TextField } from '../../components/controls.tsx';
import { DocumentName } from '../../components/document.tsx';
import { PagedTable, usePagedQuery } from '../../components/paged-table.tsx';
import { usePanel } from '../hooks.ts';
import { dispatchAction } from '../host-client.ts';

const FILE_ENCODING_OPTIONS: [string, string][] = [
  ['windows-1252', 'Western (Windows 1252, Latin-1)'],
  ['windows-1250', 'Central European (Windows 1250)'],
  ['windows-1251', 'Cyrillic (Windows 1251)'],
  ['koi8-r', 'Cyrillic (KOI8-R)'],
  ['windows-1253', 'Greek (Windows 1253)'],
  ['windows-1254', 'Turkish (Windows 1254)'],
  ['windows-1255', 'Hebrew (Windows 1255)'],
  ['windows-1256', 'Arabic (Windows 1256)'],
  ['macintosh', 'Western (Mac Roman)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-jp', 'Japanese (EUC-JP)'],
  ['gb18030', 'Chinese (GB 18030)'],
  ['big5', 'Chinese (Big5)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['utf-16le', 'UTF-16 LE'],
  ['utf-8', 'UTF-8'],
];

/** Lists the included files and the skipped inputs with their reasons, and edits the include and exclude globs. */
export function CorpusDetails() {
  const {
    state: { corpus },
    status,
  } = usePanel();
  const [activeList, setActiveList] = useState<'in' | 'out'>(status.skippedCount > 0 ? 'out' : 'in');
  const fileQuery = usePagedQuery('getCorpusFilePage', []);
  const includedFiles = fileQuery.result;
  const [skippedInputs, setSkippedInputs] = useState<ActionResult<'listSkippedInputs'>>();
  useEffect(() => {
    if (!status.errorMessage) dispatchAction('listSkippedInputs').then(setSkippedInputs);
  }, [status.revision]);

  const renderGlobField = (field: 'include' | 'exclude', placeholder: string) => (
    <TextField
      label={`Files to ${field}`}
      placeholder={placeholder}
      value={corpus[field]?.join(', ') ?? ''}
      onChange={(text) => dispatchAction('setCorpusOptions', { ...corpus, [field]: parseGlobList(text) })}
    />
  );
  return (
    <div class="details">
      {corpus.from === 'workspace' && (
        <div class="toolbar stretched">
          {renderGlobField('include', 'Include, such as *.txt')}
          {renderGlobField('exclude', 'Exclude, such as drafts')}
        </div>
      )}
      <div class="toolbar">
        <SegmentedControl
          label="Files"
          value={activeList}
          options={{
            in: `In (${formatCount(includedFiles?.totalCount ?? 0)})`,
            out: `Left out (${formatCount(skippedInputs?.totalCount ?? 0)})`,
          }}
          onChange={(selectedList: typeof activeList) => setActiveList(selectedList)}
        />
        {corpus.from === 'workspace' && (
          <Link
            isEndAligned
            title="Save the corpus and the recipe, for your team and the CLI"
            onClick={() => dispatchAction('saveConfig')}
          >
            Save lexiscope.json
          </Link>
        )}
      </div>
      {activeList === 'out' && skippedInputs && <SkippedInputList {...skippedInputs} />}
      {activeList === 'in' && includedFiles && (
        <PagedTable
          isCompact
          query={fileQuery}
          label="Files in the corpus"
          columns={[{ title: 'File' }, { title: 'Documents', width: 92 }, { title: 'Tokens', width: 84 }]}
          renderRow={({ id, name, documentCount, tokenCount }) => ({
            cells: [<DocumentName key="name" name={name} />, formatCount(documentCount), formatCount(tokenCount)],
            onActivate: () => dispatchAction('openFile', id),
          })}
        />
      )}
    </div>
  );
}

/** Splits `text` at commas, except inside braces. */
const parseGlobList = (text: string) =>
  text
    .match(/(?:\{[^}]*\}|[^,])+/g)
    ?.map((glob) => glob.trim())
    .filter(Boolean);

function SkippedInputList({ totalCount, inputs, decodeErrorCount }: ActionResult<'listSkippedInputs'>) {
  const [encoding, setEncoding] = useState(FILE_ENCODING_OPTIONS[0][0]);
  if (totalCount === 0) return <p class="muted">Nothing was left out.</p>;
  return (
    <>
      {decodeErrorCount > 0 && (
        <div class="toolbar">
          <Dropdown label="Encoding" value={encoding} options={FILE_ENCODING_OPTIONS} onChange={setEncoding} />
          <Link onClick={() => dispatchAction('setFileEncoding', encoding)}>
            Use it for {formatPlural(decodeErrorCount, 'file')}
          </Link>
        </div>
      )}
      <ul class="skipped-input-list">
        {inputs.map(({ id, name, reason, line, encodingKey }) => (
          <li key={name}>
            {name.endsWith('/') ? (
              <DocumentName name={name} />
            ) : (
              <Link label={`Open ${name}`} onClick={() => dispatchAction('openFile', id, line)}>
                <DocumentName name={name} />
              </Link>
            )}
            <span class="muted">{reason}</span>
            {encodingKey && (
              <Link onClick={() => dispatchAction('setFileEncoding', encoding, encodingKey)}>Read as {encoding}</Link>
            )}
          </li>
        ))}
        {totalCount > inputs.length && <li class="muted">and {formatCount(totalCount - inputs.length)} more</li>}
      </ul>
    </>
  );
}
