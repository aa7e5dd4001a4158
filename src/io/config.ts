import * as z from 'zod';
import { findDifferingFields, findNearestPreset, PRESETS } from '../core/recipe/presets.ts';
import { parseRecipe, parseWithSchema, type Recipe, recipeDraftSchema } from '../core/recipe/schema.ts';
import { DOCUMENT_UNITS, type FileOptions, type SegmentationOptions } from './corpus-options.ts';
import { findEncoding, parseJson } from './readers/text.ts';

const CONFIG_VERSION = 1;
const globListSchema = z.array(z.string().min(1));
const encodingSchema = z.string().refine(findEncoding, 'expected an encoding, such as "utf-8" or "windows-1252"');

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z
    .literal(CONFIG_VERSION, `expected ${CONFIG_VERSION}; a higher version needs a newer Lexiscope`)
    .describe('The version of this format.'),
  corpus: z
    .strictObject({
      paths: z
        .array(z.string())
        .describe('Files and folders, from this file’s folder. Without any, the whole workspace.'),
      include: globListSchema.describe('Only files that match one of these globs, such as "*.txt".'),
      exclude: globListSchema.describe('Files and folders to leave out.'),
      unit: z.enum(DOCUMENT_UNITS).describe('What a document is.'),
      textColumn: z.string().describe('For rows: the column that holds the text.'),
      labelColumn: z.string().describe('For rows: the column that holds the label.'),
      encoding: encodingSchema.describe('For files without a byte-order mark.'),
      fileEncodings: z.record(z.string(), encodingSchema).describe('Exceptions to "encoding", by path.'),
    })
    .partial()
    .optional(),
  recipe: recipeDraftSchema.optional().describe('A preset, and the parts that differ from it.'),
});

export interface ProjectConfig {
  corpus: FileOptions & SegmentationOptions;
  recipe?: Recipe;
}

/** Parses and validates the text of a lexiscope.json. `fileName` is used in error messages. */
export function parseConfig(text: string, fileName: string): ProjectConfig {
  const { corpus, recipe } = parseWithSchema(configSchema, parseJson(text, fileName), fileName, 'INVALID_CONFIG');
  return {
    corpus: { ...corpus, unit: corpus?.unit ?? (corpus?.textColumn ? 'row' : 'file') },
    recipe: recipe && parseRecipe(recipe, `${fileName}, in "recipe"`),
  };
}

/** Serializes a lexiscope.json. The recipe is written as the nearest preset plus overrides, to keep diffs readable. */
export function formatConfig({ corpus, recipe }: Required<ProjectConfig>): string {
  const { preset } = findNearestPreset(recipe);
  const overrides = Object.fromEntries(
    findDifferingFields(recipe, PRESETS[preset]).map((field) => [field, recipe[field]]),
  );
  return `${JSON.stringify({ version: CONFIG_VERSION, corpus, recipe: { preset, ...overrides } }, null, 2)}\n`;
}
