// Formats search results for both the panel and the CLI.
import { escapeInvisibleCharacters, formatCount, formatPlural, truncateText } from '../util/format.ts';

/** How a query was tokenized, and its match counts. */
export interface SearchSummary {
  /** One term, or the tokens of a phrase. Empty if the recipe drops the whole query. */
  terms: string[];
  /** The stage that dropped the query, if `terms` is empty. */
  droppedBy?: 'tokenizer' | 'stop-words';
  /** Whether the query is a single term that has an id in the vocabulary. */
  isInVocabulary: boolean;
  /** Whether the subword tokenizer encodes the query differently after a space, the usual position of a word. */
  differsAfterSpace?: boolean;
  totalCount: number;
  documentCount: number;
  searchedDocumentCount: number;
}

export function describeSearchSummary(text: string, summary: SearchSummary): string {
  const { terms, droppedBy, isInVocabulary, totalCount, documentCount, searchedDocumentCount } = summary;
  if (droppedBy === 'stop-words')
    return `The recipe drops “${escapeInvisibleCharacters(text)}” as a stop word, so it is never counted.`;
  if (droppedBy) return `The recipe’s tokenizer finds no token in “${escapeInvisibleCharacters(text)}”.`;
  const queryText = `“${truncateText(terms.map((term) => escapeInvisibleCharacters(term)).join(' '), 80)}”`;
  const hint = summary.differsAfterSpace
    ? ' After a space it has other tokens: to find those, type the space too.'
    : '';
  if (totalCount === 0)
    return `${queryText} does not occur in ${formatPlural(searchedDocumentCount, 'document')}.${hint}`;
  const note = terms.length === 1 && !isInVocabulary ? ' It is not in the vocabulary.' : '';
  return `${formatPlural(totalCount, 'occurrence')} of ${queryText} in ${documentCount === searchedDocumentCount ? '' : `${formatCount(documentCount)} of `}${formatPlural(searchedDocumentCount, 'document')}.${note}${hint}`;
}

/** Collapses whitespace and control characters to single spaces, and removes bidirectional controls. */
export const toSingleLine = (text: string): string =>
  text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/\p{Bidi_Control}/gu, '');

/** Formats a match as one line. A match of only whitespace is shown with visible symbols. */
export const formatMatchText = (match: string): string =>
  match === '' ? '∅' : /\S/.test(match) ? truncateText(toSingleLine(match), 60) : escapeInvisibleCharacters(match);
