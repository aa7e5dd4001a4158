import { getKeys } from '../recipe/languages.ts';
import { PRESETS } from '../recipe/presets.ts';
import type { Recipe, Threshold } from '../recipe/schema.ts';
import { DEFAULT_PATTERN, TOKENIZERS, type TokenizerName } from '../recipe/tokenizers.ts';
import { findPatternError } from '../regex/compiler.ts';
import { UserError } from '../util/errors.ts';
import { compareCodePoints } from '../util/unicode.ts';
import { sortTermsById, validateTerms } from '../vectorization/fixed-terms.ts';
import {
  type ArgumentParser,
  allowNone,
  type CallArgumentReader,
  createEnumParser,
  createIntegerParser,
  parseBoolean,
  parseNgramSize,
  parseNone,
  parseString,
  parseStringList,
  throwInvalidValue,
} from './call-arguments.ts';

const TOKENIZER_BY_ANALYZER: Record<string, TokenizerName> = Object.fromEntries(
  getKeys(TOKENIZERS).flatMap((name) => {
    const { scikitLearnAnalyzer } = TOKENIZERS[name];
    return scikitLearnAnalyzer ? [[scikitLearnAnalyzer, name]] : [];
  }),
);

export function readScikitLearnRecipe(args: CallArgumentReader, isTfidf: boolean): Recipe {
  args.skip(['input', 'encoding', 'decode_error'], 'is about reading files, which Lexiscope does by its own settings');
  args.read('preprocessor', parseNone, null);
  args.read('dtype', createDtypeParser(isTfidf), null);
  return {
    ...PRESETS['scikit-learn'],
    case: args.read('lowercase', parseBoolean, true) ? 'lower' : 'keep',
    accents:
      args.read('strip_accents', allowNone(createEnumParser({ unicode: 'strip', ascii: 'ascii' })), null) ?? 'keep',
    ngrams: args.read('ngram_range', parseNgramRange, [1, 1]),
    ...readTokenizationFields(args),
    ...readVocabularyFields(args),
    ...(isTfidf ? readTfidfFields(args) : readCountFields(args)),
  };
}

function readTokenizationFields(args: CallArgumentReader): Partial<Recipe> {
  const tokenizer = args.read('analyzer', createEnumParser(TOKENIZER_BY_ANALYZER), 'scikit-learn');
  if (TOKENIZERS[tokenizer].unit !== 'word') {
    args.skip(['tokenizer', 'token_pattern', 'stop_words'], 'has no effect unless analyzer is "word"');
    return { tokenizer };
  }
  args.read('tokenizer', parseNone, null);
  const pattern = args.read('token_pattern', parseTokenPattern, DEFAULT_PATTERN);
  return {
    ...(pattern !== DEFAULT_PATTERN && { tokenizer: 'pattern', pattern }),
    stopWords: args.read('stop_words', allowNone(parseStopWords), null) ?? 'none',
  };
}

function readVocabularyFields(args: CallArgumentReader): Partial<Recipe> {
  const vocabulary = args.read('vocabulary', allowNone(parseScikitLearnVocabulary), null);
  if (vocabulary) args.skip(['min_df', 'max_df', 'max_features'], 'has no effect on a given vocabulary');
  return {
    vocabulary,
    minDf: args.read('min_df', parseThreshold, { count: 1 }),
    maxDf: args.read('max_df', parseThreshold, { proportion: 1 }),
    maxTerms: args.read('max_features', allowNone(createIntegerParser(1)), null),
  };
}

const readCountFields = (args: CallArgumentReader): Partial<Recipe> =>
  args.read('binary', parseBoolean, false) ? { weight: 'binary', tf: 'binary' } : { weight: 'count' };

function readTfidfFields(args: CallArgumentReader): Partial<Recipe> {
  const tf = args.read('sublinear_tf', parseBoolean, false) ? 'log' : 'count';
  const idf = args.read('smooth_idf', parseBoolean, true) ? 'smooth' : 'plus-one';
  return {
    tf: args.read('binary', parseBoolean, false) ? 'binary' : tf,
    idf: args.read('use_idf', parseBoolean, true) ? idf : 'none',
    norm: args.read('norm', allowNone(createEnumParser({ l1: 'l1', l2: 'l2' })), 'l2') ?? 'none',
  };
}

const parseThreshold: ArgumentParser<Threshold> = (value) => {
  if (value.type === 'float' && value.value >= 0 && value.value <= 1) return { proportion: value.value };
  if (value.type === 'int' && value.value >= 1 && Number.isSafeInteger(value.value)) return { count: value.value };
  return throwInvalidValue('an integer of at least 1, or a proportion from 0.0 to 1.0', value);
};

const parseNgramRange: ArgumentParser<[number, number]> = (value) => {
  if (value.type !== 'tuple' || value.items.length !== 2) return throwInvalidValue('a tuple such as (1, 2)', value);
  const [minSize, maxSize] = value.items.map(parseNgramSize);
  return minSize <= maxSize ? [minSize, maxSize] : throwInvalidValue('in the order (min_n, max_n)', value);
};

const parseStopWords: ArgumentParser<Recipe['stopWords']> = (value) => {
  if (value.type === 'str' && value.value === 'english') return 'scikit-learn';
  return value.type === 'list' ? parseStringList(value) : throwInvalidValue('"english" or a list of words', value);
};

const parseTokenPattern: ArgumentParser<string> = (value) => {
  const errorMessage = findPatternError(parseString(value));
  if (errorMessage) throw new UserError('INVALID_PATTERN', errorMessage);
  return parseString(value);
};

const parseScikitLearnVocabulary: ArgumentParser<string[]> = (value) => {
  if (value.type === 'set') return [...new Set(parseStringList(value))].sort(compareCodePoints);
  if (value.type !== 'dict') return validateTerms(parseStringList(value));
  const entries = value.entries.map(([term, id]) =>
    term.type === 'str' && id.type === 'int'
      ? ([term.value, id.value] as const)
      : throwInvalidValue('a mapping of terms to integer ids', value),
  );
  return sortTermsById([...new Map(entries)]);
};

/** Creates the parser for `dtype`, an identifier. It accepts only types that represent every matrix value exactly. */
const createDtypeParser =
  (isTfidf: boolean): ArgumentParser<null> =>
  (value) => {
    const name = value.type === 'code' ? value.text.replace(/^(?:np|numpy)\./, '') : parseString(value);
    if ((isTfidf ? /^(?:float|float64|double)$/ : /^(?:(?:u?int|float)(?:32|64)?|double)$/).test(name)) return null;
    if (!/^(?:u?int|float|bool)[\d_]*$/.test(name)) return throwInvalidValue('a number type such as np.float64', value);
    throw new UserError('UNSUPPORTED_ARGUMENT', `is ${name}, but Lexiscope computes 64-bit floats: use np.float64`);
  };
