// Imported lazily, for training only: GPT-2's pre-tokenizer pattern is bundled with large Unicode tables.
export { BpeTokenizer } from './tokenizer.ts';
export { BYTE_COUNT, trainBpe } from './trainer.ts';
export { WordCounts } from './word-counts.ts';
