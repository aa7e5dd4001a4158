// Refits the same documents with a recipe other than the current one.

import { Corpus, type CountedDocument } from '../../core/corpus/corpus.ts';
import type { DiagnosisContext } from '../../core/diagnostics/context.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { getCacheKey, hasSameTokenization } from '../../core/recipe/stages.ts';
import { Analyzer } from '../../core/tokenization/analyzer.ts';
import { ignoreRejection } from '../../core/util/errors.ts';
import { createYieldPoint, type YieldPoint } from '../../core/util/yield-point.ts';
import { Vocabulary } from '../../core/vectorization/vocabulary.ts';
import type { CorpusIndex } from '../corpus-index.ts';
import { createWeakMemo } from '../memo.ts';

/** A copy of a corpus, counted with another tokenization. After an edit, only the changed sources are recounted. */
class DerivedCorpus {
  private readonly countedSources = new Map<string, readonly CountedDocument[]>();
  private pendingUpdate: Promise<unknown> = Promise.resolve();
  private readonly corpus: Promise<Corpus>;

  constructor(recipe: Recipe, original: Corpus) {
    this.corpus = Analyzer.create(recipe, original.analyzer.platform).then((analyzer) => new Corpus(analyzer));
  }

  /**
   * Updates the counts to match `original`. Calls are serialized, so none reads the counts while another writes them.
   */
  synchronizeCounts(original: Corpus, yieldIfDue: YieldPoint): Promise<Corpus> {
    const sources = new Map(original.sourceIds.map((sourceId) => [sourceId, original.getSourceDocuments(sourceId)]));
    const update = this.pendingUpdate.then(async () => {
      const corpus = await this.corpus;
      for (const sourceId of this.countedSources.keys())
        if (!sources.has(sourceId)) this.countedSources.delete(sourceId);
      if (corpus.sourceIds.join('\n') !== [...sources.keys()].join('\n')) corpus.setSourceOrder([...sources.keys()]);
      for (const [sourceId, documents] of sources) {
        if (this.countedSources.get(sourceId) !== documents) await corpus.setDocuments(sourceId, documents, yieldIfDue);
        this.countedSources.set(sourceId, documents);
      }
      return corpus;
    });
    this.pendingUpdate = ignoreRejection(update);
    return update;
  }
}

/** Fits the four conventions and the intermediate recipes between two of them. */
const MAX_CACHE_ENTRY_COUNT = 8;

/** Looks up `key` in an LRU cache of at most `MAX_CACHE_ENTRY_COUNT` entries, calling `computeValue` on a miss. */
function getOrCompute<Value>(cache: Map<string, Value>, key: string, computeValue: () => Value): Value {
  const value = cache.get(key) ?? computeValue();
  // A Map iterates in insertion order, so reinserting keeps the least recently used entry first.
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > MAX_CACHE_ENTRY_COUNT) cache.delete([...cache.keys()][0]);
  return value;
}

const memoizeDerivedCorpora = createWeakMemo<Corpus, Map<string, DerivedCorpus>>();
const memoizeVocabularies = createWeakMemo<Corpus, Map<string, Vocabulary>>();

function getDerivedCorpus(original: Corpus, recipe: Recipe): DerivedCorpus {
  const cache = memoizeDerivedCorpora(original, [], () => new Map());
  return getOrCompute(cache, getCacheKey(recipe, 'tokenization'), () => new DerivedCorpus(recipe, original));
}

/** Returns `context` under `recipe`, reusing its counts and vocabulary where the changed fields do not affect them. */
export async function refitWithRecipe(
  corpusIndex: CorpusIndex,
  context: DiagnosisContext,
  recipe: Recipe,
): Promise<DiagnosisContext> {
  const vocabularyKey = getCacheKey(recipe, 'vocabulary');
  if (vocabularyKey === getCacheKey(context.recipe, 'vocabulary')) return { ...context, recipe };
  // A later query can reuse these counts, so an edit does not cancel the recount.
  const yieldIfDue = createYieldPoint(corpusIndex.getAnalyzerSignal(context.corpus.analyzer));
  const corpus = hasSameTokenization(recipe, context.recipe)
    ? context.corpus
    : await getDerivedCorpus(context.corpus, recipe).synchronizeCounts(context.corpus, yieldIfDue);
  const { documents } = corpus;
  const cache = memoizeVocabularies(corpus, [documents], () => new Map());

  const vocabulary = getOrCompute(cache, vocabularyKey, () => new Vocabulary(corpus, recipe));
  return { ...context, recipe, corpus, documents, vocabulary };
}
