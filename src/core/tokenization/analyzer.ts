import type { Recipe } from '../recipe/schema.ts';
import { CodePointOrder } from './code-point-order.ts';
import { type FixedVocabulary, loadFixedVocabulary } from './fixed-vocabulary.ts';
import { NULL_PLATFORM, type Platform } from './platform.ts';
import { createScanner } from './scanner-factory.ts';
import { StringTable } from './string-table.ts';
import { IncrementalEncoder } from './subword/incremental-encoder.ts';
import { type SubwordTokenizer, SubwordTokenList } from './subword/tokenizer.ts';
import { TermCounter, type TermCounts } from './term-counter.ts';
import { getTextNormalizers, type Normalizer, OffsetMap } from './text-normalizers.ts';
import { type Scanner, TokenList } from './token-list.ts';

interface RuleTokenizer {
  normalizers: Normalizer[];
  scanTokens: Scanner;
}

interface PretrainedTokenizer {
  subwordTokenizer: SubwordTokenizer;
  encoder: IncrementalEncoder;
}

/** Converts text to tokens or term counts. `tokenize` and `countTerms` run the same scanner, so they are consistent. */
export class Analyzer {
  readonly termOrder: CodePointOrder;
  private readonly counter: TermCounter;
  readonly terms: StringTable;
  readonly platform: Platform;
  /** Set if the vocabulary comes from a list, a file or a subword tokenizer instead of being fitted. */
  readonly fixedVocabulary: FixedVocabulary | undefined;
  private readonly backend: RuleTokenizer | PretrainedTokenizer;

  private constructor(
    terms: StringTable,
    platform: Platform,
    fixedVocabulary: FixedVocabulary | undefined,
    backend: RuleTokenizer | PretrainedTokenizer,
  ) {
    this.terms = terms;
    this.platform = platform;
    this.fixedVocabulary = fixedVocabulary;
    this.backend = backend;
    this.termOrder = new CodePointOrder(terms);
    this.counter = new TermCounter(terms);
  }

  static async create(recipe: Recipe, platform = NULL_PLATFORM): Promise<Analyzer> {
    const terms = new StringTable();
    if (recipe.model !== null) {
      const subwordTokenizer = await platform.loadSubwordTokenizer(recipe.model);
      // Interning in id order makes each term's key equal to its token id.
      for (const term of subwordTokenizer.terms) terms.intern(term);
      return new Analyzer(
        terms,
        platform,
        { terms: subwordTokenizer.terms },
        { subwordTokenizer, encoder: new IncrementalEncoder(subwordTokenizer) },
      );
    }
    const fixedVocabulary = await loadFixedVocabulary(recipe, platform);
    const scanTokens = await createScanner(recipe, terms);
    return new Analyzer(terms, platform, fixedVocabulary, { normalizers: getTextNormalizers(recipe), scanTokens });
  }

  /** Set if `recipe.tokenizer` is "model". */
  get subwordTokenizer(): SubwordTokenizer | undefined {
    return 'encoder' in this.backend ? this.backend.subwordTokenizer : undefined;
  }

  // `countTerms` and `tokenize` are asynchronous because subword tokenizers are.
  async countTerms(text: string): Promise<TermCounts> {
    if ('encoder' in this.backend) return this.countTokenList(await this.tokenize(text));
    const { normalizers, scanTokens } = this.backend;
    const normalizedText = normalizers.reduce((currentText, normalizer) => normalizer.normalize(currentText), text);
    return this.counter.countTerms((tokens) => scanTokens(normalizedText, tokens));
  }

  /** Returns the tokens, with spans in the original `text`. `includeDropped` also fills `droppedTokens`. */
  async tokenize(text: string, { includeDropped = false } = {}): Promise<TokenList> {
    const { backend } = this;
    if ('encoder' in backend)
      return SubwordTokenList.createFromEncoding(
        backend.subwordTokenizer,
        await backend.encoder.encode(text),
        text.length,
      );
    const offsetMaps: OffsetMap[] = [];
    let normalizedText = text;
    for (const normalizer of backend.normalizers) {
      offsetMaps.unshift(new OffsetMap(normalizedText, normalizer));
      normalizedText = normalizer.normalize(normalizedText);
    }
    const tokens = new TokenList(16 + (text.length >> 2));
    if (includeDropped) tokens.droppedTokens = [];
    backend.scanTokens(normalizedText, tokens);
    for (const offsetMap of offsetMaps) if (!offsetMap.isIdentity) restoreSpans(tokens, offsetMap);
    return tokens;
  }

  /** Returns the term counts of an existing token list. */
  countTokenList({ keys, length }: TokenList): TermCounts {
    return this.counter.countTerms((tokens) => {
      for (let index = 0; index < length; index++) tokens.push(keys[index], 0, 0);
    });
  }
}

/** Maps token spans, in place, from offsets in the normalized text to offsets in the original text. */
function restoreSpans({ starts, ends, length, droppedTokens }: TokenList, offsetMap: OffsetMap): void {
  for (let index = 0; index < length; index++) {
    const isEmpty = starts[index] === ends[index];
    starts[index] = offsetMap.mapStart(starts[index]);
    ends[index] = isEmpty ? starts[index] : offsetMap.mapEnd(ends[index]);
  }
  for (const droppedToken of droppedTokens ?? []) {
    droppedToken.start = offsetMap.mapStart(droppedToken.start);
    droppedToken.end = offsetMap.mapEnd(droppedToken.end);
  }
}
