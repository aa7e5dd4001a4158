import { useRef, useState } from 'preact/hooks';
import { CONVENTION_LABELS, type ConventionName } from '../../../src/core/diagnostics/conventions.ts';
import { formatScore } from '../../../src/core/util/format.ts';
import type { Score } from '../../../src/core/vectorization/weighting.ts';
import type { ConventionStep } from '../../../src/queries/diagnostics/conventions.ts';
import { describeConventionStep, NO_CONVENTION_MESSAGE } from '../../../src/queries/inspection-format.ts';
import type { Selection } from '../../../src/queries/selection.ts';
import { useQuery, useViewState } from '../../app/hooks.ts';
import { Dropdown, TextField } from '../../components/controls.tsx';
import { Equation } from '../../components/equation.tsx';

const START_LABELS = { ...CONVENTION_LABELS, mine: 'My value' };
type ComparisonStart = keyof typeof START_LABELS;

const formatOptionalScore = (score?: Score) => (score ? formatScore(score.value) : 'none');

/** Shows the selected cell's score under each convention, and the steps from one convention to another. */
export function ConventionComparison({ selection }: { selection: Selection }) {
  const [[from, to], setEndpoints] = useViewState<[ComparisonStart, ConventionName]>('convention-endpoints', [
    'textbook',
    'scikit-learn',
  ]);
  const [userValue, setUserValue] = useState('');
  const isValueMissing = from === 'mine' && userValue.trim() === '';
  const start = from !== 'mine' ? from : isValueMissing ? to : { value: userValue };
  const { result, error, isStale } = useQuery('compareConventions', [selection, start, to]);
  // Keep the last result on an error, so that an invalid value does not unmount its own input field.
  const lastResult = useRef(result);
  if (result || !error) lastResult.current = result;
  if (!lastResult.current) {
    const reason = error ?? 'The unknown slot stands for many words, so it has no counterpart to compare.';
    return <p class="muted">{isStale ? 'Counting the documents as each library would…' : reason}</p>;
  }
  const { values, formulasOnly } = lastResult.current;
  const steps = isValueMissing ? [] : (result?.steps ?? []);
  const note = isValueMissing
    ? 'Type the value that you got, and press Enter. Lexiscope looks for the formulas that give it.'
    : (error ??
      [NO_CONVENTION_MESSAGE, 'No assumption that differs between these two touches this cell.'][steps.length]);
  return (
    <div class="conventions" aria-busy={isStale}>
      <table>
        <caption>
          {formulasOnly
            ? 'TF-IDF by each one’s formulas, on this recipe’s tokens'
            : 'TF-IDF by each one’s defaults, its own tokenizer included'}
        </caption>
        <thead>
          <tr>
            {values.map(({ convention }) => (
              <th key={convention} scope="col">
                {CONVENTION_LABELS[convention]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            {values.map(({ convention, score }) => (
              <td key={convention}>{formatOptionalScore(score)}</td>
            ))}
          </tr>
        </tbody>
      </table>
      <div class="toolbar">
        From
        <Dropdown
          label="Walk from"
          value={from}
          options={START_LABELS}
          onChange={(convention) => setEndpoints([convention, to])}
        />
        {from === 'mine' && (
          <TextField label="Your value" placeholder="0.2007" size={5} value={userValue} onChange={setUserValue} />
        )}
        to
        <Dropdown
          label="Walk to"
          value={to}
          options={CONVENTION_LABELS}
          onChange={(convention) => setEndpoints([from, convention])}
        />
      </div>
      <ol class="recipe-diff">
        {steps.map((step, stepIndex) => (
          <li key={stepIndex}>
            <strong class="recipe-diff-value">{formatOptionalScore(step.score)}</strong>
            <span class="recipe-diff-label">{step.label}</span>
            <span class="recipe-diff-detail">
              <StepDetail step={step} previousScore={steps[stepIndex - 1]?.score} />
            </span>
          </li>
        ))}
      </ol>
      {note && <p class="muted">{note}</p>}
    </div>
  );
}

function StepDetail({ step, previousScore }: { step: ConventionStep; previousScore?: Score }) {
  const detail = describeConventionStep(step, previousScore);
  if (typeof detail === 'string' || !step.score) return <>{detail}</>;
  return (
    <>
      {detail.name} = <Equation step={detail} base={step.score.logBase} />
    </>
  );
}
