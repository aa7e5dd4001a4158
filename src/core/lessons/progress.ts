/** A student's progress in one lesson. This is a stored format: its keys must not change. */
export interface LessonProgress {
  /** The 0-based index of the step that was last open. */
  step: number;
  steps: number;
  /** The titles of the steps whose exercise was answered correctly. */
  solved: string[];
  exercises: number;
  finished: boolean;
}

/** The stored progress of all lessons, keyed by lesson id. */
export interface StoredProgress {
  version: 1;
  lessons: Record<string, LessonProgress>;
}

/** Returns empty progress if `saved` is absent or has an unknown version. */
export const parseProgress = (saved: unknown): StoredProgress =>
  (saved as StoredProgress | undefined)?.version === 1 ? (saved as StoredProgress) : { version: 1, lessons: {} };

export function describeProgress({ step, steps, solved, exercises, finished }: LessonProgress): string {
  const status = finished ? 'Finished' : `At step ${step + 1} of ${steps}`;
  return exercises === 0 ? status : `${status} · ${solved.length} of ${exercises} right`;
}
