// Scores one cell under each TF-IDF convention, and lists the recipe changes that lead from one to another.

import { analyzeText, type DiagnosisContext } from '../../core/diagnostics/context.ts';
import {
  applyWeighting,
  CONVENTION_LABELS,
  type ConventionName,
  computePresetDistance,
  computeRecipeDiffSteps,
  describeWeighting,
  type RecipeDiffStep,
} from '../../core/diagnostics/conventions.ts';
import { createValueMatcher, enumerateWeightings } from '../../core/diagnostics/expected-value.ts';
import { findUncoveredText } from '../../core/diagnostics/tokenizer-stage.ts';
import { getKeys } from '../../core/recipe/languages.ts';
import { PRESETS } from '../../core/recipe/presets.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { hasSameTokenization } from '../../core/recipe/stages.ts';
import { TOKENIZERS } from '../../core/recipe/tokenizers.ts';
import type { YieldPoint } from '../../core/util/yield-point.ts';
import { NO_ID } from '../../core/vectorization/vocabulary.ts';
import { type Score, Weighting } from '../../core/vectorization/weighting.ts';
import type { CorpusIndex } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import type { Selection } from '../selection.ts';
import { createDiagnosisContext, startExclusiveJob } from './context.ts';
import { refitWithRecipe } from './refit.ts';
import { resolveCell } from './score-breakdown.ts';

export interface ConventionStep extends Omit<RecipeDiffStep, 'recipe'> {
  /** Absent if the term is out of vocabulary at this step. */
  score?: Score;
}

export interface ConventionComparison {
  /**
   * True for n-grams and non-word tokens, which the libraries do not produce by default. Only their weighting formulas
   * are then applied, on the current recipe's tokens.
   */
  formulasOnly: boolean;
  values: { convention: ConventionName; score?: Score }[];
  /** The first step is the starting convention. Empty if no convention produces the value in `from`. */
  steps: ConventionStep[];
}

type ResolvedCell = NonNullable<Awaited<ReturnType<typeof resolveCell>>>;

export async function compareConventions(
  editor: EditorState,
  selection: Selection,
  from: ConventionName | { value: string },
  to: ConventionName,
): Promise<ConventionComparison | undefined> {
  const cell = await resolveCell(editor, selection);
  if (!cell || cell.inCorpus.id === cell.fitted.vocabulary.unknownId) return undefined;
  const currentContext = createDiagnosisContext(editor.corpusIndex, cell.fitted);
  const formulasOnly = TOKENIZERS[currentContext.recipe.tokenizer].unit !== 'word' || cell.term.includes(' ');
  const getConventionRecipe = (convention: ConventionName): Recipe => {
    if (convention === 'recipe') return currentContext.recipe;
    return formulasOnly ? applyWeighting(PRESETS[convention], currentContext.recipe) : PRESETS[convention];
  };

  const yieldIfDue = startExclusiveJob(editor.corpusIndex, 'conventions');
  const values = [];
  for (const convention of getKeys(CONVENTION_LABELS)) {
    values.push({
      convention,
      score: await scoreCell(
        cell,
        await refitWithRecipe(editor.corpusIndex, currentContext, getConventionRecipe(convention)),
      ),
    });
    await yieldIfDue();
  }

  const startContext =
    typeof from === 'string'
      ? await refitWithRecipe(editor.corpusIndex, currentContext, getConventionRecipe(from))
      : await findMatchingWeighting(
          editor.corpusIndex,
          cell,
          from.value,
          [getConventionRecipe('textbook'), currentContext.recipe, getConventionRecipe(to)],
          yieldIfDue,
        );
  if (!startContext) return { formulasOnly, values, steps: [] };
  const label = typeof from === 'string' ? CONVENTION_LABELS[from] : describeWeighting(startContext.recipe);
  const steps: ConventionStep[] = [{ label, score: await scoreCell(cell, startContext) }];
  for (const { recipe, ...diffStep } of computeRecipeDiffSteps(startContext.recipe, getConventionRecipe(to))) {
    const score = await scoreCell(
      cell,
      await refitWithRecipe(editor.corpusIndex, diffStep.factor ? startContext : currentContext, recipe),
    );
    // Omit tokenization changes that leave this cell's score unchanged, which most do.
    if (diffStep.factor || !areScoresEqual(score, steps[steps.length - 1].score)) steps.push({ ...diffStep, score });
    await yieldIfDue();
  }
  return { formulasOnly, values, steps };
}

/** Finds the weighting closest to a preset that produces `expectedValue` with the tokenization of one of `recipes`. */
async function findMatchingWeighting(
  corpusIndex: CorpusIndex,
  cell: ResolvedCell,
  expectedValue: string,
  recipes: Recipe[],
  yieldIfDue: YieldPoint,
) {
  const matchesExpected = createValueMatcher(expectedValue);
  const currentContext = createDiagnosisContext(corpusIndex, cell.fitted);
  let bestContext: DiagnosisContext | undefined;
  for (const baseRecipe of recipes) {
    const context = await refitWithRecipe(corpusIndex, currentContext, baseRecipe);
    const computeScore = await createCellScorer(cell, context);
    if (!computeScore) continue;
    for (const recipe of enumerateWeightings(baseRecipe)) {
      if (bestContext && computePresetDistance(recipe) >= computePresetDistance(bestContext.recipe)) continue;
      if (matchesExpected(computeScore(recipe).value)) bestContext = { ...context, recipe };
      await yieldIfDue();
    }
  }
  return bestContext;
}

const areScoresEqual = (a?: Score, b?: Score) =>
  a && b ? Math.abs(a.value - b.value) <= 1e-12 * Math.abs(a.value) : a === b;

const scoreCell = async (cell: ResolvedCell, context: DiagnosisContext) =>
  (await createCellScorer(cell, context))?.(context.recipe);

/**
 * Returns a function that scores the cell under any weighting, with the diagnosis context's tokenization and
 * vocabulary. Returns `undefined` if the term is out of that vocabulary.
 */
async function createCellScorer(
  { fitted, term, surfaceForm, content, counts }: ResolvedCell,
  { recipe, corpus, vocabulary }: DiagnosisContext,
) {
  const { analyzer } = corpus;
  const isSameTokenization = hasSameTokenization(recipe, fitted.recipe);
  const mappedTerm = isSameTokenization
    ? term
    : (await analyzeText(analyzer, surfaceForm)).find((token) => findUncoveredText(surfaceForm, [token]).length === 0)
        ?.term;
  const id = mappedTerm === undefined ? NO_ID : vocabulary.getIdByTerm(mappedTerm);
  if (id === NO_ID || id === vocabulary.unknownId) return undefined;
  const documentCounts = analyzer === fitted.analyzer ? counts : await analyzer.countTerms(content);
  return (weightingRecipe: Recipe) =>
    new Weighting(vocabulary, { ...weightingRecipe, weight: 'tfidf' }).explain(documentCounts, id);
}
