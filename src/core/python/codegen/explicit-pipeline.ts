// Generates explicit Python code for each stage of a recipe that no single library call implements.

import type { Recipe } from '../../recipe/schema.ts';
import { TOKENIZERS } from '../../recipe/tokenizers.ts';
import { getNgramSeparator } from '../../tokenization/scanner-factory.ts';
import { loadStopWords } from '../../tokenization/token-filters.ts';
import { type Formula, IDF_FORMULAS, type LogBase, TF_FORMULAS } from '../../vectorization/formulas.ts';
import { NO_ID } from '../../vectorization/vocabulary.ts';
import { getWeightFactors } from '../../vectorization/weighting.ts';
import { formatFloat, formatLiteral, type ScriptBuilder, type ScriptSpec } from './script-builder.ts';
import { emitFunction, emitSplitFunction } from './tokenizers.ts';

/** Emits the definitions of `terms`, `analyze(text)` and `ids_of(text)`. */
export async function emitEncoder(script: ScriptBuilder, spec: ScriptSpec): Promise<void> {
  const { recipe, vocabulary } = spec;
  if (recipe.model !== null) return emitSubwordEncoder(script, recipe.model, spec);
  emitSplitFunction(script, spec);
  await emitAnalyzeFunction(script, recipe);
  if (spec.isFixed) script.addVariable('terms', vocabulary.listTerms());
  else emitVocabulary(script, spec);
  const { specialTokenCount, unknownId } = vocabulary;
  script.addBlock(
    `index = {term: id for id, term in enumerate(terms)${specialTokenCount > 0 ? ` if id >= ${specialTokenCount}` : ''}}`,
  );
  emitFunction(script, 'ids_of(text)', [
    unknownId === NO_ID
      ? 'return [index[term] for term in analyze(text) if term in index]'
      : `return [index.get(term, ${unknownId}) for term in analyze(text)]`,
  ]);
}

function emitSubwordEncoder(
  script: ScriptBuilder,
  tokenizerName: string,
  { tokenizerFile, vocabulary }: ScriptSpec,
): void {
  if (tokenizerFile) script.addImport('from tokenizers import Tokenizer', 'tokenizers');
  else script.addImport('import tiktoken', 'tiktoken');
  script.addBlock(
    tokenizerFile
      ? `tokenizer = Tokenizer.from_file(${formatLiteral(tokenizerFile)})\ntokenizer.no_padding()\ntokenizer.no_truncation()`
      : `tokenizer = tiktoken.get_encoding(${formatLiteral(tokenizerName)})`,
    `terms = range(${vocabulary.size})`,
  );
  emitFunction(script, 'ids_of(text)', [
    tokenizerFile ? 'return tokenizer.encode(text).ids' : 'return tokenizer.encode_ordinary(text)',
  ]);
}

async function emitAnalyzeFunction(script: ScriptBuilder, recipe: Recipe): Promise<void> {
  const { stemmer, ngrams, tokenizer } = recipe;
  const stopWords = await loadStopWords(recipe);
  const ignoresCase = !TOKENIZERS[tokenizer].library;
  const formatCaseFold = (term: string) => (ignoresCase ? `${term}.replace("İ", "i").lower()` : term);
  if (stopWords.length > 0)
    script.addBlock(
      `dropped = {${formatCaseFold(ignoresCase ? 'spell(word)' : 'word')} for word in ${script.addVariable('stop_words', stopWords)}}`,
    );
  if (stemmer !== 'none') {
    script.addImport('import snowballstemmer', 'snowballstemmer');
    script.addBlock(`stem = snowballstemmer.stemmer("${stemmer}").stemWord`);
  }
  const joinsNgrams = ngrams[1] > 1 && TOKENIZERS[tokenizer].preTokenizer !== 'word-bounded-ngrams';
  if (!joinsNgrams && stemmer === 'none' && stopWords.length === 0) return script.addBlock('analyze = split');
  const sizes = `range(${ngrams[0]}, ${ngrams[1] + 1})`;
  emitFunction(script, 'analyze(text)', [
    'tokens = split(text)',
    stopWords.length > 0 && `tokens = [term for term in tokens if ${formatCaseFold('term')} not in dropped]`,
    stemmer !== 'none' && 'tokens = [len(term) <= 200 and stem(term) or term for term in tokens]',
    joinsNgrams
      ? `return ["${getNgramSeparator(recipe)}".join(tokens[at : at + n]) for n in ${sizes} for at in range(len(tokens) - n + 1)]`
      : 'return tokens',
  ]);
}

function emitVocabulary(script: ScriptBuilder, { recipe, vocabulary }: ScriptSpec): void {
  const { order, maxTerms, minDf, maxDf } = recipe;
  const [minDfExpression, maxDfExpression] = [minDf, maxDf].map((threshold) =>
    'count' in threshold ? threshold.count : `${formatFloat(threshold.proportion)} * len(documents)`,
  );
  const hasThresholds = minDfExpression !== 1 || maxDfExpression !== '1.0 * len(documents)';
  const isOrderedByCount = order === 'frequency' || order === 'keras';
  const rankingCounter = maxTerms !== null && (recipe.tf === 'binary' ? 'frequency' : 'total');
  const termIterable = order === 'gensim' ? 'sorted(each)' : 'each';
  script.addImport('from collections import Counter');
  script.addBlock(
    'analyzed = [analyze(document) for document in documents]',
    `total = Counter(term for each in analyzed for term in ${termIterable})`,
    (hasThresholds || rankingCounter === 'frequency') &&
      'frequency = Counter(term for each in analyzed for term in set(each))',
    order === 'keras' && recipe.unknown && 'del total["[UNK]"]',
    `terms = sorted(total${order === 'keras' ? ', reverse=True' : ''})`,
    hasThresholds && `terms = [term for term in terms if ${minDfExpression} <= frequency[term] <= ${maxDfExpression}]`,
    rankingCounter && `kept = set(sorted(terms, key=lambda term: -${rankingCounter}[term])[:${maxTerms}])`,
    rankingCounter && 'terms = [term for term in terms if term in kept]',
    isOrderedByCount && 'terms.sort(key=lambda term: -total[term])',
    !isOrderedByCount &&
      order !== 'code-point' &&
      'terms.sort(key={term: place for place, term in enumerate(total)}.get)  # as first seen',
    vocabulary.specialTokenCount > 0 &&
      `terms = ${formatLiteral(vocabulary.listTerms().slice(0, vocabulary.specialTokenCount))} + terms`,
  );
}

const NUMPY_LOGARITHMS = { e: 'np.log', 2: 'np.log2', 10: 'np.log10' };

function formatNumpyExpression(formula: Formula, base: LogBase): string {
  if (!Array.isArray(formula)) return String(formula);
  const [operator, ...operands] = formula;
  const [left, right] = operands.map((operand) => {
    const text = formatNumpyExpression(operand, base);
    return operator === '/' && Array.isArray(operand) && operand[0] === '+' ? `(${text})` : text;
  });
  if (operator === 'log') return `${NUMPY_LOGARITHMS[base]}(${left})`;
  return operator === 'min' ? `np.minimum(${left}, ${right})` : `${left} ${operator} ${right}`;
}

/** Emits the definition of `matrix`. The script must already define `ids_of`. */
export function emitWeightedMatrix(script: ScriptBuilder, { recipe, vocabulary, isFixed }: ScriptSpec): void {
  const { tf, idf, norm } = getWeightFactors(recipe);
  const { statistics, unknownId, specialTokenCount } = vocabulary;
  const analyzerName = recipe.model === null ? 'analyze' : 'ids_of';
  script.addImport('import numpy as np', 'numpy');
  script.addImport('from scipy import sparse', 'scipy');
  script.addBlock(
    'cells = [(row, id) for row, document in enumerate(documents) for id in ids_of(document)]',
    'matrix = sparse.coo_matrix((np.ones(len(cells)), np.array(cells, int).reshape(-1, 2).T), (len(documents), len(terms)))',
    'matrix.sum_duplicates()',
    tf !== 'count' && 'count = matrix.data',
    tf === 'relative' && `length = np.array([len(${analyzerName}(document)) for document in documents])[matrix.row]`,
    tf !== 'count' && `matrix.data = ${formatNumpyExpression(TF_FORMULAS[tf], recipe.logBase)}`,
  );
  if (idf !== 'none') {
    const formula = formatNumpyExpression(IDF_FORMULAS[idf], recipe.logBase);
    script.addBlock(
      statistics === vocabulary
        ? 'N, df = len(documents), np.bincount(matrix.col, minlength=len(terms))'
        : `N, df = ${statistics.documentCount}, np.array(${script.addVariable('frozen_df', Array.from(statistics.documentFrequency))})`,
      isFixed || specialTokenCount > 0
        ? `with np.errstate(all="ignore"):\n    idf = np.nan_to_num(${formula}, posinf=0, neginf=0)`
        : `idf = ${formula}`,
      unknownId !== NO_ID &&
        `idf[${unknownId}] = np.delete(idf, ${formatLiteral([vocabulary.paddingId, unknownId].filter((id) => id !== NO_ID))}).mean()`,
      'matrix.data *= idf[matrix.col]',
    );
  }
  if (norm !== 'none') script.addImport('from sklearn import preprocessing', 'scikit-learn');
  script.addBlock(
    norm === 'none' ? 'matrix = matrix.tocsr()' : `matrix = preprocessing.normalize(matrix.tocsr(), "${norm}")`,
    vocabulary.firstColumn > 0 && 'matrix, terms = matrix[:, 1:], terms[1:]  # padding has no column',
  );
}
