import { parser } from '@lezer/python';
import { CONTROL_ESCAPES } from '../regex/reader.ts';
import { UserError } from '../util/errors.ts';
import { VECTORIZER_NAMES, type VectorizerName } from './find-call.ts';

export type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

/** An argument's value. An expression that is not a literal has the type `code`; `kind` describes it in errors. */
export type PythonValue =
  | { type: 'None' }
  | { type: 'bool'; value: boolean }
  | { type: 'int' | 'float'; value: number }
  | { type: 'str'; value: string }
  | { type: 'list' | 'tuple' | 'set'; items: PythonValue[] }
  | { type: 'dict'; entries: [PythonValue, PythonValue][] }
  | { type: 'code'; text: string; kind: string };

const IGNORED_NODE_NAMES = new Set(['(', ')', '[', ']', '{', '}', ',', ':', 'Comment']);
const COLLECTION_TYPES = { ArrayExpression: 'list', TupleExpression: 'tuple', SetExpression: 'set' } as const;
const EXPRESSION_DESCRIPTIONS: Record<string, string> = {
  VariableName: 'a variable',
  MemberExpression: 'a variable',
  LambdaExpression: 'a function',
  CallExpression: 'a call',
  FormatString: 'an f-string',
};

function getChildNodes(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function parsePythonValue(node: SyntaxNode, source: string): PythonValue {
  const text = source.slice(node.from, node.to);
  return (
    parseLiteral(node, text, source) ?? {
      type: 'code',
      text,
      kind: EXPRESSION_DESCRIPTIONS[node.name] ?? 'an expression',
    }
  );
}

function parseLiteral(node: SyntaxNode, text: string, source: string): PythonValue | undefined {
  if (node.name === 'None') return { type: 'None' };
  if (node.name === 'Boolean') return { type: 'bool', value: text === 'True' };
  if (node.name === 'Number') return parseNumberLiteral(text);
  if (node.name === 'String') return parseStringLiteral(text);
  if (!/^(?:Array|Tuple|Set|Dictionary|Parenthesized|Unary)Expression$|^ContinuedString$/.test(node.name))
    return undefined;

  const children = getChildNodes(node).filter(({ name }) => !IGNORED_NODE_NAMES.has(name));
  if (node.name === 'UnaryExpression') {
    const operand = parsePythonValue(children[1], source);
    if (!/^[+-]/.test(text) || (operand.type !== 'int' && operand.type !== 'float')) return undefined;
    return text[0] === '-' ? { ...operand, value: -operand.value } : operand;
  }
  if (children.some(({ name }) => name.startsWith('*'))) return undefined;
  const items = children.map((child) => parsePythonValue(child, source));
  const nonLiteral = items.find(({ type }) => type === 'code');
  if (nonLiteral) return nonLiteral;
  if (node.name === 'ParenthesizedExpression') return items[0];
  if (node.name === 'ContinuedString')
    return { type: 'str', value: items.map((item) => (item.type === 'str' ? item.value : '')).join('') };
  if (node.name === 'DictionaryExpression')
    return { type: 'dict', entries: items.flatMap((key, index) => (index % 2 === 0 ? [[key, items[index + 1]]] : [])) };
  return { type: COLLECTION_TYPES[node.name as keyof typeof COLLECTION_TYPES], items };
}

function parseNumberLiteral(text: string): PythonValue | undefined {
  const digits = text.replaceAll('_', '');
  const value = Number(digits);
  return Number.isNaN(value) ? undefined : { type: /^(?:\d+$|0[box])/i.test(digits) ? 'int' : 'float', value };
}

const STRING_ESCAPES: Record<string, string> = {
  ...CONTROL_ESCAPES,
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
};
const ESCAPE_REGEX = /\\([0-7]{1,3}|x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4}|.)/gsu;

function parseStringLiteral(text: string): PythonValue | undefined {
  const [, prefix, , body] = /^([ru]?)('''|"""|'|")(.*)\2$/is.exec(text.replace(/\r\n?/g, '\n')) ?? [];
  if (body === undefined) return undefined;
  if (prefix.toLowerCase() === 'r') return { type: 'str', value: body };
  let isDecodable = true;
  const value = body.replace(ESCAPE_REGEX, (match, escapeBody: string) => {
    if (/^[0-7]/.test(escapeBody)) return String.fromCodePoint(Number.parseInt(escapeBody, 8));
    if (/^[xuU]./.test(escapeBody)) return String.fromCodePoint(Number.parseInt(escapeBody.slice(1), 16));
    if ('xuUN'.includes(escapeBody)) isDecodable = false;
    return STRING_ESCAPES[escapeBody] ?? match;
  });
  return isDecodable ? { type: 'str', value } : { type: 'code', text, kind: 'a string with a named or broken escape' };
}

export interface CallArgument {
  /** Undefined for a positional argument. For an unpacked argument such as `**options`, its source text. */
  name?: string;
  value: PythonValue;
}

export interface VectorizerCall {
  name: VectorizerName;
  arguments: CallArgument[];
}

/** Parses the vectorizer call in Python `source` without executing it. Throws unless there is exactly one call. */
export function parseCall(source: string): VectorizerCall {
  const calls: { name: VectorizerName; argumentList: SyntaxNode }[] = [];
  // @lezer/python rejects a float with a trailing dot, such as `1.`, so replace the dot with a digit. Offsets do not
  // change, and values are read from the original `source`.
  parser.parse(source.replace(/(?<![\w.])(\d+)\.(?!\d)/g, (_, digits) => `${digits}0`)).iterate({
    enter({ name: type, node }) {
      const callee = type === 'ArgList' && node.prevSibling;
      const nameNode = callee && (callee.getChild('PropertyName') ?? callee);
      const name =
        nameNode && VECTORIZER_NAMES.find((candidate) => candidate === source.slice(nameNode.from, nameNode.to));
      if (name) calls.push({ name, argumentList: node });
    },
  });
  if (calls.length === 0)
    throw new UserError(
      'CALL_NOT_FOUND',
      `Expected a call of ${VECTORIZER_NAMES.join(', ')}, such as TfidfVectorizer(min_df=2).`,
    );
  if (calls.length > 1)
    throw new UserError('MULTIPLE_CALLS', `The code has ${calls.length} vectorizer calls; pass exactly one.`);
  const [{ name, argumentList }] = calls;
  argumentList.cursor().iterate(({ type, from }) => {
    if (!type.isError) return;
    const excerpt = source.slice(from, from + 20).trim();
    throw new UserError(
      'PYTHON_SYNTAX_ERROR',
      `${name}(…) is not valid Python ${excerpt ? `at “${excerpt}”` : 'at its end; check for a missing “)”.'}`,
    );
  });
  return { name, arguments: parseArguments(argumentList, source) };
}

function parseArguments(argumentList: SyntaxNode, source: string): CallArgument[] {
  const groups: SyntaxNode[][] = [[]];
  for (const node of getChildNodes(argumentList).slice(1, -1)) {
    if (node.name === ',') groups.push([]);
    else if (node.name !== 'Comment') groups[groups.length - 1].push(node);
  }
  return groups
    .filter((nodes) => nodes.length > 0)
    .map((nodes) => {
      const getSourceText = (first: SyntaxNode, last = first) => source.slice(first.from, last.to);
      if (nodes.length === 1) return { value: parsePythonValue(nodes[0], source) };
      if (nodes.length === 3 && getSourceText(nodes[1]) === '=')
        return { name: getSourceText(nodes[0]), value: parsePythonValue(nodes[2], source) };
      const text = getSourceText(nodes[0], nodes.at(-1));
      return { name: text, value: { type: 'code', text, kind: 'an expression' } };
    });
}
