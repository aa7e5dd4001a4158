import { formatTokenBytes, ID_TO_BYTE, toByteLevelText } from '../byte-level.ts';
import type { PairCount } from './pair-queue.ts';
import { BYTE_COUNT, packPairKey } from './trainer.ts';
import { splitGpt2Words, toByteIds } from './word-counts.ts';

/** A byte-level BPE tokenizer, defined by an ordered list of merges. */
export class BpeTokenizer {
  private readonly bytesById = ID_TO_BYTE.map((byte) => [byte]);
  private readonly idByPairKey = new Map<number, number>();
  private readonly merges: readonly PairCount[];

  constructor(merges: readonly PairCount[]) {
    this.merges = merges;
    merges.forEach(({ left, right }, index) => {
      this.bytesById.push(this.bytesById[left].concat(this.bytesById[right]));
      this.idByPairKey.set(packPairKey(left, right), BYTE_COUNT + index);
    });
  }

  getTerm(id: number): string {
    return formatTokenBytes(this.bytesById[id]);
  }

  /** Applies the merges to each word of `text`, in training order. */
  encode(text: string): number[] {
    return splitGpt2Words(text).flatMap((word) => {
      let ids = toByteIds(word);
      for (;;) {
        const mergedIds = ids.map(
          (id, index) => (index > 0 && this.idByPairKey.get(packPairKey(ids[index - 1], id))) || Infinity,
        );
        const minMergedId = mergedIds.reduce((minId, id) => Math.min(minId, id), Infinity);
        if (minMergedId === Infinity) return ids;
        const nextIds: number[] = [];
        for (let index = 0; index < ids.length; index++) {
          const shouldMerge = mergedIds[index + 1] === minMergedId;
          nextIds.push(shouldMerge ? minMergedId : ids[index]);
          if (shouldMerge) index++;
        }
        ids = nextIds;
      }
    });
  }

  /** Serializes the tokenizer in the tokenizer.json format of huggingface/tokenizers. */
  toJson(): string {
    const tokenTexts = this.bytesById.map(toByteLevelText);
    const byteLevel = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false, use_regex: true };
    const tokenizer = {
      version: '1.0',
      truncation: null,
      padding: null,
      added_tokens: [],
      normalizer: null,
      pre_tokenizer: byteLevel,
      post_processor: null,
      decoder: byteLevel,
      model: {
        type: 'BPE',
        vocab: Object.fromEntries(tokenTexts.map((token, id) => [token, id])),
        merges: this.merges.map(({ left, right }) => [tokenTexts[left], tokenTexts[right]]),
      },
    };
    return `${JSON.stringify(tokenizer, null, 2)}\n`;
  }
}
