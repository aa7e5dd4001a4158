import { compareVocabularies, type VocabularyChange } from '../../core/diagnostics/vocabulary-change.ts';
import { findDifferingFields } from '../../core/recipe/presets.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { hasSameTokenization } from '../../core/recipe/stages.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';
import { getDiagnosisContext, startExclusiveJob } from './context.ts';
import { refitWithRecipe } from './refit.ts';

export interface RecipeChange extends VocabularyChange {
  /** The display name of the text or corpus whose vocabularies were compared. */
  name: string;
  changedFields: (keyof Recipe)[];
}

/**
 * Up to this token count the comparison is recomputed after each edit. Above it, text edits reuse the cached result.
 */
const MAX_LIVE_UPDATE_TOKEN_COUNT = 300_000;
/** Above this token count, retokenizing the corpus requires `forceRecount`. */
const MAX_AUTO_RECOUNT_TOKEN_COUNT = 20_000_000;

const memoizeRecipeChange = createWeakMemo<EditorState, Promise<RecipeChange>>();

/**
 * Compares the vocabulary of the recipe `previous` with the current one. Returns `undefined` if that needs
 * `forceRecount`.
 */
export async function getRecipeChange(
  editor: EditorState,
  previous: Recipe,
  {
    useCorpus = false,
    forceRecount = false,
    top = 20,
  }: { useCorpus?: boolean; forceRecount?: boolean; top?: number } = {},
): Promise<RecipeChange | undefined> {
  const context = await getDiagnosisContext(editor, useCorpus);
  const { name, recipe, corpus, vocabulary, documents } = context;
  if (!forceRecount && corpus.tokenCount > MAX_AUTO_RECOUNT_TOKEN_COUNT && !hasSameTokenization(previous, recipe))
    return undefined;
  const textDependency =
    corpus.tokenCount <= MAX_LIVE_UPDATE_TOKEN_COUNT
      ? documents
      : `${name} ${corpus.sourceIds.join()} ${documents.length}`;
  return memoizeRecipeChange(
    editor,
    [recipe, corpus.analyzer, JSON.stringify(previous), top, textDependency],
    async () => {
      const yieldIfDue = startExclusiveJob(editor.corpusIndex, 'change');
      const previousContext = await refitWithRecipe(editor.corpusIndex, context, previous);
      const change = await compareVocabularies(previousContext.vocabulary, vocabulary, top, yieldIfDue);
      return { ...change, name, changedFields: findDifferingFields(previous, recipe) };
    },
  );
}
