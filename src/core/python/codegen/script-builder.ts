import type { Recipe } from '../../recipe/schema.ts';
import type { Vocabulary } from '../../vectorization/vocabulary.ts';

/** The inputs from which a script is generated, and the shape of the matrix that it must reproduce. */
export interface ScriptSpec {
  recipe: Recipe;
  vocabulary: Vocabulary;
  /** Whether the vocabulary is fixed rather than fitted on `documents`. */
  isFixed: boolean;
  /** The texts on which the vocabulary is fitted. */
  documents: string[];
  /** For one-hot output: the texts to encode. In a batch, each is truncated or padded to `length` rows. */
  oneHot?: { texts: string[]; length?: number };
  /** The path of the subword tokenizer's tokenizer.json, if it has one. */
  tokenizerFile?: string;
  shape: number[];
}

type ScriptData = string | number | readonly ScriptData[] | { [key: string]: ScriptData };

const formatHexCodePoint = (character: string) => (character.codePointAt(0) ?? 0).toString(16).padStart(8, '0');

/**
 * Formats `value` as JSON, which is also valid Python. Invisible characters are escaped, so that all data is visible.
 */
export const formatLiteral = (value: ScriptData): string =>
  JSON.stringify(value).replace(/(?! )[\p{C}\p{Z}]/gu, (character) =>
    `\\U${formatHexCodePoint(character)}`.replace('U0000', 'u'),
  );

/** Formats a pattern as a raw string literal if it can be one, and otherwise as an ordinary string literal. */
export const formatRawLiteral = (text: string): string =>
  /^(?:[ !#-[\]-~]|\\[ !#-~])*$/.test(text) ? `r"${text}"` : formatLiteral(text);

export const formatFloat = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));

/** Formats a Python call. Keyword arguments whose value is `false` or `undefined` are omitted. */
export function formatCall(name: string, keywords: Record<string, string | number | false | undefined>): string {
  const formattedArguments = Object.entries(keywords).flatMap(([key, value]) =>
    value === false || value === undefined ? [] : `${key}=${value}`,
  );
  const line = `${name}(${formattedArguments.join(', ')})`;
  return line.length <= 80 ? line : `${name}(\n${formattedArguments.map((argument) => `    ${argument},\n`).join('')})`;
}

/** Builds a Python script. Its `data` is either inlined as literals or loaded from a JSON file. */
export class ScriptBuilder {
  readonly data: Record<string, ScriptData> = {};
  private readonly imports = new Set<string>();
  private readonly packages = new Set<string>();
  private readonly blocks: string[] = [];

  /** `packageName` is the package to install. Omit it for the standard library. */
  addImport(statement: string, packageName?: string): void {
    this.imports.add(statement);
    if (packageName) this.packages.add(packageName);
  }

  /** Adds a data variable, and returns `name`. */
  addVariable(name: string, value: ScriptData): string {
    this.data[name] = value;
    return name;
  }

  /** Appends a block of code, separated from the others by a blank line. Falsy `lines` are omitted. */
  addBlock(...lines: (string | false | undefined)[]): void {
    this.blocks.push(lines.filter(Boolean).join('\n'));
  }

  /**
   * Returns the script's source. With `dataFile`, the script loads `data` from that JSON file, which the caller writes.
   */
  render(dataFile?: string): string {
    const imports = [...new Set([...this.imports, ...(dataFile ? ['import json'] : [])])];
    const variables = Object.entries(this.data).map(
      ([name, value]) => `${name} = ${dataFile ? `data["${name}"]` : formatWrappedLiteral(value)}`,
    );
    if (dataFile)
      variables.unshift(`with open(${formatLiteral(dataFile)}, encoding="utf-8") as file:\n    data = json.load(file)`);
    const heading = `# Written by Lexiscope. It needs: ${[...this.packages].sort().join(' ')}`;
    const compareImports = (a: string, b: string) => b.charCodeAt(0) - a.charCodeAt(0) || (a < b ? -1 : 1);
    return `${[[heading, ...imports.sort(compareImports)].join('\n'), variables.join('\n'), ...this.blocks].join('\n\n')}\n`;
  }
}

/** Formats `value` as a literal. A list that does not fit on one line is wrapped. */
function formatWrappedLiteral(value: ScriptData): string {
  if (!Array.isArray(value)) return formatLiteral(value);
  const items = value.map(formatLiteral);
  if (items.length < 30 && items.join(', ').length <= 70) return `[${items.join(', ')}]`;
  const hasLongItems = items.some((item) => item.length > 40);
  const lines: string[] = [];
  for (const item of items) {
    const lastIndex = lines.length - 1;
    if (lastIndex < 0 || hasLongItems || lines[lastIndex].length + item.length > 90) lines.push(`    ${item},`);
    else lines[lastIndex] += ` ${item},`;
  }
  return `[\n${lines.join('\n')}\n]`;
}
