import { Fragment } from 'preact';
import { formatCount, formatPlural } from '../../../src/core/util/format.ts';
import { SUBWORD_LIMITS } from '../../../src/core/util/limits.ts';
import type { BytePairTrainingOptions } from '../../../src/queries/subword/training.ts';
import type { QueryResult } from '../../../src/worker/tasks.ts';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { actionErrorStore, dispatchAction, reportInvalidInput } from '../../app/host-client.ts';
import { Button, Dropdown, TextField } from '../../components/controls.tsx';
import { EmptyState, NoTextState } from '../../components/empty-state.tsx';
import { TermChip } from '../../components/term.tsx';

type TrainingStepResult = QueryResult<'getBytePairStep'>;

export function TrainView() {
  const { noTextReason, areAnswersHidden } = usePanel().state;
  const [trainingOptions, setTrainingOptions] = useViewState<BytePairTrainingOptions>('training', {
    scope: 'text',
    maxMergeCount: 200,
  });
  const [requestedStep, setStep] = useViewState('training-step', 0);
  const { result, error } = useQuery('getBytePairStep', [trainingOptions, areAnswersHidden ? 0 : requestedStep]);
  const setMaxMergeCount = (text: string) => {
    const maxMergeCount = Number(text.replaceAll(',', ''));
    const isValid =
      Number.isInteger(maxMergeCount) && maxMergeCount >= 1 && maxMergeCount <= SUBWORD_LIMITS.maxMergeCount;
    if (!isValid)
      return reportInvalidInput(
        'Merges',
        text,
        `a whole number from 1 to ${formatCount(SUBWORD_LIMITS.maxMergeCount)}`,
      );
    actionErrorStore.set(undefined);
    setTrainingOptions({ ...trainingOptions, maxMergeCount });
  };
  const renderBody = () => {
    if (noTextReason && trainingOptions.scope === 'text') return <NoTextState />;
    if (error || !result) return <EmptyState message={error ?? 'Learning…'} />;
    if (result.mergeCount === 0)
      return (
        <EmptyState message="There is nothing to merge: no pair of bytes occurs twice. Use a longer text, or the corpus." />
      );
    if (areAnswersHidden) return <TrainingPreview {...result} />;
    return (
      <>
        <MergeSlider
          step={Math.min(requestedStep, result.mergeCount)}
          lastStep={result.mergeCount}
          onChange={setStep}
        />
        <MergeStatus {...result} />
        <PairTable {...result} />
        <TrainingPreview {...result} />
      </>
    );
  };
  return (
    <>
      <div class="toolbar training">
        Learn
        <TextField
          label="Most merges"
          size={4}
          value={String(trainingOptions.maxMergeCount)}
          onChange={setMaxMergeCount}
        />
        merges from
        <Dropdown
          label="Learn from"
          value={trainingOptions.scope}
          options={{ text: 'this text', corpus: 'the corpus' }}
          onChange={(scope) => setTrainingOptions({ ...trainingOptions, scope })}
        />
        <span class="align-end">
          <Button
            label="Save all the merges as a tokenizer.json"
            disabled={!result?.mergeCount}
            onClick={() => dispatchAction('saveTrainedTokenizer', trainingOptions)}
          >
            Save…
          </Button>
        </span>
      </div>
      {renderBody()}
    </>
  );
}

function MergeSlider({ step, lastStep, onChange }: { step: number; lastStep: number; onChange(step: number): void }) {
  return (
    <div class="toolbar slider">
      <Button appearance="icon" label="Undo a merge" disabled={step === 0} onClick={() => onChange(step - 1)}>
        ‹
      </Button>
      <input
        type="range"
        aria-label="Merges made"
        min={0}
        max={lastStep}
        value={step}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <Button
        appearance="icon"
        label="Make the next merge"
        disabled={step === lastStep}
        onClick={() => onChange(step + 1)}
      >
        ›
      </Button>
    </div>
  );
}

function MergeStatus({ step, mergeCount, lastMerge, vocabularySize, byteCount, tokenCount }: TrainingStepResult) {
  return (
    <div class="merge-status" role="status">
      <p>
        {lastMerge ? (
          <>
            <strong>
              Merge {formatCount(step)} of {formatCount(mergeCount)}:
            </strong>{' '}
            <TermChip term={lastMerge.left} /> + <TermChip term={lastMerge.right} /> →{' '}
            <TermChip term={lastMerge.term} />
          </>
        ) : (
          <>
            <strong>No merges yet:</strong> each byte is a token. Move the slider.
          </>
        )}
      </p>
      <p class="muted">
        {formatPlural(byteCount, 'byte')} in {formatPlural(tokenCount, 'token')} · vocabulary of 256 +{' '}
        {formatCount(step)} = {formatCount(vocabularySize)}
      </p>
    </div>
  );
}

function PairTable({ pairs, step, mergeCount }: TrainingStepResult) {
  if (pairs.length === 0) return null;
  const [{ count: maxCount }, secondPair] = pairs;
  const topPairNote =
    step < mergeCount
      ? secondPair?.count === maxCount
        ? 'next: wins the tie by its lower ids'
        : 'merged next'
      : maxCount < 2
        ? 'no pair occurs twice'
        : 'would be next';
  return (
    <table class="numeric-table pairs">
      <thead>
        <tr>
          <th scope="col">Most frequent pairs</th>
          <th scope="col">Count</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {pairs.map(({ left, right, count }, index) => (
          <tr key={index}>
            <th scope="row">
              <TermChip term={left} />
              <TermChip term={right} />
            </th>
            <td>{formatCount(count)}</td>
            <td>
              <div class="bar" style={{ width: `${(100 * count) / maxCount}%` }}>
                {index === 0 && topPairNote}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function TrainingPreview({ preview, isPreviewTruncated }: TrainingStepResult) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region must be focusable for keyboard scrolling
    <section class="token-list preview" tabIndex={0} aria-label="The text after these merges">
      {preview.map(({ term, isNew }, index) => (
        <Fragment key={index}>
          {isNew ? (
            <mark>
              <TermChip term={term} />
            </mark>
          ) : (
            <TermChip term={term} />
          )}
          {term.endsWith('\n') && <span class="line-break" />}
        </Fragment>
      ))}
      {isPreviewTruncated && <span class="muted">Only the start of the text is shown.</span>}
    </section>
  );
}
