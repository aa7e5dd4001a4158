import { Corpus, type CountedDocument } from '../core/corpus/corpus.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import { getCacheKey, hasSameTokenization } from '../core/recipe/stages.ts';
import { Analyzer } from '../core/tokenization/analyzer.ts';
import type { Platform } from '../core/tokenization/platform.ts';
import { UserError } from '../core/util/errors.ts';
import { createYieldPoint, type YieldPoint } from '../core/util/yield-point.ts';
import { Vocabulary } from '../core/vectorization/vocabulary.ts';
import { Weighting } from '../core/vectorization/weighting.ts';
import { createWeakMemo } from './memo.ts';

/** An immutable snapshot of a corpus with its vocabulary and weighting. Later edits do not change it. */
export interface FittedCorpus {
  recipe: Recipe;
  analyzer: Analyzer;
  documents: readonly CountedDocument[];
  vocabulary: Vocabulary;
  weighting: Weighting;
}

export interface IndexingStatus {
  finished: Promise<void>;
  /** Resolves when indexing has run for longer than a hover should wait. */
  timeout: Promise<void>;
}

const createRecipeChangedError = () =>
  new UserError('QUERY_CANCELLED', 'The query was cancelled because the recipe changed.');

/**
 * The recipe, the term counts of the corpus, and the cached vocabulary and weighting that are derived from them. The
 * worker updates its index incrementally; the CLI populates one once.
 */
export class CorpusIndex {
  recipe: Recipe;
  corpus: Corpus;
  /** Set while the corpus has source changes that are not indexed yet. */
  indexing: IndexingStatus | undefined;

  private recipeController = new AbortController();
  private analyzerController = new AbortController();
  private readonly memoizeVocabulary = createWeakMemo<Corpus, Vocabulary>();
  private readonly memoizeFittedCorpus = createWeakMemo<Vocabulary, FittedCorpus>();

  private constructor(recipe: Recipe, corpus: Corpus) {
    this.recipe = recipe;
    this.corpus = corpus;
  }

  static async create(recipe: Recipe, platform?: Platform): Promise<CorpusIndex> {
    return new CorpusIndex(recipe, new Corpus(await Analyzer.create(recipe, platform)));
  }

  /** Aborts when `analyzer` is no longer the corpus's, which may already be the case. Edits do not abort it. */
  getAnalyzerSignal(analyzer: Analyzer): AbortSignal {
    return analyzer === this.corpus.analyzer
      ? this.analyzerController.signal
      : AbortSignal.abort(createRecipeChangedError());
  }

  /** Aborts when the current snapshot becomes stale, because a document or the recipe changes. */
  createSnapshotSignal(): AbortSignal {
    return AbortSignal.any([this.corpus.changeSignal, this.recipeController.signal, this.analyzerController.signal]);
  }

  /** Replaces the corpus with an empty one if `recipe` tokenizes differently. Otherwise the term counts are kept. */
  async setRecipe(recipe: Recipe): Promise<void> {
    if (!hasSameTokenization(recipe, this.recipe)) return this.resetCorpus(recipe);
    this.recipe = recipe;
    this.recipeController.abort();
    this.recipeController = new AbortController();
  }

  async resetCorpus(recipe = this.recipe): Promise<void> {
    this.corpus = new Corpus(await Analyzer.create(recipe, this.corpus.analyzer.platform));
    this.recipe = recipe;
    this.analyzerController.abort(createRecipeChangedError());
    this.analyzerController = new AbortController();
  }

  /** Returns the current snapshot. Waits for indexing to finish, so that no result comes from a partial corpus. */
  async getFittedCorpus(): Promise<FittedCorpus> {
    while (this.indexing) await this.indexing.finished;
    return this.fitCorpus(this.corpus);
  }

  /** Like `getFittedCorpus`, but returns `undefined` if indexing is still running when its `timeout` resolves. */
  async tryGetFittedCorpus(): Promise<FittedCorpus | undefined> {
    if (this.indexing) await Promise.race([this.indexing.finished, this.indexing.timeout]);
    return this.indexing ? undefined : this.fitCorpus(this.corpus);
  }

  /** Fits the current recipe on `corpus`. The result is cached until the documents or the recipe change. */
  fitCorpus(corpus: Corpus): FittedCorpus {
    const { recipe } = this;
    const { documents, analyzer } = corpus;
    const dependencies = [documents, getCacheKey(recipe, 'vocabulary')];
    const vocabulary = this.memoizeVocabulary(corpus, dependencies, () => new Vocabulary(corpus, recipe));
    return this.memoizeFittedCorpus(vocabulary, [recipe], () => ({
      recipe,
      analyzer,
      documents,
      vocabulary,
      weighting: new Weighting(vocabulary, recipe),
    }));
  }

  /**
   * Runs a long `task` on the current snapshot. If the snapshot becomes stale, the task's next yield aborts it, and it
   * restarts on the new snapshot.
   */
  async runWithFittedCorpus<Result>(
    task: (fitted: FittedCorpus, yieldIfDue: YieldPoint) => Promise<Result>,
  ): Promise<Result> {
    for (;;) {
      while (this.indexing) await this.indexing.finished;
      // No `await` may separate the signal from the snapshot that it guards.
      const signal = this.createSnapshotSignal();
      try {
        return await task(this.fitCorpus(this.corpus), createYieldPoint(signal));
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    }
  }
}
