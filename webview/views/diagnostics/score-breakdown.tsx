import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount, formatPlural, formatScore } from '../../../src/core/util/format.ts';
import type { CorpusTermScore } from '../../../src/queries/inspection.ts';
import { formatFrequencyPredicate } from '../../../src/queries/inspection-format.ts';
import type { Selection } from '../../../src/queries/selection.ts';
import { useQuery } from '../../app/hooks.ts';
import { dispatchAction, runQuery } from '../../app/host-client.ts';
import { Link } from '../../components/buttons.tsx';
import { Term } from '../../components/term.tsx';

const INITIAL_EXAMPLE_COUNT = 4;
const MAX_EXAMPLE_COUNT = 1024;

/** Lists each operand of the score, with the occurrences, documents or terms that it was computed from. */
export function ScoreBreakdown({ selection, inCorpus }: { selection: Selection; inCorpus: CorpusTermScore }) {
  const [exampleLimit, setExampleLimit] = useState(INITIAL_EXAMPLE_COUNT);
  const { result } = useQuery('getScoreBreakdown', [selection, exampleLimit]);
  if (!result) return null;
  const { term, document, occurrences, documents, terms } = result;
  const { values, norm, idf, isFrozen } = inCorpus.tfidf;
  const getDocumentNoun = (count: number) => (count === 1 ? 'document' : 'documents');
  const renderMoreLink = (shownCount: number, totalCount: number) => {
    const remainderText = `${formatCount(totalCount - shownCount)} more`;
    if (shownCount < exampleLimit || totalCount <= shownCount) return null;
    return (
      <li>
        {exampleLimit < MAX_EXAMPLE_COUNT ? (
          <Link onClick={() => setExampleLimit(exampleLimit * 4)}>{remainderText}</Link>
        ) : (
          remainderText
        )}
      </li>
    );
  };
  return (
    <dl class="definition-list score-breakdown">
      <Operand
        name="count"
        value={values.count}
        description={`${inCorpus.isUnknownToken ? 'unknown tokens ' : ''}in this document`}
      >
        {occurrences.map(({ range, line, left, match, right }) => (
          <li key={range.start} class="occurrence">
            <Link
              onClick={() =>
                dispatchAction('setSelection', {
                  term: inCorpus.isUnknownToken ? undefined : term,
                  token: range,
                  document,
                })
              }
            >
              line {formatCount(line)}
            </Link>
            <bdi>
              {left}
              <mark>{match}</mark>
              {right}
            </bdi>
          </li>
        ))}
        {renderMoreLink(occurrences.length, values.count)}
      </Operand>
      <Operand name="length" value={values.length} description="tokens in this document" />
      <Operand
        name="df"
        value={values.df}
        description={`${getDocumentNoun(values.df)} ${formatFrequencyPredicate(inCorpus)}`}
      >
        {documents.map(({ range, name, count }, index) => (
          <li key={index}>
            <Link onClick={() => selectFirstOccurrence(term, range)}>
              <bdi>{name}</bdi>
            </Link>{' '}
            <span class="muted">{formatPlural(count, 'time')}</span>
          </li>
        ))}
        {renderMoreLink(documents.length, values.df)}
      </Operand>
      <Operand
        name="N"
        value={values.N}
        description={`${getDocumentNoun(values.N)} ${isFrozen ? 'at that time' : 'in all'}`}
      />
      {idf.value === 0 && values.df === values.N && (
        <Operand name="IDF" value={0} description="because every document has it, so it tells none apart" />
      )}
      {norm.kind !== 'none' && norm.termCount > 0 && (
        <Operand name="norm" value={norm.value} description="from each term’s TF × IDF">
          {terms.map((contribution) => (
            <li key={contribution.term}>
              {formatScore(contribution.product)}
              {norm.kind === 'l2' && '²'}{' '}
              <Link onClick={() => dispatchAction('setSelection', { term: contribution.term, document })}>
                <Term term={contribution.term} />
              </Link>
            </li>
          ))}
          {renderMoreLink(terms.length, norm.termCount)}
        </Operand>
      )}
    </dl>
  );
}

/** Selects the term's first token in another document. */
async function selectFirstOccurrence(term: string, document: Selection['document']): Promise<void> {
  dispatchAction('setSelection', {
    term,
    document,
    token: await runQuery('findAdjacentOccurrence', { term, document }, 1),
  });
}

interface OperandProps {
  name: string;
  value: number;
  description: string;
  children?: ComponentChildren;
}

function Operand({ name, value, description, children }: OperandProps) {
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <strong>{formatScore(value)}</strong> {description}
        {children && <ul class={name === 'count' ? undefined : 'example-list'}>{children}</ul>}
      </dd>
    </>
  );
}
