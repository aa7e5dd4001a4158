import type { Threshold } from './schema.ts';

export const THRESHOLD_FORMATS = 'a number of documents, such as 2, or a proportion, such as 0.9 or 90%';

/** Parses a document frequency threshold in one of `THRESHOLD_FORMATS`. Returns `undefined` for any other `text`. */
export function parseThreshold(text: string): Threshold | undefined {
  if (/^\d+$/.test(text)) return { count: Number(text) };
  // A decimal exponent avoids the rounding error of dividing by 100.
  if (/^\d*\.?\d+ ?%$/.test(text)) return { proportion: Number(`${text.replace(/ ?%/, '')}e-2`) };
  return /^\d*\.\d+$/.test(text) ? { proportion: Number(text) } : undefined;
}

export const formatThreshold = (threshold: Threshold): string =>
  'count' in threshold ? String(threshold.count) : `${Number((threshold.proportion * 100).toPrecision(12))}%`;
