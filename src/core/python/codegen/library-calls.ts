// Generates a call to scikit-learn, Keras or gensim when that library implements the whole recipe. Each `tryEmit`
// function returns whether it does, and if so emits `terms` and either `matrix` or, for one-hot output, `ids_of(text)`.

import { findDifferingFields, PRESETS } from '../../recipe/presets.ts';
import type { Recipe, Threshold } from '../../recipe/schema.ts';
import { getStageFields } from '../../recipe/stages.ts';
import { getTokenizer, TOKENIZERS } from '../../recipe/tokenizers.ts';
import { loadStopWords } from '../../tokenization/token-filters.ts';
import { getWeightFactors } from '../../vectorization/weighting.ts';
import {
  formatCall,
  formatFloat,
  formatLiteral,
  formatRawLiteral,
  type ScriptBuilder,
  type ScriptSpec,
} from './script-builder.ts';

/** Returns the keyword arguments that make a scikit-learn vectorizer tokenize as `recipe` does. */
export function getScikitLearnTokenizerArguments(recipe: Recipe) {
  const { scikitLearnAnalyzer = 'word' } = getTokenizer(recipe);
  return {
    analyzer: scikitLearnAnalyzer !== 'word' && formatLiteral(scikitLearnAnalyzer),
    token_pattern: recipe.pattern !== null && formatRawLiteral(recipe.pattern),
    lowercase: recipe.case === 'keep' && 'False',
    strip_accents: recipe.accents !== 'keep' && (recipe.accents === 'strip' ? '"unicode"' : '"ascii"'),
  };
}

export const formatNgramRange = ({ ngrams: [minSize, maxSize] }: Recipe) => maxSize > 1 && `(${minSize}, ${maxSize})`;

const formatThreshold = (value: Threshold) =>
  'count' in value ? String(Math.max(1, value.count)) : formatFloat(value.proportion);

function differsOnlyIn(recipe: Recipe, preset: Recipe, fields: (keyof Recipe)[]): boolean {
  const ignoredFields = [...fields, ...getStageFields('sequences', 'labels')];
  return findDifferingFields(recipe, preset).every((field) => ignoredFields.includes(field));
}

export async function tryEmitScikitLearn(
  script: ScriptBuilder,
  { recipe, vocabulary, isFixed, oneHot }: ScriptSpec,
): Promise<boolean> {
  const { tf, idf, norm } = getWeightFactors(oneHot ? { ...recipe, weight: 'count' } : recipe);
  const isSupported =
    getTokenizer(recipe).library === 'scikit-learn' &&
    recipe.stemmer === 'none' &&
    (recipe.order === 'code-point' || isFixed) &&
    !(recipe.padding || recipe.unknown || vocabulary.statistics !== vocabulary) &&
    tf !== 'relative' &&
    (idf === 'none' || idf === 'smooth' || (idf === 'plus-one' && !isFixed)) &&
    (recipe.logBase === 'e' || (idf === 'none' && tf !== 'log'));
  if (!isSupported) return false;

  const isWeighted = tf === 'log' || idf !== 'none' || norm !== 'none';
  const name = isWeighted ? 'TfidfVectorizer' : 'CountVectorizer';
  const { cutoff } = vocabulary.pruning;
  const isCutoffAmbiguous = cutoff !== undefined && (cutoff.isTied || (tf === 'binary') !== (recipe.tf === 'binary'));
  const [minDf, maxDf] = [formatThreshold(recipe.minDf), formatThreshold(recipe.maxDf)];
  const vocabularyArguments =
    isFixed || isCutoffAmbiguous
      ? { vocabulary: script.addVariable('vocabulary', vocabulary.listTerms()) }
      : {
          min_df: minDf !== '1' && minDf,
          max_df: maxDf !== '1.0' && maxDf,
          max_features: recipe.maxTerms ?? undefined,
        };
  const stopWords =
    recipe.stopWords === 'scikit-learn'
      ? '"english"'
      : recipe.stopWords !== 'none' && script.addVariable('stop_words', await loadStopWords(recipe));
  const weightingArguments = isWeighted && {
    sublinear_tf: tf === 'log' && 'True',
    use_idf: idf === 'none' && 'False',
    smooth_idf: idf === 'plus-one' && 'False',
    norm: norm !== 'l2' && (norm === 'l1' ? '"l1"' : 'None'),
  };
  const tokenizerArguments = {
    ...getScikitLearnTokenizerArguments(recipe),
    stop_words: stopWords,
    ngram_range: formatNgramRange(recipe),
  };
  script.addImport(`from sklearn.feature_extraction.text import ${name}`, 'scikit-learn');
  script.addBlock(
    cutoff?.isTied && '# The cap falls within a tie, which scikit-learn breaks by chance. So the terms are given.',
    `vectorizer = ${formatCall(name, { ...tokenizerArguments, ...vocabularyArguments, binary: tf === 'binary' && 'True', ...weightingArguments })}`,
    oneHot ? 'vectorizer.fit(documents)' : 'matrix = vectorizer.fit_transform(documents)',
    'terms = list(vectorizer.get_feature_names_out())',
  );
  if (oneHot)
    script.addBlock(
      'def ids_of(text):',
      '    index = vectorizer.vocabulary_',
      '    return [index[term] for term in vectorizer.build_analyzer()(text) if term in index]',
    );
  return true;
}

const KERAS_MODES = { binary: '"multi_hot"', count: '"count"', tf: '"count"', tfidf: '"tf_idf"' };

export function tryEmitKeras(script: ScriptBuilder, { recipe, oneHot }: ScriptSpec): boolean {
  const { tokenizer, ngrams, maxTerms, weight } = recipe;
  const isSupported =
    TOKENIZERS[tokenizer].library === 'keras' &&
    differsOnlyIn(recipe, PRESETS.keras, ['tokenizer', 'case', 'ngrams', 'maxTerms', 'weight', 'padding']) &&
    (recipe.padding || !oneHot);
  if (!isSupported) return false;

  const standardizations = [
    recipe.case === 'lower' && 'lower',
    TOKENIZERS[tokenizer].removesPunctuation && 'strip_punctuation',
  ].filter(Boolean);
  const sizes = Array.from({ length: ngrams[1] - ngrams[0] + 1 }, (_, index) => ngrams[0] + index);
  const layer = formatCall('TextVectorization', {
    max_tokens: maxTerms !== null && maxTerms + (oneHot ? 2 : 1),
    standardize: standardizations.length < 2 && (standardizations[0] ? formatLiteral(standardizations[0]) : 'None'),
    split: TOKENIZERS[tokenizer].unit === 'character' && '"character"',
    ngrams: ngrams[1] > 1 && (ngrams[0] === 1 ? ngrams[1] : `(${sizes.join(', ')},)`),
    ...(!oneHot && { output_mode: KERAS_MODES[weight] }),
  });
  script.addImport('from keras.layers import TextVectorization', 'keras tensorflow');
  script.addBlock(
    `layer = ${layer}`,
    'layer.adapt(documents)',
    'terms = [str(term) for term in layer.get_vocabulary()]',
    !oneHot && 'matrix = layer(documents).numpy()  # dense, and in 32-bit floats',
  );
  if (oneHot) script.addBlock('def ids_of(text):', '    return layer([text]).numpy()[0].tolist()');
  return true;
}

export function tryEmitGensim(script: ScriptBuilder, { recipe, oneHot }: ScriptSpec): boolean {
  const { accents, weight } = recipe;
  if (!differsOnlyIn(recipe, PRESETS.gensim, ['accents', 'weight']) || accents === 'ascii' || weight === 'binary')
    return false;
  const options = accents === 'strip' ? ', deacc=True' : '';
  script.addImport('from gensim.corpora import Dictionary', 'gensim');
  script.addImport('from gensim.utils import simple_preprocess');
  script.addBlock(
    `tokens = [simple_preprocess(document${options}) for document in documents]`,
    'dictionary = Dictionary(tokens, prune_at=None)',
    'terms = [dictionary[id] for id in range(len(dictionary))]',
  );
  if (oneHot) {
    script.addBlock(
      'def ids_of(text):',
      `    return [id for id in dictionary.doc2idx(simple_preprocess(text${options})) if id >= 0]`,
    );
    return true;
  }
  script.addImport('from gensim.matutils import corpus2csc');
  if (weight === 'tfidf') script.addImport('from gensim.models import TfidfModel');
  script.addBlock(
    'bags = [dictionary.doc2bow(each) for each in tokens]',
    `matrix = corpus2csc(${weight === 'tfidf' ? 'TfidfModel(bags)[bags]' : 'bags'}, len(terms)).T`,
  );
  return true;
}
