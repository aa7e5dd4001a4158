import type { CountedDocument } from '../corpus/corpus.ts';
import type { Recipe } from '../recipe/schema.ts';
import { getTokenizer, isSubwordRecipe } from '../recipe/tokenizers.ts';
import { Analyzer } from '../tokenization/analyzer.ts';
import { formatPlural, formatScore } from '../util/format.ts';
import type { PruningSummary } from '../vectorization/term-selection.ts';

/** A suggested recipe patch, with the label of the button or link that applies it. */
export interface RecipeFix {
  label: string;
  change: Partial<Recipe>;
}

export const SPLIT_INTO_WORDS: RecipeFix = {
  label: 'Split into plain words',
  change: { tokenizer: 'words', pattern: null },
};
export const KEEP_PUNCTUATION: RecipeFix = {
  label: 'Keep punctuation',
  change: { tokenizer: 'words-and-punctuation', pattern: null },
};
export const KEEP_ACCENTS: RecipeFix = { label: 'Keep accents', change: { accents: 'keep' } };
export const KEEP_STOP_WORDS: RecipeFix = { label: 'Keep stop words', change: { stopWords: 'none' } };
export const FIT_VOCABULARY: RecipeFix = { label: 'Learn the vocabulary from the text', change: { vocabulary: null } };

export interface EmptyVocabularyDiagnosis {
  message: string;
  fix?: RecipeFix;
}

/** Finds the pipeline stage that removed all terms, checking from the last stage to the first. */
export async function diagnoseEmptyVocabulary(
  documents: readonly CountedDocument[],
  recipe: Recipe,
  pruning: PruningSummary,
): Promise<EmptyVocabularyDiagnosis> {
  if (pruning.candidateCount > 0 && recipe.vocabulary !== null)
    return { message: 'No terms are left: the fixed vocabulary is empty.', fix: FIT_VOCABULARY };
  if (pruning.candidateCount > 0) return diagnoseThresholds(pruning, documents.length);
  if (!documents.some(({ text }) => /\S/.test(text)))
    return { message: 'There is no text to encode: it is empty or only whitespace.' };
  if (isSubwordRecipe(recipe)) return { message: 'The model’s tokenizer finds no tokens in this text.' };

  const hasTokensWith = async (change: Partial<Recipe>) => {
    const analyzer = await Analyzer.create({ ...recipe, ngrams: [1, 1], vocabulary: null, ...change });
    for (const { text } of documents) if ((await analyzer.countTerms(text)).tokenCount > 0) return true;
    return false;
  };
  const [minSize, maxSize] = recipe.ngrams;
  if (minSize > 1 && (await hasTokensWith({}))) {
    return {
      message: `No terms are left: the shortest n-gram takes ${minSize} tokens, and no document has that many.`,
      fix: { label: 'Include single tokens', change: { ngrams: [1, maxSize] } },
    };
  }
  if (recipe.stopWords !== 'none' && (await hasTokensWith({ stopWords: 'none' }))) {
    return {
      message: 'No terms are left: every word is a stop word.',
      fix: KEEP_STOP_WORDS,
    };
  }
  if (recipe.accents !== 'keep' && (await hasTokensWith({ stopWords: 'none', accents: 'keep' }))) {
    return {
      message: 'No terms are left: removing accents deleted every word.',
      fix: KEEP_ACCENTS,
    };
  }
  const { label, explanations } = getTokenizer(recipe);
  if (
    recipe.tokenizer !== SPLIT_INTO_WORDS.change.tokenizer &&
    (await hasTokensWith({ stopWords: 'none', ...SPLIT_INTO_WORDS.change }))
  ) {
    const rule = explanations?.emptyReason ?? 'matches none of the words';
    return {
      message: `No terms are left: the tokenizer "${label}" ${rule}.`,
      fix: SPLIT_INTO_WORDS,
    };
  }
  return {
    message: `No terms were found: the text has only punctuation or symbols, which the tokenizer "${label}" drops.`,
    fix: KEEP_PUNCTUATION,
  };
}

function diagnoseThresholds(
  { candidateCount, belowMinDfCount, aboveMaxDfCount, minDf, maxDf }: PruningSummary,
  documentCount: number,
): EmptyVocabularyDiagnosis {
  const causes = [
    belowMinDfCount > 0 &&
      `${formatPlural(belowMinDfCount, 'is', 'are')} in fewer documents than the minimum of ${formatScore(minDf)}`,
    aboveMaxDfCount > 0 &&
      `${formatPlural(aboveMaxDfCount, 'is', 'are')} in more documents than the maximum of ${formatScore(maxDf)}`,
  ].filter(Boolean);
  return {
    message: `No terms are left: of ${formatPlural(candidateCount, 'term')} in ${formatPlural(documentCount, 'document')}, ${causes.join(', and ')}.`,
    fix: { label: 'Remove the thresholds', change: { minDf: { count: 1 }, maxDf: { proportion: 1 } } },
  };
}
