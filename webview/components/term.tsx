import type { SubwordTokenInfo } from '../../src/core/tokenization/subword/token-info.ts';
import { escapeInvisibleCharacters, getColourIndex } from '../../src/core/util/format.ts';

const MAX_CHIP_LENGTH = 40;

/** A term as text. `bdi` isolates a right-to-left term, so that it does not reorder the surrounding text. */
export const Term = ({ term }: { term: string }) => <bdi class="term">{escapeInvisibleCharacters(term)}</bdi>;

/** A term with its background colour. Special and unknown subword tokens have a dashed border instead. */
export const TermChip = ({ term, kind, note }: { term: string } & SubwordTokenInfo) => (
  <bdi class={`term chip colour-${getColourIndex(term)} kind-${kind ?? 'plain'}`} title={note}>
    {escapeInvisibleCharacters(term, MAX_CHIP_LENGTH)}
  </bdi>
);
