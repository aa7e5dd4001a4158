import { UserError } from '../../util/errors.ts';
import { truncateText } from '../../util/format.ts';

/** Parses token ids from a plain list, or from Python's repr of a list, an array, a tensor or a tokenizer's output. */
export function parseTokenIds(input: string): number[] {
  const inputIdsText = /input_ids['"]?\s*[:=]([^'"=]*)/.exec(input)?.[1] ?? input;
  const [openIndex, closeIndex] = [inputIdsText.indexOf('['), inputIdsText.lastIndexOf(']')];
  const listText = openIndex >= 0 && closeIndex > openIndex ? inputIdsText.slice(openIndex, closeIndex) : inputIdsText;
  return listText
    .split(/[\s,;[\]()]+/)
    .filter(Boolean)
    .map((item) => {
      if (/^\d{1,9}$/.test(item)) return Number(item);
      if (item === '...')
        throw new UserError(
          'TRUNCATED_ID_LIST',
          'The id list contains "...": Python truncated it. Print it with .tolist().',
        );
      throw new UserError(
        'INVALID_TOKEN_ID',
        `"${truncateText(item, 40)}" is not an id. Expected non-negative integers of up to 9 digits, separated by spaces or commas.`,
      );
    });
}
