import type { StateInline, Token } from 'markdown-it';
import MarkdownIt from 'markdown-it';
import { LessonParseError, type MarkdownNode } from './lesson.ts';
import { parseMeasure } from './measures.ts';

const MAX_MEASURE_LENGTH = 200;

/** Parses `{{index(kite)}}` as one token, so that `*` or `_` in an argument is not parsed as emphasis. */
function parseMeasureToken(state: StateInline, silent: boolean): boolean {
  if (!state.src.startsWith('{{', state.pos)) return false;
  const lookahead = state.src.slice(state.pos + 2, Math.min(state.posMax, state.pos + MAX_MEASURE_LENGTH));
  const length = lookahead.indexOf('}}');
  if (!silent) state.push(length < 0 ? 'open_measure' : 'measure', '', 0).content = lookahead.slice(0, length);
  state.pos += length < 0 ? 2 : length + 4;
  return true;
}

/** HTML is treated as text. The parser accepts every link, so that `getLinkUrl` can report an invalid one. */
const markdown = MarkdownIt({ html: false });
markdown.validateLink = () => true;
markdown.inline.ruler.before('emphasis', 'measure', parseMeasureToken);

export const tokenizeMarkdown = (source: string): Token[] => markdown.parse(source, {});
export const getTokenLine = (token: Token): number => (token.map?.[0] ?? 0) + 1;

export function buildMarkdownTree(tokens: Token[], firstLine = 1): MarkdownNode[] {
  const stack: MarkdownNode[][] = [[]];
  let line = firstLine;
  for (const token of tokens) {
    if (token.map) line = getTokenLine(token);
    const siblings = stack[stack.length - 1];
    // markdown-it marks the paragraphs of a tight list as hidden.
    if (token.hidden) continue;
    if (token.nesting < 0) stack.pop();
    else if (token.nesting > 0) {
      const children: MarkdownNode[] = [];
      siblings.push({ tag: token.tag, href: token.tag === 'a' ? getLinkUrl(token, line) : undefined, children });
      stack.push(children);
    } else if (token.type === 'inline')
      for (const node of buildMarkdownTree(token.children ?? [], line)) siblings.push(node);
    else siblings.push(toLeafNode(token, line));
    if (token.type === 'softbreak' || token.type === 'hardbreak') line++;
  }
  return stack[0];
}

function toLeafNode({ type, tag, content }: Token, line: number): MarkdownNode {
  if (type === 'image') throw new LessonParseError(line, 'A lesson cannot show images: it reads no other file.');
  if (type === 'open_measure') throw new LessonParseError(line, 'This {{ has no }} to close it.');
  if (type === 'measure') return parseMeasure(content, line);
  if (type === 'text') return content;
  if (type === 'softbreak') return ' ';
  if (type === 'fence' || type === 'code_block') return { tag: 'pre', children: [content.trimEnd()] };
  return { tag, children: content === '' ? [] : [content] };
}

function getLinkUrl(link: Token, line: number): string {
  const url = String(link.attrGet('href'));
  if (/^https?:\/\//i.test(url)) return url;
  throw new LessonParseError(
    line,
    `The link "${url}" must start with https:// or http://. A lesson runs no command and opens no file.`,
  );
}
