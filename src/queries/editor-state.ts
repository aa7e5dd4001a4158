import type { Source } from '../core/corpus/corpus.ts';
import type { Span } from '../core/tokenization/token-list.ts';
import type { CorpusIndex } from './corpus-index.ts';
import { createWeakMemo } from './memo.ts';
import { type EncodedText, encodeText, type TokenizedText, tokenizeText } from './tokenization/encoded-text.ts';

/** The text being inspected: `spans` of a source, or the whole source if `spans` is absent. */
export interface InspectionTarget {
  sourceId: string;
  spans?: Span[];
}

/** Which vocabulary assigns ids to the inspected text: one fitted on that text alone, or the corpus's. */
export type VocabularyScope = 'text' | 'corpus';

/** The open texts and the inspected one, which is encoded with the recipe of `corpusIndex` and cached. */
export class EditorState {
  readonly corpusIndex: CorpusIndex;
  /** The contents of the open editors, keyed by URI. */
  readonly texts = new Map<string, Source>();
  inspectionTarget: InspectionTarget | undefined;
  vocabularyScope: VocabularyScope = 'corpus';

  private readonly memoizeTokenizedText = createWeakMemo<Source, Promise<TokenizedText>>();
  private readonly memoizeEncodedText = createWeakMemo<TokenizedText, EncodedText>();

  constructor(corpusIndex: CorpusIndex) {
    this.corpusIndex = corpusIndex;
  }

  /** Returns an editor's text if the source is open, and otherwise the indexed text. */
  getSource(sourceId: string): Source | undefined {
    return this.texts.get(sourceId) ?? this.corpusIndex.corpus.getSourceDocuments(sourceId)[0]?.source;
  }

  /**
   * Returns the encoded text of `sourceId`, by default the inspection target. When `vocabularyScope` is 'corpus', any
   * source of the corpus is accepted too. Returns `undefined` for other sources.
   */
  async getEncodedText(sourceId = this.inspectionTarget?.sourceId): Promise<EncodedText | undefined> {
    const { corpusIndex } = this;
    const fittedCorpus = this.vocabularyScope === 'corpus' ? await corpusIndex.getFittedCorpus() : undefined;
    const { inspectionTarget } = this;
    const { corpus } = corpusIndex;
    const source = sourceId === undefined ? undefined : this.getSource(sourceId);
    const isInspectionTarget = sourceId === inspectionTarget?.sourceId;
    if (!source || !(isInspectionTarget || (fittedCorpus && corpus.getSourceDocuments(source.id).length > 0)))
      return undefined;

    const spans = isInspectionTarget ? inspectionTarget?.spans : undefined;
    const analyzer = fittedCorpus?.analyzer ?? corpus.analyzer;
    const text = await this.memoizeTokenizedText(source, [analyzer, JSON.stringify(spans)], () =>
      tokenizeText(analyzer, source, spans),
    );
    const fitted = fittedCorpus ?? corpusIndex.fitCorpus(text.textCorpus);
    return this.memoizeEncodedText(text, [fitted], () => encodeText(text, fitted, fittedCorpus ? 'corpus' : 'text'));
  }
}
