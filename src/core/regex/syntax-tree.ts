import type { CharacterSet } from './character-set.ts';

/** A node of a pattern's syntax tree. scikit-learn allows one capturing group, so groups are not numbered. */
export type PatternNode =
  | { kind: 'character'; set: CharacterSet }
  | { kind: 'sequence' | 'choice'; items: PatternNode[] }
  | { kind: 'repeat'; body: PatternNode; min: number; max: number; isLazy: boolean }
  | { kind: 'group' | 'atomic'; body: PatternNode }
  | { kind: 'lookaround'; body: PatternNode; lookbehindLength: number; isNegated: boolean }
  | { kind: 'boundary'; set: CharacterSet; isNegated: boolean }
  | { kind: 'anchor'; isMatch: (text: string, offset: number) => boolean }
  | { kind: 'reference'; body: PatternNode };

/** Returns the minimum and maximum number of code points that `node` can match. */
export function computeLengthBounds(node: PatternNode): [minLength: number, maxLength: number] {
  switch (node.kind) {
    case 'character':
      return [1, 1];
    case 'sequence':
      return node.items.map(computeLengthBounds).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    case 'choice':
      return node.items.map(computeLengthBounds).reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
    case 'repeat': {
      const [minLength, maxLength] = computeLengthBounds(node.body);
      return [minLength * node.min, maxLength && node.max && maxLength * node.max];
    }
    case 'group':
    case 'atomic':
    case 'reference':
      return computeLengthBounds(node.body);
    default:
      return [0, 0];
  }
}

/** Returns the sets that can contain the first character of a match. An `undefined` entry stands for any character. */
export function computeFirstSets(node: PatternNode): (CharacterSet | undefined)[] {
  switch (node.kind) {
    case 'character':
      return [node.set];
    case 'sequence': {
      const firstRequiredIndex = node.items.findIndex((item) => computeLengthBounds(item)[0] > 0);
      return node.items.slice(0, firstRequiredIndex < 0 ? undefined : firstRequiredIndex + 1).flatMap(computeFirstSets);
    }
    case 'choice':
      return node.items.flatMap(computeFirstSets);
    case 'repeat':
    case 'group':
    case 'atomic':
      return computeFirstSets(node.body);
    case 'reference':
      return [undefined];
    default:
      return [];
  }
}
