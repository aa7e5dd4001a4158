// Counts the tokens and terms that each pipeline stage drops from a corpus.

import { getTokenizer } from '../recipe/tokenizers.ts';
import type { DropStage } from '../tokenization/token-list.ts';
import { formatCount, formatPlural } from '../util/format.ts';
import { compareCodePoints } from '../util/unicode.ts';
import type { YieldPoint } from '../util/yield-point.ts';
import { computeBatchSize } from '../vectorization/sequence.ts';
import { type DiagnosisContext, getUnigramAnalyzer } from './context.ts';
import type { PipelineStage } from './diagnosis.ts';
import { mayMissegmentScripts, type ScriptErrorSummary, ScriptSegmentationChecker } from './script-segmentation.ts';
import { splitIntoChunks } from './text-search.ts';
import { describeThreshold, findDropStage } from './vocabulary-stages.ts';

export interface StageLoss {
  stage: PipelineStage;
  rule: string;
  /**
   * Dropped occurrences and distinct terms. Stages before n-gram generation count words; later stages count n-grams.
   */
  tokenCount: number;
  termCount: number;
  topTerms: { term: string; count: number }[];
}

export interface DropSummary {
  /** Only the stages that dropped at least one token. */
  stages: StageLoss[];
  kept: { tokenCount: number; termCount: number };
  /** Tokens beyond `maxLength`. They are truncated from the sequences, but still counted in the matrix. */
  truncatedTokenCount: number;
  scripts: ScriptErrorSummary[];
}

const MAX_EXAMPLE_COUNT = 5;

/** Adds a term that occurs `count` times to `loss`. Calls `getTermText` only if the term can be among the top terms. */
function addLoss(loss: StageLoss, count: number, getTermText: () => string): void {
  loss.tokenCount += count;
  loss.termCount++;
  const { topTerms } = loss;
  if (topTerms.length === MAX_EXAMPLE_COUNT && count <= topTerms[MAX_EXAMPLE_COUNT - 1].count) return;
  topTerms.push({ term: getTermText(), count });
  topTerms.sort((a, b) => b.count - a.count || compareCodePoints(a.term, b.term)).splice(MAX_EXAMPLE_COUNT);
}

export async function summarizeDrops(context: DiagnosisContext, yieldIfDue: YieldPoint): Promise<DropSummary> {
  const { corpus, documents, vocabulary, recipe } = context;
  const losses = Object.fromEntries(
    Object.entries(describeStageRules(context)).map(([stage, rule]) => [
      stage,
      { stage, rule, tokenCount: 0, termCount: 0, topTerms: [] as StageLoss['topTerms'] },
    ]),
  ) as Record<PipelineStage, StageLoss>;

  // The corpus can change at a yield point, so its counts are read before the first one.
  const kept = { tokenCount: 0, termCount: 0 };
  for (const key of corpus.analyzer.termOrder.getSortedKeys()) {
    const count = corpus.totalCount[key];
    if (!(count > 0)) continue;
    const stage = findDropStage(context, key);
    if (stage) addLoss(losses[stage], count, () => corpus.analyzer.terms.getText(key));
    else {
      kept.tokenCount += count;
      kept.termCount++;
    }
  }
  const truncatedTokenCount =
    recipe.maxLength === null ? 0 : computeBatchSize(documents, vocabulary, recipe.maxLength).truncatedCount;

  const { earlyDrops, scripts } = await countEarlyDrops(context, yieldIfDue);
  for (const stage of ['tokenizer', 'stop-words'] as const)
    for (const [word, count] of earlyDrops[stage]) addLoss(losses[stage], count, () => word);
  return {
    stages: Object.values(losses).filter(({ tokenCount }) => tokenCount > 0),
    kept,
    truncatedTokenCount,
    scripts,
  };
}

const WORD_PATTERN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;

/** Tokenizes the documents again, because the index does not record tokens that are dropped before counting. */
async function countEarlyDrops(context: DiagnosisContext, yieldIfDue: YieldPoint) {
  const { recipe, documents } = context;
  const earlyDrops: Record<DropStage, Map<string, number>> = { tokenizer: new Map(), 'stop-words': new Map() };
  const scriptCheck = mayMissegmentScripts(recipe) ? new ScriptSegmentationChecker(context) : undefined;
  if (!scriptCheck && recipe.stopWords === 'none' && recipe.accents !== 'ascii') return { earlyDrops, scripts: [] };

  const analyzer = await getUnigramAnalyzer(context);
  const recordDrop = (stage: DropStage, surfaceForm: string) => {
    const word = recipe.case === 'lower' ? surfaceForm.toLowerCase() : surfaceForm;
    earlyDrops[stage].set(word, (earlyDrops[stage].get(word) ?? 0) + 1);
  };
  // Letters and digits that are skipped without a reported drop are found by comparing the tokens with the text.
  const { skipsWordCharacters, library } = getTokenizer(recipe);
  const skipsWords = skipsWordCharacters || (recipe.accents === 'ascii' && library);
  for (const document of documents) {
    for (const text of splitIntoChunks(document.text)) {
      const { starts, ends, length, droppedTokens = [] } = await analyzer.tokenize(text, { includeDropped: true });
      for (const { stage, start, end } of droppedTokens) recordDrop(stage, text.slice(start, end));
      if (skipsWords) {
        const isCovered = new Uint8Array(text.length);
        for (let tokenIndex = 0; tokenIndex < length; tokenIndex++)
          isCovered.fill(1, starts[tokenIndex], ends[tokenIndex]);
        for (const { start, end } of droppedTokens) isCovered.fill(1, start, end);
        for (const { 0: word, index } of text.matchAll(WORD_PATTERN))
          if (!isCovered[index] && !isCovered.subarray(index, index + word.length).includes(1))
            recordDrop('tokenizer', word);
      }
      await scriptCheck?.addText(text);
      await yieldIfDue();
    }
  }
  return { earlyDrops, scripts: scriptCheck?.getErrorSummaries() ?? [] };
}

function describeStageRules({
  recipe,
  vocabulary,
}: DiagnosisContext): Record<Exclude<PipelineStage, 'ngrams'>, string> {
  const { minDf, maxDf, cutoff } = vocabulary.pruning;
  const documentCount = vocabulary.documentCount;

  const tokenizerReasons = [
    getTokenizer(recipe).explanations?.dropReason,
    recipe.accents === 'ascii' && 'no ASCII form',
  ];
  const tieNote = cutoff?.isTied ? `; the cut falls within a tie at ${formatCount(cutoff.frequency)}` : '';
  return {
    tokenizer: tokenizerReasons.filter(Boolean).join(', or '),
    'stop-words': 'on the stop list',
    'min-df': `in fewer documents than ${describeThreshold(recipe.minDf, minDf, documentCount)}`,
    'max-df': `in more documents than ${describeThreshold(recipe.maxDf, maxDf, documentCount)}`,
    'max-features': `not among the commonest ${formatPlural(recipe.maxTerms ?? 0, 'term')}${tieNote}`,
    vocabulary: 'not in the fixed vocabulary',
  };
}
