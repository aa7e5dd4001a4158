import { type ComponentChildren, Fragment } from 'preact';
import { escapeInvisibleCharacters } from '../../../src/core/util/format.ts';
import { computeScoreSteps } from '../../../src/core/vectorization/score-steps.ts';
import type { Score } from '../../../src/core/vectorization/weighting.ts';
import type { Inspection } from '../../../src/queries/inspection.ts';
import {
  formatCountSentence,
  formatFrequencySentence,
  formatIndexSentence,
  formatOneHotPreview,
} from '../../../src/queries/inspection-format.ts';
import { Equation } from '../../components/equation.tsx';
import { TermChip } from '../../components/term.tsx';

export function InspectionTitle({ inspection }: { inspection: Inspection }) {
  const { term, token } = inspection;
  return (
    <p class="inspection-title">
      {token?.surfaceForm && token.surfaceForm !== term && (
        <>
          <bdi class="term">{escapeInvisibleCharacters(token.surfaceForm)}</bdi> →{' '}
        </>
      )}
      <TermChip term={term} /> <strong>{formatIndexSentence(inspection)}</strong>
    </p>
  );
}

/** `children` are rendered after the count. */
export function InspectionDetails({ inspection, children }: { inspection: Inspection; children?: ComponentChildren }) {
  const { id, inCorpus, token } = inspection;
  return (
    <dl class="definition-list">
      {token?.note && (
        <>
          <dt>Token</dt>
          <dd>{token.note}</dd>
        </>
      )}
      <dt>Count</dt>
      <dd>
        {formatCountSentence(inspection)}
        {children}
      </dd>
      {id >= 0 && (
        <>
          <dt>One-hot</dt>
          <dd class="term">{formatOneHotPreview(inspection)}</dd>
        </>
      )}
      <dt>{'note' in inCorpus ? 'Score' : 'Document'}</dt>
      <dd>
        {'note' in inCorpus ? (
          inCorpus.note
        ) : (
          <>
            <bdi>{inCorpus.documentName}</bdi> · {formatFrequencySentence(inCorpus)}
          </>
        )}
      </dd>
    </dl>
  );
}

export function ScoreEquations({ score }: { score: Score }) {
  return (
    <dl class="definition-list score-equations">
      {computeScoreSteps(score).map((step) => (
        <Fragment key={step.name}>
          <dt>{step.name}</dt>
          <dd>
            <Equation step={step} base={score.logBase} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
