import { PRESETS } from '../recipe/presets.ts';
import type { Recipe } from '../recipe/schema.ts';
import { UserError } from '../util/errors.ts';
import { validateTerms } from '../vectorization/fixed-terms.ts';
import { PADDING_TERM, UNKNOWN_TERM } from '../vectorization/vocabulary.ts';
import {
  type ArgumentParser,
  allowNone,
  type CallArgumentReader,
  createEnumParser,
  createIntegerParser,
  parseBoolean,
  parseNgramSize,
  parseStringList,
  throwInvalidValue,
} from './call-arguments.ts';

/** The parameters of `TextVectorization`, in positional order. */
export const KERAS_PARAMETER_NAMES = [
  'max_tokens',
  'standardize',
  'split',
  'ngrams',
  'output_mode',
  'output_sequence_length',
  'pad_to_max_tokens',
  'vocabulary',
  'idf_weights',
  'sparse',
  'ragged',
  'encoding',
  'name',
];

const DEFAULT_STANDARDIZATION = { lowercase: true, stripPunctuation: true };
const STANDARDIZATIONS = {
  lower_and_strip_punctuation: DEFAULT_STANDARDIZATION,
  lower: { lowercase: true, stripPunctuation: false },
  strip_punctuation: { lowercase: false, stripPunctuation: true },
};
const OUTPUT_MODES = {
  int: 'ids',
  one_hot: 'binary',
  multi_hot: 'binary',
  binary: 'binary',
  count: 'count',
  tf_idf: 'tfidf',
  'tf-idf': 'tfidf',
} as const;

export function readKerasRecipe(args: CallArgumentReader): Recipe {
  args.skip(
    ['name', 'sparse', 'ragged', 'encoding', 'dtype', 'trainable'],
    'does not change the terms or their values',
  );
  const mode = args.read('output_mode', createEnumParser(OUTPUT_MODES), 'ids');
  const standardize = args.read('standardize', allowNone(createEnumParser(STANDARDIZATIONS)), DEFAULT_STANDARDIZATION);
  const split = args.read('split', createEnumParser({ whitespace: 'keras', character: 'keras-characters' }), 'keras');
  // Only `output_mode="int"` has a padding token. `max_tokens` includes the special tokens.
  const hasPadding = mode === 'ids';
  const specialTokenCount = hasPadding ? 2 : 1;
  const maxTokens = args.read('max_tokens', allowNone(createIntegerParser(specialTokenCount + 1)), null);
  const maxLength = args.read('output_sequence_length', allowNone(createIntegerParser(1)), null);
  if (maxLength && !hasPadding) args.reject('output_sequence_length', 'requires output_mode="int"');
  if (args.read('pad_to_max_tokens', parseBoolean, false) && !hasPadding)
    args.reject('pad_to_max_tokens', 'is not supported: it adds columns that have no term');
  args.read('idf_weights', allowNone(rejectIdfWeights), null);
  const vocabulary = args.read('vocabulary', allowNone(parseKerasVocabulary), null);
  return {
    ...PRESETS.keras,
    tokenizer: standardize?.stripPunctuation ? split : `${split}-and-punctuation`,
    case: standardize?.lowercase ? 'lower' : 'keep',
    ngrams: args.read('ngrams', allowNone(parseKerasNgrams), null) ?? [1, 1],
    maxTerms: maxTokens && !vocabulary ? maxTokens - specialTokenCount : null,
    vocabulary,
    padding: hasPadding,
    maxLength: hasPadding ? maxLength : null,
    weight: hasPadding ? 'tfidf' : mode,
  };
}

const parseKerasNgrams: ArgumentParser<[number, number]> = (value) => {
  if (value.type !== 'tuple') return [1, parseNgramSize(value)];
  const sizes = value.items.map(parseNgramSize);
  const isRange = sizes.length > 0 && sizes.every((size, index) => size === sizes[0] + index);
  return isRange
    ? [sizes[0], sizes[sizes.length - 1]]
    : throwInvalidValue('consecutive ascending sizes, such as (2, 3)', value);
};

const parseKerasVocabulary: ArgumentParser<Recipe['vocabulary']> = (value) => {
  if (value.type === 'str') return { file: value.value };
  if (value.type === 'set') return throwInvalidValue('a list of strings', value);
  return validateTerms(parseStringList(value).filter((term) => term !== PADDING_TERM && term !== UNKNOWN_TERM));
};

const rejectIdfWeights: ArgumentParser<never> = () => {
  throw new UserError('UNSUPPORTED_ARGUMENT', 'is not supported: use a frozen vocabulary to supply the IDF');
};
