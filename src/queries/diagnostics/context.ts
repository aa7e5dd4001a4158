import type { DiagnosisContext } from '../../core/diagnostics/context.ts';
import { UserError } from '../../core/util/errors.ts';
import { createYieldPoint, type YieldPoint } from '../../core/util/yield-point.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';
import { type EncodedText, getTextName } from '../tokenization/encoded-text.ts';

/** Returns the context that `fitted` was fitted on: `text` if its vocabulary is text-scoped, otherwise the corpus. */
export function createDiagnosisContext(
  corpusIndex: CorpusIndex,
  { recipe, documents, vocabulary }: FittedCorpus,
  text?: EncodedText,
): DiagnosisContext {
  return text?.vocabularyScope === 'text'
    ? { name: getTextName(text), corpus: text.textCorpus, recipe, documents, vocabulary }
    : { name: 'the corpus', corpus: corpusIndex.corpus, recipe, documents, vocabulary };
}

/** Returns the context of the active vocabulary, or always the corpus's with `useCorpus`. */
export async function getDiagnosisContext(editor: EditorState, useCorpus = false): Promise<DiagnosisContext> {
  const text = useCorpus || editor.vocabularyScope === 'corpus' ? undefined : await editor.getEncodedText();
  return createDiagnosisContext(editor.corpusIndex, text?.fitted ?? (await editor.corpusIndex.getFittedCorpus()), text);
}

const memoizeJobControllers = createWeakMemo<CorpusIndex, Map<string, AbortController>>();

/**
 * Aborts the running job of the same `kind`, and returns the yield point of the new one. Each edit reissues a view's
 * query, which makes the result of the previous one useless.
 */
export function startExclusiveJob(corpusIndex: CorpusIndex, kind: string): YieldPoint {
  const controllers = memoizeJobControllers(corpusIndex, [], () => new Map());
  controllers
    .get(kind)
    ?.abort(new UserError('QUERY_CANCELLED', 'The query was cancelled because a newer one superseded it.'));
  const controller = new AbortController();
  controllers.set(kind, controller);
  return createYieldPoint(controller.signal);
}
