// The names by which a recipe's `model` field refers to a subword tokenizer.

/** Maps each bundled OpenAI encoding to the models that use it. */
export const OPENAI_ENCODINGS = {
  gpt2: 'GPT-2',
  cl100k_base: 'GPT-3.5 and GPT-4',
  o200k_base: 'GPT-4o',
};
export type EncodingName = keyof typeof OPENAI_ENCODINGS;

export const isEncodingName = (name: string): name is EncodingName => Object.hasOwn(OPENAI_ENCODINGS, name);

/** Maps each checkpoint that is always listed to the owner that now prefixes its name on the Hugging Face Hub. */
export const DEFAULT_CHECKPOINT_OWNERS = new Map([
  ['bert-base-uncased', 'google-bert'],
  ['distilbert-base-uncased', 'distilbert'],
  ['roberta-base', 'FacebookAI'],
]);

/** Whether `name` is a valid Hub repository id, NAME or OWNER/NAME. Such a name is safe in a path and in a URL. */
export const isCheckpointName = (name: string): boolean =>
  /^(\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/.test(name) && !/--|\.\.|\.json$/i.test(name);

/** Returns a short display name. A file called tokenizer.json is identified by its directory name. */
export function getTokenizerDisplayName(tokenizerName: string): string {
  if (isCheckpointName(tokenizerName)) return tokenizerName;
  const [fileName, directoryName] = tokenizerName.split(/[\\/]/).reverse();
  return fileName === 'tokenizer.json' && directoryName && directoryName !== '.'
    ? directoryName
    : fileName || tokenizerName;
}
