import { getTermSeparator } from '../../core/tokenization/scanner-factory.ts';
import { parseTokenIds } from '../../core/tokenization/subword/token-ids.ts';
import { UserError } from '../../core/util/errors.ts';
import { formatCount, truncateText } from '../../core/util/format.ts';
import { joinDecodedTerms, runRoundTrip } from '../../core/vectorization/round-trip.ts';
import type { EditorState } from '../editor-state.ts';
import { getVocabularyName } from '../tokenization/encoded-text.ts';

export async function getDecodedText(editor: EditorState) {
  const text = await editor.getEncodedText();
  if (!text) return undefined;
  const { source, spans, tokens, sequence, fitted } = text;
  const roundTrip = await runRoundTrip({ text: source.text, spans, tokens, sequence }, fitted);
  return {
    ...roundTrip,
    text: truncateText(roundTrip.text, 2000),
    ids: Array.from(sequence.ids.subarray(0, 400)),
    rowCount: sequence.ids.length,
  };
}

/**
 * Parses the ids in `input` and decodes them with the inspected text's vocabulary. Lists at most `maxTokenCount`
 * tokens.
 */
export async function decodeIds(editor: EditorState, input: string, maxTokenCount = Infinity) {
  const ids = parseTokenIds(input);
  const inspectedText = await editor.getEncodedText();
  const { vocabulary, analyzer, recipe } = inspectedText?.fitted ?? (await editor.corpusIndex.getFittedCorpus());
  const vocabularyName = getVocabularyName(inspectedText, recipe);
  const invalidId = ids.find((id) => id >= vocabulary.size);
  if (invalidId !== undefined) {
    const rangeDescription =
      vocabulary.size > 0 ? `whose maximum id is ${formatCount(vocabulary.size - 1)}` : 'which is empty';
    throw new UserError('ID_OUT_OF_RANGE', `Id ${invalidId} is not in ${vocabularyName}, ${rangeDescription}.`);
  }
  return {
    vocabularyName,
    idCount: ids.length,
    text: analyzer.subwordTokenizer
      ? await analyzer.subwordTokenizer.decode(ids)
      : joinDecodedTerms(ids, vocabulary, getTermSeparator(recipe)),
    tokens: ids.slice(0, maxTokenCount).map((id) => ({ id, term: vocabulary.getTerm(id) })),
  };
}
