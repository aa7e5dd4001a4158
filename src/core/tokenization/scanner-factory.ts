import type { Recipe } from '../recipe/schema.ts';
import { DEFAULT_PATTERN, getTokenizer } from '../recipe/tokenizers.ts';
import { NON_WHITESPACE_RULE, PYTHON_WORD_RULE } from '../regex/character-set.ts';
import { PatternMatcher } from '../regex/matcher.ts';
import { UserError } from '../util/errors.ts';
import { getCodePoint } from '../util/unicode.ts';
import { createNgramScanner } from './ngrams.ts';
import type { PreTokenResolver } from './packed-token-cache.ts';
import {
  KERAS_NON_WHITESPACE_RULE,
  PYTHON_LETTER_RULE,
  splitIdentifier,
  splitUnspacedScripts,
  WORD_OR_SYMBOL_RULE,
  WORD_RULE,
} from './pre-token-rules.ts';
import { type CharacterClassRule, createCharacterScanner, PreTokenizer } from './pre-tokenizer.ts';
import type { StringTable } from './string-table.ts';
import { SurfaceFormCache, type TermPipeline } from './surface-form-cache.ts';
import { createTermConverter } from './token-filters.ts';
import type { Scanner } from './token-list.ts';
import { WordBoundedNgramGenerator } from './word-bounded-ngrams.ts';

/** Returns the separator between the terms of an n-gram or of a decoded text. */
export const getTermSeparator = (recipe: Recipe): string => (getTokenizer(recipe).unit === 'word' ? ' ' : '');

/** Like `getTermSeparator`, except that Keras also separates the characters of an n-gram with spaces. */
export const getNgramSeparator = (recipe: Recipe): string =>
  getTokenizer(recipe).library === 'keras' ? ' ' : getTermSeparator(recipe);

/** Creates the scanner for `recipe`: pre-tokenizer, term pipeline and n-grams. It interns its terms in `terms`. */
export async function createScanner(recipe: Recipe, terms: StringTable): Promise<Scanner> {
  const toTerm = await createTermConverter(recipe);
  const addNgramStage = (scanTokens: Scanner) =>
    createNgramScanner(scanTokens, recipe.ngrams, terms, getNgramSeparator(recipe));
  const bypassCache = getTokenizer(recipe).library !== undefined && recipe.stemmer === 'none';
  const createRuleScanner = (rule: CharacterClassRule, splitPreToken?: TermPipeline['splitPreToken']) =>
    addNgramStage(createPreTokenScanner(new SurfaceFormCache(terms, { splitPreToken, toTerm, bypassCache }), rule));

  switch (getTokenizer(recipe).preTokenizer) {
    case 'pattern': {
      const matcher = new PatternMatcher(recipe.pattern ?? DEFAULT_PATTERN);
      const { repeatedCharacterSet } = matcher.program;
      if (repeatedCharacterSet)
        return createRuleScanner({
          member: { test: (character) => repeatedCharacterSet.contains(getCodePoint(character, 0)) },
        });
      const resolver = new SurfaceFormCache(terms, { toTerm });
      return addNgramStage((text, tokens) =>
        matcher.findAll(text, (start, end) =>
          resolver.emitTokens(resolver.resolve(text, start, end), text, start, end, tokens),
        ),
      );
    }
    case 'subword':
      throw new UserError('INVALID_RECIPE', '"tokenizer" is "model", but "model" is not set.');
    case 'words':
      return createRuleScanner(WORD_RULE, splitUnspacedScripts);
    case 'words-and-symbols':
      return createRuleScanner(WORD_OR_SYMBOL_RULE, splitUnspacedScripts);
    case 'identifiers':
      return createRuleScanner(WORD_RULE, splitIdentifier);
    case 'whitespace':
      return createRuleScanner(NON_WHITESPACE_RULE);
    case 'python-words':
      return createRuleScanner(PYTHON_WORD_RULE);
    case 'ascii-whitespace':
      return createRuleScanner(KERAS_NON_WHITESPACE_RULE);
    case 'python-letters':
      return createRuleScanner(PYTHON_LETTER_RULE);
    case 'word-bounded-ngrams':
      return createPreTokenScanner(new WordBoundedNgramGenerator(terms, recipe.ngrams), NON_WHITESPACE_RULE);
    case 'characters':
      return addNgramStage(createCharacterScanner(new SurfaceFormCache(terms, { toTerm })));
  }
}

function createPreTokenScanner(resolver: PreTokenResolver, rule: CharacterClassRule): Scanner {
  const preTokenizer = new PreTokenizer(rule, resolver);
  return (text, tokens) => preTokenizer.scan(text, tokens);
}
