import { MAX_WINDOW_SIZE, PositionalIndex } from '../core/embeddings/co-occurrence.ts';
import { WordVectors } from '../core/embeddings/word-vectors.ts';
import { UserError } from '../core/util/errors.ts';
import { escapeInvisibleCharacters, formatCount } from '../core/util/format.ts';
import type { YieldPoint } from '../core/util/yield-point.ts';
import { toSequence } from '../core/vectorization/sequence.ts';
import type { CorpusIndex, FittedCorpus } from './corpus-index.ts';
import { createWeakMemo } from './memo.ts';

const MAX_CORPUS_TOKEN_COUNT = 50_000_000;
const MAX_NEIGHBOUR_COUNT = 8;

const memoizePositionalIndex = createWeakMemo<FittedCorpus, Promise<PositionalIndex>>();
const memoizeWordVectors = createWeakMemo<PositionalIndex, Promise<WordVectors>>();

async function buildPositionalIndex(
  { documents, analyzer, vocabulary }: FittedCorpus,
  yieldIfDue: YieldPoint,
): Promise<PositionalIndex> {
  const tokenCount = documents.reduce((sum, { counts }) => sum + counts.tokenCount, 0);
  if (tokenCount > MAX_CORPUS_TOKEN_COUNT)
    throw new UserError(
      'CORPUS_TOO_LARGE',
      `The corpus has ${formatCount(tokenCount)} tokens; co-occurrence counts support at most ${formatCount(MAX_CORPUS_TOKEN_COUNT)}. Use a smaller corpus.`,
    );
  const positionalIndex = new PositionalIndex(vocabulary.size);
  for (const { text } of documents) {
    positionalIndex.addDocument(toSequence(await analyzer.tokenize(text), vocabulary, null).ids);
    const pendingYield = yieldIfDue();
    if (pendingYield) await pendingYield;
  }
  positionalIndex.finalize();
  return positionalIndex;
}

/** Validates the arguments, and returns the corpus's positional index with the id of `term`. */
async function resolveTerm(fitted: FittedCorpus, term: string, windowSize: number, yieldIfDue: YieldPoint) {
  const { vocabulary, recipe } = fitted;
  if (!Number.isInteger(windowSize) || windowSize < 1 || windowSize > MAX_WINDOW_SIZE)
    throw new UserError(
      'INVALID_WINDOW_SIZE',
      `The window size must be an integer from 1 to ${MAX_WINDOW_SIZE}; received ${windowSize}.`,
    );
  if (recipe.ngrams[1] > 1)
    throw new UserError(
      'UNIGRAMS_REQUIRED',
      `Co-occurrence counts require recipe.ngrams = [1, 1]; the recipe has [${recipe.ngrams.join(', ')}].`,
    );
  const id = vocabulary.getIdByTerm(term);
  if (id < vocabulary.specialTokenCount)
    throw new UserError(
      'TERM_NOT_FOUND',
      `“${escapeInvisibleCharacters(term)}” is not a term of the corpus’s vocabulary, so it has no neighbours.`,
    );
  return {
    vocabulary,
    id,
    positionalIndex: await memoizePositionalIndex(fitted, [], () => buildPositionalIndex(fitted, yieldIfDue)),
  };
}

/** Counts the (centre, context) pairs within `windowSize` tokens of `term`, and lists the most frequent contexts. */
export async function getSkipGrams(corpusIndex: CorpusIndex, term: string, windowSize: number) {
  const { vocabulary, id, positionalIndex } = await corpusIndex.runWithFittedCorpus((fitted, yieldIfDue) =>
    resolveTerm(fitted, term, windowSize, yieldIfDue),
  );
  const { contexts, counts } = positionalIndex.countContexts(id, windowSize);
  return {
    occurrenceCount: positionalIndex.getCount(id),
    pairCount: contexts.reduce((sum, contextId) => sum + counts[contextId], 0),
    distinctCount: contexts.length,
    contexts: contexts
      .sort((a, b) => counts[b] - counts[a] || a - b)
      .slice(0, MAX_NEIGHBOUR_COUNT)
      .map((contextId) => ({ term: vocabulary.getTerm(contextId), count: counts[contextId] })),
  };
}

export async function getWordVector(corpusIndex: CorpusIndex, term: string, windowSize: number) {
  const { vocabulary, id, vectors } = await corpusIndex.runWithFittedCorpus(async (fitted, yieldIfDue) => {
    const { vocabulary, id, positionalIndex } = await resolveTerm(fitted, term, windowSize, yieldIfDue);
    return {
      vocabulary,
      id,
      vectors: await memoizeWordVectors(positionalIndex, [windowSize], () =>
        WordVectors.fit(positionalIndex, windowSize, vocabulary.specialTokenCount, yieldIfDue),
      ),
    };
  });
  const nearest = await vectors.findNearest(id, MAX_NEIGHBOUR_COUNT);
  return {
    id,
    vector: Array.from(await vectors.computeVector(id)),
    /** The number of terms searched for nearest neighbours. */
    candidateCount: vectors.wordIds.length,
    nearest: nearest.map(({ id, similarity }) => ({ term: vocabulary.getTerm(id), similarity })),
  };
}
