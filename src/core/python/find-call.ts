export const VECTORIZER_NAMES = ['CountVectorizer', 'TfidfVectorizer', 'TextVectorization'] as const;
export type VectorizerName = (typeof VECTORIZER_NAMES)[number];

const CALL_START_PATTERN = `\\b(?:${VECTORIZER_NAMES.join('|')})[ \\t]*\\(`;
const STRING_LITERAL_PATTERN = String.raw`"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''|"(?:[^\\"\n]|\\[^])*"|'(?:[^\\'\n]|\\[^])*'`;
/** Matches call starts and parentheses. Comments, strings and definitions are matched only to skip their contents. */
const LEXEME_REGEX = new RegExp(`#.*|${STRING_LITERAL_PATTERN}|(?:def|class) +\\w+|(${CALL_START_PATTERN})|[()]`, 'g');
const CALL_START_REGEX = new RegExp(CALL_START_PATTERN);
/** In UTF-16 code units. Longer files are not searched, because the search runs on every cursor move. */
const MAX_SOURCE_LENGTH = 1_000_000;

/**
 * Returns the text of the vectorizer call that contains `offset`, or else of the first call on that line. It only
 * balances parentheses: the Python parser is too large to load in a code action provider, and parses the call when the
 * action runs.
 */
export function findVectorizerCall(source: string, offset: number): string | undefined {
  if (source.length > MAX_SOURCE_LENGTH || !CALL_START_REGEX.test(source)) return undefined;
  const lineStart = source.lastIndexOf('\n', offset - 1) + 1;
  const lineEnd = `${source}\n`.indexOf('\n', offset);
  let firstCallOnLine: string | undefined;
  let startOffset = 0;
  let depth = 0;
  for (const { 0: lexeme, 1: callStart, index } of source.matchAll(LEXEME_REGEX)) {
    if (depth === 0 && index > lineEnd) break;
    if (depth === 0 && callStart) startOffset = index;
    if (callStart || (depth > 0 && lexeme === '(')) depth++;
    if (depth === 0 || lexeme !== ')' || --depth > 0 || index < lineStart) continue;
    const call = source.slice(startOffset, index + 1);
    if (startOffset <= offset && offset <= index + 1) return call;
    firstCallOnLine ??= call;
  }
  return firstCallOnLine;
}
