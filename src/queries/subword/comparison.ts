import type { CountedDocument, Source } from '../../core/corpus/corpus.ts';
import { PRESETS, type PresetName } from '../../core/recipe/presets.ts';
import { createSubwordRecipe } from '../../core/recipe/subword-recipe.ts';
import { Analyzer } from '../../core/tokenization/analyzer.ts';
import { type AlignedSpan, alignTokenLists } from '../../core/tokenization/subword/alignment.ts';
import { describeSubwordToken } from '../../core/tokenization/subword/token-info.ts';
import { isAddedToken } from '../../core/tokenization/subword/tokenizer.ts';
import type { TermCounts } from '../../core/tokenization/term-counter.ts';
import { UserError } from '../../core/util/errors.ts';
import { truncateText } from '../../core/util/format.ts';
import { SUBWORD_LIMITS } from '../../core/util/limits.ts';
import { getCodePoint, getUtf16Length } from '../../core/util/unicode.ts';
import { createYieldPoint } from '../../core/util/yield-point.ts';
import type { CorpusIndex } from '../corpus-index.ts';
import type { EditorState } from '../editor-state.ts';
import { createWeakMemo } from '../memo.ts';
import { type TokenizedText, tokenizeText } from '../tokenization/encoded-text.ts';

/** One tokenizer's counts for one text. `tokenCount` includes the special tokens that the tokenizer adds. */
export interface TokenizerTotals {
  tokenCount: number;
  unknownCount: number;
}

const analyzersByIndex = new WeakMap<CorpusIndex, Map<string, Promise<Analyzer>>>();

/** Resolves each name as a preset, or else as a subword tokenizer. Caches only the analyzers of the latest call. */
function loadAnalyzers(corpusIndex: CorpusIndex, names: string[]): Promise<Analyzer[]> {
  if (names.length < 2 || names.length > SUBWORD_LIMITS.maxComparedTokenizerCount)
    throw new UserError(
      'INVALID_TOKENIZER_COUNT',
      `A comparison requires 2 to ${SUBWORD_LIMITS.maxComparedTokenizerCount} tokenizers; received ${names.length}.`,
    );
  const cache = new Map<string, Promise<Analyzer>>();
  const analyzers = names.map((name) => {
    const recipe = Object.hasOwn(PRESETS, name) ? PRESETS[name as PresetName] : createSubwordRecipe(name);
    const analyzer =
      analyzersByIndex.get(corpusIndex)?.get(name) ?? Analyzer.create(recipe, corpusIndex.corpus.analyzer.platform);
    cache.set(name, analyzer);
    analyzer.catch(() => cache.delete(name));
    return analyzer;
  });
  analyzersByIndex.set(corpusIndex, cache);
  return Promise.all(analyzers);
}

const getTokenizerTotals = (
  { subwordTokenizer }: Analyzer,
  { keys, counts, tokenCount }: TermCounts,
): TokenizerTotals => ({
  tokenCount,
  unknownCount: counts[keys.indexOf(subwordTokenizer?.unknownId ?? -1)] ?? 0,
});

function countCodePoints(text: string): number {
  let count = 0;
  for (let offset = 0; offset < text.length; offset += getUtf16Length(getCodePoint(text, offset))) count++;
  return count;
}

const memoizeTokenizedText = createWeakMemo<Analyzer, Promise<TokenizedText>>();

/** Tokenizes the inspected text with each tokenizer in `names`. Returns the totals and one page of aligned rows. */
export async function compareTokenizersOnText(
  editor: EditorState,
  names: string[],
  page: { from: number; to: number; onlyDiffering?: boolean },
) {
  const analyzers = await loadAnalyzers(editor.corpusIndex, names);
  const { inspectionTarget } = editor;
  const source = inspectionTarget && editor.getSource(inspectionTarget.sourceId);
  if (!source) return undefined;
  const texts = await Promise.all(
    analyzers.map((analyzer) =>
      memoizeTokenizedText(analyzer, [source, JSON.stringify(inspectionTarget.spans)], () =>
        tokenizeText(analyzer, source, inspectionTarget.spans),
      ),
    ),
  );
  const tokenLists = texts.map(({ tokens }) => tokens);
  const isAddedTokenAtIndex = (tokenizerIndex: number, tokenIndex: number) => {
    const { subwordTokenizer } = analyzers[tokenizerIndex];
    return subwordTokenizer !== undefined && isAddedToken(subwordTokenizer, tokenLists[tokenizerIndex], tokenIndex);
  };
  const hasDifferentTokenCounts = ({ tokenRanges }: AlignedSpan) =>
    tokenRanges.some(([from, to]) => to - from !== tokenRanges[0][1] - tokenRanges[0][0]);

  const pageSpans: AlignedSpan[] = [];
  let rowIndex = 0;
  for (const alignedSpan of alignTokenLists(tokenLists, isAddedTokenAtIndex)) {
    if (page.onlyDiffering && !hasDifferentTokenCounts(alignedSpan)) continue;
    if (rowIndex >= page.from) pageSpans.push(alignedSpan);
    if (rowIndex++ === page.to) break;
  }
  return {
    names,
    sourceId: source.id,
    characterCount: texts[0].spans.reduce(
      (sum, { start, end }) => sum + countCodePoints(source.text.slice(start, end)),
      0,
    ),
    totals: texts.map(({ counts }, tokenizerIndex) => getTokenizerTotals(analyzers[tokenizerIndex], counts)),
    rows: pageSpans.slice(0, page.to - page.from).map(({ start, end, tokenRanges }) => ({
      start,
      end,
      cells: tokenRanges.map((range, tokenizerIndex) =>
        createComparisonCell(analyzers[tokenizerIndex], texts[tokenizerIndex], range),
      ),
    })),
    hasMore: rowIndex > page.to,
  };
}

const MAX_CELL_TOKEN_COUNT = 60;

function createComparisonCell(
  { subwordTokenizer, terms }: Analyzer,
  { tokens, source }: TokenizedText,
  [from, to]: [number, number],
) {
  const cellTokens = Array.from({ length: Math.min(to - from, MAX_CELL_TOKEN_COUNT) }, (_, index) => ({
    term: truncateText(terms.getText(tokens.keys[from + index]), 200),
    ...(subwordTokenizer && describeSubwordToken(subwordTokenizer, tokens, from + index, source.text)),
  }));
  return { tokens: cellTokens, omittedCount: to - from - cellTokens.length };
}

/** Keyed by analyzer, then by a document's `counts` object, whose identity changes only when its text changes. */
const documentTotalsCache = new WeakMap<Analyzer, WeakMap<TermCounts, Promise<TokenizerTotals>>>();

function getDocumentTotals(analyzer: Analyzer, { text, counts }: CountedDocument): Promise<TokenizerTotals> {
  const cache = documentTotalsCache.get(analyzer) ?? new WeakMap<TermCounts, Promise<TokenizerTotals>>();
  documentTotalsCache.set(analyzer, cache);
  const totals =
    cache.get(counts) ?? analyzer.countTerms(text).then((termCounts) => getTokenizerTotals(analyzer, termCounts));
  cache.set(counts, totals);
  return totals;
}

export interface FileTotals {
  name: string;
  sourceId: string;
  characterCount: number;
  totals: TokenizerTotals[];
}

const memoizeFileTotals = createWeakMemo<
  readonly CountedDocument[],
  Promise<{ corpusTotals: FileTotals; files: FileTotals[] }>
>();

/** Returns each tokenizer's totals for the corpus, and for files [`from`, `to`) summed over their documents. */
export async function compareTokenizersOnFiles(corpusIndex: CorpusIndex, names: string[], from: number, to: number) {
  const analyzers = await loadAnalyzers(corpusIndex, names);
  const { documents } = await corpusIndex.getFittedCorpus();
  const { corpusTotals, files } = await memoizeFileTotals(documents, [names.join('\n')], () =>
    computeFileTotals(analyzers, documents),
  );
  return { names, corpusTotals, from, totalCount: files.length, rows: files.slice(from, to) };
}

async function computeFileTotals(analyzers: Analyzer[], documents: readonly CountedDocument[]) {
  const createEmptyTotals = (name: string, sourceId: string): FileTotals => ({
    name,
    sourceId,
    characterCount: 0,
    totals: analyzers.map(() => ({ tokenCount: 0, unknownCount: 0 })),
  });
  const corpusTotals = createEmptyTotals('', '');
  const files = new Map<Source, FileTotals>();
  const yieldIfDue = createYieldPoint();
  for (const document of documents) {
    const { source, text } = document;
    const file = files.get(source) ?? createEmptyTotals(source.name, source.id);
    files.set(source, file);
    const documentTotals = await Promise.all(analyzers.map((analyzer) => getDocumentTotals(analyzer, document)));
    const characterCount = countCodePoints(text);
    for (const sum of [file, corpusTotals]) {
      sum.characterCount += characterCount;
      documentTotals.forEach(({ tokenCount, unknownCount }, tokenizerIndex) => {
        sum.totals[tokenizerIndex].tokenCount += tokenCount;
        sum.totals[tokenizerIndex].unknownCount += unknownCount;
      });
    }
    await yieldIfDue();
  }
  return { corpusTotals, files: [...files.values()] };
}
