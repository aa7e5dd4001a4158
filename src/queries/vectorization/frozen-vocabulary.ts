import { isSubwordRecipe } from '../../core/recipe/tokenizers.ts';
import { UserError } from '../../core/util/errors.ts';
import { createLabelTable, type LabelTable } from '../../core/vectorization/labels.ts';
import { listChangesSinceFreezing, serializeFrozenVocabulary } from '../../core/vectorization/vocabulary-format.ts';
import { Weighting } from '../../core/vectorization/weighting.ts';
import type { CorpusIndex, FittedCorpus } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';

/** Returns the snapshot whose vocabulary the panel displays, according to `editor.vocabularyScope`. */
export async function getActiveFittedCorpus(editor: EditorState): Promise<FittedCorpus> {
  const text = editor.vocabularyScope === 'text' ? await editor.getEncodedText() : undefined;
  return text?.fitted ?? editor.corpusIndex.getFittedCorpus();
}

const memoizeLabelTable = createWeakMemo<FittedCorpus, LabelTable>();
export const getLabelTable = (fitted: FittedCorpus): LabelTable =>
  memoizeLabelTable(fitted, [], () => createLabelTable(fitted.documents, fitted.recipe));

export const getLabels = async (corpusIndex: CorpusIndex) => getLabelTable(await corpusIndex.getFittedCorpus());

/** Serializes the terms, IDF, recipe and label order of `fitted` as a frozen vocabulary file. */
export function freezeVocabulary(fitted: FittedCorpus): string {
  const { vocabulary, recipe } = fitted;
  if (isSubwordRecipe(recipe))
    throw new UserError(
      'VOCABULARY_ALREADY_FIXED',
      `Cannot freeze the vocabulary of recipe.model "${recipe.model}": it is already fixed.`,
    );
  const terms = vocabulary.listTerms(vocabulary.specialTokenCount);
  if (terms.length === 0)
    throw new UserError(
      'EMPTY_VOCABULARY',
      'Cannot freeze an empty vocabulary. Add text, or relax the recipe’s filters.',
    );
  const conflictingTerm = vocabulary
    .listTerms()
    .slice(0, vocabulary.specialTokenCount)
    .find((specialToken) => terms.includes(specialToken));
  if (conflictingTerm !== undefined)
    throw new UserError(
      'SPECIAL_TOKEN_CONFLICT',
      `The term "${conflictingTerm}" is also a special token. Disable that special token in the recipe, or add the term to the stop words.`,
    );
  const labelOrder = getLabelTable(fitted).rankedLabels.map(({ label }) => label);
  const weighting = new Weighting(vocabulary, { ...recipe, weight: 'tfidf' });
  return serializeFrozenVocabulary(weighting, { ...recipe, labelOrder: labelOrder.length > 0 ? labelOrder : null });
}

/** Lists the recipe fields changed since the vocabulary was frozen, with a `restorePatch` that reverts them. */
export async function getFrozenVocabularyInfo(editor: EditorState) {
  const fitted = await getActiveFittedCorpus(editor);
  const { statistics, recipe } = fitted.analyzer.fixedVocabulary ?? {};
  const changedFields = listChangesSinceFreezing(recipe, fitted.recipe);
  return {
    documentCount: statistics?.documentCount,
    changedFields,
    restorePatch: Object.fromEntries(changedFields.map((field) => [field, recipe?.[field]])),
  };
}
