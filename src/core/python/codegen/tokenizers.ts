// Generates the Python function `split(text)`, which returns the normalized tokens of `text`, for each tokenizer.

import type { Recipe } from '../../recipe/schema.ts';
import { getTokenizer, TOKENIZERS } from '../../recipe/tokenizers.ts';
import { splitUnspacedScripts, WORD_RULE } from '../../tokenization/pre-token-rules.ts';
import { PreTokenizer } from '../../tokenization/pre-tokenizer.ts';
import { TokenList } from '../../tokenization/token-list.ts';
import { formatNgramRange, getScikitLearnTokenizerArguments } from './library-calls.ts';
import { formatCall, type ScriptBuilder, type ScriptSpec } from './script-builder.ts';

const WORD_PATTERN = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_\p{M}\u200c\u200d]|(?<=\p{L}\p{M}*)['’](?=\p{L})|(?<=\d)\.(?=\d))*`;
const SYMBOL_PATTERN = String.raw`\p{RI}{2}|[\p{P}\p{S}](?:[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\p{ExtPict}){0,30}`;
const ACCENT_PATTERN = String.raw`(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u1ab0-\u1ace\u1dc0-\u1dff]`;
const IDENTIFIER_BOUNDARY_PATTERN = String.raw`_|(?<=[\p{Ll}\p{N}]\p{M}*)(?=\p{Lu})|(?<=\p{Lu}\p{M}*)(?=\p{Lu}\p{M}*\p{Ll})`;
const formatAsciiConversion = (name: string) =>
  `${name} = normalize("NFKD", ${name}).encode("ascii", "ignore").decode()`;

export function emitSplitFunction(script: ScriptBuilder, spec: ScriptSpec): void {
  const { recipe } = spec;
  const { library, preTokenizer } = getTokenizer(recipe);
  if (library === 'scikit-learn') {
    const ngram_range = preTokenizer === 'word-bounded-ngrams' && formatNgramRange(recipe);
    script.addImport('from sklearn.feature_extraction.text import CountVectorizer', 'scikit-learn');
    script.addBlock(
      `split = ${formatCall('CountVectorizer', { ...getScikitLearnTokenizerArguments(recipe), ngram_range })}.build_analyzer()`,
    );
  } else if (library) {
    if (recipe.accents !== 'keep') script.addImport('from unicodedata import normalize');
    emitFunction(
      script,
      'split(text)',
      library === 'keras' ? generateKerasSplitBody(script, recipe) : generateGensimSplitBody(script, recipe),
    );
  } else {
    emitFunction(script, 'spell(piece)', generateNormalizerBody(script, recipe));
    emitFunction(script, 'split(text)', [
      ...generatePreTokenizerBody(script, spec),
      'return [term for term in map(spell, pieces) if term]',
    ]);
  }
}

export function emitFunction(script: ScriptBuilder, signature: string, lines: (string | false | undefined)[]): void {
  script.addBlock(`def ${signature}:`, ...lines.map((line) => line && `    ${line}`));
}

function generateKerasSplitBody(script: ScriptBuilder, { tokenizer, case: letterCase, accents }: Recipe) {
  script.addImport('import re');
  if (accents === 'strip') script.addImport('from unicodedata import combining');
  return [
    letterCase === 'lower' && 'text = re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), text)',
    accents === 'strip' && 'text = "".join(each for each in normalize("NFKD", text) if not combining(each))',
    accents === 'ascii' && formatAsciiConversion('text'),
    TOKENIZERS[tokenizer].removesPunctuation && 'text = re.sub(r"[!-/:-@\\[-`{-~]", "", text)',
    TOKENIZERS[tokenizer].unit === 'word' ? 'return re.findall(r"[^\\t-\\r ]+", text)' : 'return list(text)',
  ];
}

function generateGensimSplitBody(script: ScriptBuilder, { case: letterCase, accents }: Recipe) {
  script.addImport('from gensim.utils import tokenize', 'gensim');
  return [
    letterCase === 'lower' && 'text = text.lower()',
    accents === 'ascii' && formatAsciiConversion('text'),
    `words = tokenize(text${accents === 'strip' ? ', deacc=True' : ''})`,
    'return [word for word in words if 2 <= len(word) <= 15 and not word.startswith("_")]',
  ];
}

function generateNormalizerBody(script: ScriptBuilder, recipe: Recipe) {
  const { preservesCodePoints } = getTokenizer(recipe);
  if (!preservesCodePoints || recipe.accents !== 'keep') script.addImport('from unicodedata import normalize');
  if (recipe.accents === 'strip') script.addImport('import regex', 'regex');
  return [
    !preservesCodePoints && `piece = normalize("NFC", piece).replace("’", "'")`,
    recipe.case === 'lower' && 'piece = piece.replace("İ", "i").lower()',
    recipe.accents === 'strip' &&
      `piece = normalize("NFC", regex.sub(r"${ACCENT_PATTERN}", "", normalize("NFD", piece)))`,
    recipe.accents === 'ascii' && formatAsciiConversion('piece'),
    'return piece',
  ];
}

function generatePreTokenizerBody(script: ScriptBuilder, { recipe, documents, oneHot }: ScriptSpec) {
  const { preTokenizer } = getTokenizer(recipe);
  if (preTokenizer === 'characters') return ['pieces = list(text)'];
  if (preTokenizer === 'whitespace') return ['pieces = text.split()'];
  script.addImport('import regex', 'regex');
  const segments = collectWordSegments([...documents, ...(oneHot?.texts ?? [])]);
  const hasSegments = segments.size > 0 && Boolean(script.addVariable('segments', Object.fromEntries(segments)));
  return [
    `pattern = r"${WORD_PATTERN}"`,
    preTokenizer === 'words-and-symbols' && `pattern += r"|${SYMBOL_PATTERN}"`,
    'pieces = regex.findall(pattern, text)',
    hasSegments && '# Scripts without spaces are split by dictionary. `segments` has the phrases of these texts only.',
    hasSegments && 'pieces = [part for piece in pieces for part in segments.get(piece, [piece])]',
    preTokenizer === 'identifiers' && `border = r"${IDENTIFIER_BOUNDARY_PATTERN}"`,
    preTokenizer === 'identifiers' && 'pieces = [part for piece in pieces for part in regex.split(border, piece)]',
  ];
}

/**
 * Maps each pre-token that Intl.Segmenter splits to its words. Python has no equivalent, so the script embeds this map.
 */
function collectWordSegments(texts: string[]): Map<string, string[]> {
  const segments = new Map<string, string[]>();
  const preTokenizer = new PreTokenizer(WORD_RULE, {
    resolve: () => 0,
    emitTokens(_resolution, text, start, end) {
      const preToken = text.slice(start, end);
      const spans = segments.has(preToken) ? undefined : splitUnspacedScripts(preToken);
      if (spans && spans.length > 1)
        segments.set(
          preToken,
          spans.map((span) => preToken.slice(span.start, span.end)),
        );
    },
  });
  const unusedTokens = new TokenList();
  for (const text of texts) if (/[^\0-\u0dff]/.test(text)) preTokenizer.scan(text, unusedTokens);
  return segments;
}
