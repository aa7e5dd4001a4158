// The definitions of the tokenizers, as plain data, so that the webview can import them. Other modules read these
// properties instead of testing a tokenizer's name.

/** How a text is split into tokens. `tokenization/scanner-factory.ts` implements each. */
export type PreTokenizerName =
  | 'words'
  | 'words-and-symbols'
  | 'identifiers'
  | 'whitespace'
  | 'ascii-whitespace'
  | 'python-words'
  | 'python-letters'
  | 'characters'
  | 'word-bounded-ngrams'
  | 'pattern'
  | 'subword';

export interface TokenizerDefinition {
  label: string;
  unit: 'word' | 'character' | 'subword';
  preTokenizer: PreTokenizerName;
  /**
   * The library that the tokenizer reproduces. Built-in tokenizers split first, then normalize each token. Library
   * tokenizers normalize the whole text first, which can change token boundaries.
   */
  library?: 'scikit-learn' | 'keras' | 'gensim';
  /** The `analyzer` argument that selects this tokenizer in a scikit-learn vectorizer. */
  scikitLearnAnalyzer?: 'word' | 'char' | 'char_wb';

  /** Deletes ASCII punctuation from the text before splitting. */
  removesPunctuation?: boolean;
  /** Replaces each sequence of two or more whitespace characters by one space before splitting. */
  collapsesWhitespace?: boolean;
  /** Keeps each token's code points and apostrophes, instead of converting them to NFC and U+0027. */
  preservesCodePoints?: boolean;
  /** In code points. Shorter terms are dropped. Defaults to 1. */
  minTermLength?: number;
  maxTermLength?: number;
  dropsLeadingUnderscore?: boolean;

  /** The regex class of a word's characters, if the tokenizer ends a token at a combining mark. */
  wordCharacterClass?: string;
  /** Whether the pre-tokenizer can skip letters or digits without reporting a dropped token. */
  skipsWordCharacters?: boolean;
  /** Clauses for diagnostic messages. */
  explanations?: {
    /** Why part of a word is in no token. */
    rule?: string;
    /** Why a whole word is dropped. */
    dropReason?: string;
    /** Why a text that has words gives no tokens. */
    emptyReason?: string;
  };
}

const DEFINITIONS = {
  words: {
    label: 'Words',
    unit: 'word',
    preTokenizer: 'words',
    explanations: { rule: 'it keeps only letters, digits and underscores' },
  },
  'words-and-punctuation': { label: 'Words and punctuation', unit: 'word', preTokenizer: 'words-and-symbols' },
  code: {
    label: 'Parts of identifiers',
    unit: 'word',
    preTokenizer: 'identifiers',
    explanations: { rule: 'it keeps only the parts of identifiers' },
  },
  whitespace: { label: 'At whitespace', unit: 'word', preTokenizer: 'whitespace', preservesCodePoints: true },
  characters: { label: 'Characters', unit: 'character', preTokenizer: 'characters', preservesCodePoints: true },
  'characters-in-words': {
    label: 'Characters within words',
    unit: 'character',
    preTokenizer: 'word-bounded-ngrams',
    library: 'scikit-learn',
    scikitLearnAnalyzer: 'char_wb',
  },
  'scikit-learn': {
    label: 'scikit-learn words',
    unit: 'word',
    preTokenizer: 'python-words',
    library: 'scikit-learn',
    scikitLearnAnalyzer: 'word',
    minTermLength: 2,
    wordCharacterClass: String.raw`\p{L}\p{N}`,
    explanations: {
      rule: 'it keeps only letters, digits and underscores, without their vowel signs or other marks',
      dropReason: 'under 2 characters',
      emptyReason: 'keeps only runs of two or more letters or digits, and the text has none',
    },
  },
  'scikit-learn-characters': {
    label: 'scikit-learn characters',
    unit: 'character',
    preTokenizer: 'characters',
    library: 'scikit-learn',
    scikitLearnAnalyzer: 'char',
    collapsesWhitespace: true,
  },
  keras: {
    label: 'Keras words',
    unit: 'word',
    preTokenizer: 'ascii-whitespace',
    library: 'keras',
    removesPunctuation: true,
    explanations: { rule: 'it deletes ASCII punctuation' },
  },
  'keras-and-punctuation': {
    label: 'Keras words, punctuation kept',
    unit: 'word',
    preTokenizer: 'ascii-whitespace',
    library: 'keras',
  },
  'keras-characters': {
    label: 'Keras characters',
    unit: 'character',
    preTokenizer: 'characters',
    library: 'keras',
    removesPunctuation: true,
    explanations: { rule: 'it deletes ASCII punctuation' },
  },
  'keras-characters-and-punctuation': {
    label: 'Keras characters, punctuation kept',
    unit: 'character',
    preTokenizer: 'characters',
    library: 'keras',
  },
  gensim: {
    label: 'gensim words',
    unit: 'word',
    preTokenizer: 'python-letters',
    library: 'gensim',
    minTermLength: 2,
    maxTermLength: 15,
    dropsLeadingUnderscore: true,
    wordCharacterClass: String.raw`\p{L}`,
    skipsWordCharacters: true,
    explanations: {
      rule: 'it keeps only letters and underscores, without their vowel signs or other marks',
      dropReason: 'not 2 to 15 letters',
      emptyReason: 'keeps only runs of 2 to 15 letters, and the text has none',
    },
  },
  pattern: {
    label: 'A Python pattern',
    unit: 'word',
    preTokenizer: 'pattern',
    library: 'scikit-learn',
    // A pattern such as \w* matches the empty string between words, and scikit-learn counts that as a term.
    minTermLength: 0,
    skipsWordCharacters: true,
    explanations: { rule: 'it keeps only what the pattern matches', dropReason: 'not matched by the pattern' },
  },
  model: { label: 'A model’s tokenizer', unit: 'subword', preTokenizer: 'subword' },
} satisfies Record<string, TokenizerDefinition>;

export type TokenizerName = keyof typeof DEFINITIONS;
export const TOKENIZERS: Record<TokenizerName, TokenizerDefinition> = DEFINITIONS;

export const getTokenizer = ({ tokenizer }: { tokenizer: TokenizerName }): TokenizerDefinition => TOKENIZERS[tokenizer];

export const isSubwordRecipe = (recipe: { tokenizer: TokenizerName }): boolean =>
  getTokenizer(recipe).unit === 'subword';

/** scikit-learn's default `token_pattern`. The tokenizer "scikit-learn" produces the same tokens, faster. */
export const DEFAULT_PATTERN = String.raw`(?u)\b\w\w+\b`;
