import { useLayoutEffect, useRef } from 'preact/hooks';
import { findDifferingFields } from '../../../src/core/recipe/presets.ts';
import type { LessonState } from '../../../src/protocol/panel.ts';
import { usePanel } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link } from '../../components/buttons.tsx';
import { Button, CloseButton } from '../../components/controls.tsx';
import { Exercise } from './exercise.tsx';
import { MarkdownContent } from './markdown-content.tsx';

export function LessonPane({ lesson }: { lesson: LessonState }) {
  const { title, stepIndex, outline, step, gradingResult, visitId } = lesson;
  const isLastStep = stepIndex === outline.length - 1;
  const headingRef = useRef<HTMLHeadingElement>(null);
  // Focus the heading, so that a screen reader announces the new step and Tab moves to its answer field.
  useLayoutEffect(() => {
    if (document.hasFocus()) headingRef.current?.focus();
  }, [visitId]);
  return (
    <section class="lesson" aria-label="Lesson">
      <div class="lesson-header">
        <h1>{title}</h1>
        <CloseButton label="Close the lesson" onClick={() => dispatchAction('closeLesson')} />
      </div>
      <div class="lesson-step" key={visitId}>
        <h2 ref={headingRef} tabIndex={-1}>
          {step.title}
        </h2>
        <MarkdownContent nodes={step.content} />
        {step.exercise && (
          <Exercise
            exercise={step.exercise}
            gradingResult={gradingResult}
            onRetry={() => dispatchAction('goToStep', stepIndex)}
          />
        )}
      </div>
      <StepModifiedNotice lesson={lesson} />
      <nav class="lesson-footer" aria-label="Steps">
        <LessonOutline lesson={lesson} />
        <Button disabled={stepIndex === 0} onClick={() => dispatchAction('goToStep', stepIndex - 1)}>
          Back
        </Button>
        <Button
          appearance={step.exercise && !gradingResult ? 'secondary' : 'primary'}
          onClick={() => (isLastStep ? dispatchAction('finishLesson') : dispatchAction('goToStep', stepIndex + 1))}
        >
          {isLastStep ? 'Finish' : 'Next'}
        </Button>
      </nav>
    </section>
  );
}

function LessonOutline({ lesson: { outline, stepIndex } }: { lesson: LessonState }) {
  return (
    <ol class="outline">
      {outline.map(({ title, isExercise, isSolved }, index) => {
        const label = `Step ${index + 1} of ${outline.length}: ${title}${isSolved ? ' (solved)' : isExercise ? ' (exercise)' : ''}`;
        return (
          <li key={index}>
            <button
              type="button"
              title={label}
              aria-label={label}
              aria-current={index === stepIndex && 'step'}
              onClick={() => dispatchAction('goToStep', index)}
            >
              {isSolved ? '✓' : index + 1}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

/** Shows a notice when the text, recipe or corpus differs from the one that the step was written for. */
function StepModifiedNotice({ lesson: { step, isEdited, stepIndex } }: { lesson: LessonState }) {
  const { recipe, inspectionTarget, corpus, vocabularyScope } = usePanel().state;
  const modifiedInputs = [
    (isEdited || inspectionTarget?.spans) && 'text',
    findDifferingFields(recipe, step.recipe).length > 0 && 'recipe',
    (corpus.from !== 'file' || corpus.unit !== step.unit || vocabularyScope !== step.indices) && 'corpus',
  ].filter(Boolean);
  if (inspectionTarget && modifiedInputs.length === 0) return null;
  return (
    <p class="lesson-changes">
      {inspectionTarget
        ? `The numbers follow your changes to the ${modifiedInputs.join(' and ')}. `
        : 'The lesson’s text is closed. '}
      <Link onClick={() => dispatchAction('goToStep', stepIndex, { reset: inspectionTarget !== undefined })}>
        {inspectionTarget ? 'Reset' : 'Open it'}
      </Link>
    </p>
  );
}
