import type { Corpus } from '../corpus/corpus.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { IdfStatistics } from '../tokenization/fixed-vocabulary.ts';
import { NO_KEY, type StringTable, type TermKey } from '../tokenization/string-table.ts';
import { computeSpecialTokenLayout, PADDING_TERM, UNKNOWN_TERM } from './fixed-terms.ts';
import { type PruningSummary, selectTerms } from './term-selection.ts';

/** A term's index in a vocabulary, which is its one-hot column. It depends only on the text and the recipe. */
export type TermId = number & { readonly kind?: 'id' };
export const NO_ID: TermId = -1;

export { PADDING_TERM, UNKNOWN_TERM };

/** Maps terms to ids. Its frequencies are a snapshot of the corpus at construction. */
export class Vocabulary {
  readonly size: number;
  readonly paddingId: TermId;
  readonly unknownId: TermId;
  /** The number of leading ids that are special tokens. The unknown token of a vocabulary file can have a later id. */
  readonly specialTokenCount: number;
  readonly pruning: PruningSummary;
  readonly documentCount: number;
  /** `keys`, `documentFrequency` and `totalCount` are indexed by term id. */
  readonly keys: Int32Array;
  readonly documentFrequency: Int32Array;
  readonly totalCount: Int32Array;
  /** The input of the IDF: the statistics of this corpus, or of the corpus that the vocabulary was frozen from. */
  readonly statistics: IdfStatistics;
  private readonly idByKey: Int32Array;
  private readonly termTable: StringTable;

  constructor(corpus: Corpus, recipe: Recipe) {
    const { fixedVocabulary, terms } = corpus.analyzer;
    const { keys: selectedKeys, pruning } = selectTerms(corpus, recipe);
    const { leadingCount, unknownIndex } = computeSpecialTokenLayout(fixedVocabulary, recipe);
    const keys = selectedKeys.subarray(leadingCount);
    const appendsUnknownToken = unknownIndex === selectedKeys.length;
    let specialTokenCount = 0;
    this.paddingId = recipe.padding ? specialTokenCount++ : NO_ID;
    if (unknownIndex !== undefined) this.unknownId = specialTokenCount + unknownIndex - leadingCount;
    else this.unknownId = recipe.unknown ? specialTokenCount++ : NO_ID;
    this.specialTokenCount = specialTokenCount;
    this.size = specialTokenCount + keys.length + (appendsUnknownToken ? 1 : 0);
    this.pruning = pruning;
    this.documentCount = corpus.documentCount;
    this.termTable = terms;
    this.keys = new Int32Array(this.size).fill(NO_KEY, 0, specialTokenCount);
    this.keys.set(keys, specialTokenCount);
    if (appendsUnknownToken) this.keys[this.unknownId] = terms.intern(UNKNOWN_TERM);
    this.idByKey = new Int32Array(this.termTable.size).fill(this.unknownId);
    this.documentFrequency = new Int32Array(this.size);
    this.totalCount = new Int32Array(this.size);
    for (let id = specialTokenCount; id < this.size; id++) {
      const key = this.keys[id];
      this.idByKey[key] = id;
      if (key >= corpus.totalCount.length || id === this.unknownId) continue;
      this.documentFrequency[id] = corpus.documentFrequency[key];
      this.totalCount[id] = corpus.totalCount[key];
    }
    if (recipe.unknown) this.countUnknownTokens(corpus);
    this.statistics = this;
    if (fixedVocabulary?.statistics) {
      this.statistics = { ...fixedVocabulary.statistics, documentFrequency: new Int32Array(this.size) };
      this.statistics.documentFrequency.set(
        fixedVocabulary.statistics.documentFrequency.subarray(leadingCount),
        specialTokenCount,
      );
    }
  }

  /** Returns the id of `key`. An out-of-vocabulary term gets `unknownId`, which is `NO_ID` without an unknown token. */
  getId(key: TermKey): TermId {
    return key >= 0 && key < this.idByKey.length ? this.idByKey[key] : this.unknownId;
  }

  getIdByTerm(term: string): TermId {
    return term === PADDING_TERM && this.paddingId !== NO_ID
      ? this.paddingId
      : this.getId(this.termTable.findKey(term));
  }

  getTerm(id: TermId): string {
    if (id >= this.specialTokenCount) return this.termTable.getText(this.keys[id]);
    return id === this.paddingId ? PADDING_TERM : UNKNOWN_TERM;
  }

  listTerms(from = 0): string[] {
    return Array.from({ length: this.size - from }, (_, index) => this.getTerm(from + index));
  }

  /** The id of a document-term matrix's first column. Padding never occurs in a document, so it has no column. */
  get firstColumn(): TermId {
    return this.paddingId === 0 ? 1 : 0;
  }

  private countUnknownTokens(corpus: Corpus): void {
    const unknownCount = corpus.tokenCount - this.totalCount.reduce((sum, count) => sum + count, 0);
    if (unknownCount === 0) return;
    this.totalCount[this.unknownId] = unknownCount;
    for (const { counts } of corpus.documents) {
      if (counts.keys.some((key) => this.getId(key) === this.unknownId)) this.documentFrequency[this.unknownId]++;
    }
  }
}
