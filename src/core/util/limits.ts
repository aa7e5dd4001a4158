export const LIMITS = {
  maxFileBytes: 512_000_000,
  maxCorpusBytes: 2_000_000_000,
  maxFileCount: 1_000_000,
  maxDocumentCount: 5_000_000,
  maxTermCount: 50_000_000,
  /** Maximum length of the `TokenList` of one text. Counting streams its tokens and has no such limit. */
  maxTokenListLength: 100_000_000,
  maxDenseCellCount: 100_000_000,
  maxExportRowCount: 300_000_000,
  maxNgramSize: 10,
} as const;

export const SUBWORD_LIMITS = {
  maxFileBytes: 200_000_000,
  maxVocabularySize: 2_000_000,
  /** Maximum text length for a tokenizer.json, if the text cannot be encoded in windows. */
  maxTextLength: 12_000_000,
  maxMergeCount: 50_000,
  maxComparedTokenizerCount: 4,
} as const;
