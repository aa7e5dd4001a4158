import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ANSWER_FORMAT_HINTS } from '../../../src/core/lessons/answers.ts';
import type { LessonStep } from '../../../src/core/lessons/lesson.ts';
import { MEASURES, type Measure } from '../../../src/core/lessons/measures.ts';
import type { LessonState } from '../../../src/protocol/panel.ts';
import { useQuery } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link } from '../../components/buttons.tsx';
import { Button, TextField } from '../../components/controls.tsx';
import { MarkdownContent } from './markdown-content.tsx';

interface ExerciseProps {
  exercise: NonNullable<LessonStep['exercise']>;
  gradingResult: LessonState['gradingResult'];
  onRetry(): void;
}

export function Exercise({ exercise: { measure, explanation }, gradingResult, onRetry }: ExerciseProps) {
  if (!gradingResult) return <AnswerForm measure={measure} />;
  return (
    <>
      <ExerciseResult measure={measure} gradingResult={gradingResult} onRetry={onRetry} />
      <MarkdownContent nodes={explanation} />
    </>
  );
}

function AnswerForm({ measure }: { measure: Measure }) {
  const hint = ANSWER_FORMAT_HINTS[MEASURES[measure.name].format];
  const answerRef = useRef('');
  const [hasParseError, setHasParseError] = useState(false);
  const submitAnswer = async () =>
    setHasParseError((await dispatchAction('submitExerciseAnswer', answerRef.current)) === false);
  return (
    <div class="exercise-prompt">
      <div class="toolbar">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the key event bubbles from the text field inside */}
        <span onKeyDown={({ key }) => key === 'Enter' && submitAnswer()}>
          <TextField
            label={`Your answer: ${hint}`}
            placeholder={hint}
            size={24}
            value=""
            onInput={(value) => {
              answerRef.current = value;
            }}
          />
        </span>
        <Button appearance="primary" onClick={submitAnswer}>
          Check
        </Button>
        <Link onClick={() => dispatchAction('submitExerciseAnswer')}>Show me</Link>
      </div>
      <p role="alert">{hasParseError && `That could not be read. Type ${hint}.`}</p>
    </div>
  );
}

function ExerciseResult({ measure, gradingResult, onRetry }: Omit<ExerciseProps, 'exercise'> & { measure: Measure }) {
  const { outcome, answer, feedback, value = '', solutionSteps = [] } = gradingResult ?? {};
  const isCorrect = outcome === 'right';
  const currentValueQuery = useQuery('formatMeasure', [measure]);
  const sectionRef = useRef<HTMLElement>(null);
  // The focused answer field was unmounted. Focus the result, so that a screen reader announces it.
  useLayoutEffect(() => {
    if (document.hasFocus()) sectionRef.current?.focus();
    sectionRef.current?.scrollIntoView({ block: 'start' });
  }, []);
  return (
    <section
      class={`note feedback ${isCorrect ? 'success' : answer === undefined ? '' : 'error'}`}
      ref={sectionRef}
      tabIndex={-1}
      aria-label="Result"
    >
      <p>
        <strong>{isCorrect ? '✓ Right: ' : answer === undefined ? 'The answer is ' : `✗ Not ${answer}. `}</strong>
        {feedback && `${feedback} `}
        {!isCorrect && answer !== undefined && (feedback ? 'Here it is ' : 'It is ')}
        <bdi class="measure-value">{value}</bdi>
      </p>
      {!isCorrect && (
        <ol class="solution-steps">
          {solutionSteps.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ol>
      )}
      {currentValueQuery.result !== undefined && currentValueQuery.result !== value && (
        <p>Since your changes it is {currentValueQuery.result}.</p>
      )}
      {!isCorrect && <Link onClick={onRetry}>Try again</Link>}
    </section>
  );
}
