// Generates the JSON schemas that VS Code reads from the zod schemas. With --check, fails if a file is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { toJSONSchema, type ZodType } from 'zod';
import { recipeDraftSchema } from '../src/core/recipe/schema.ts';
import { configSchema } from '../src/io/config.ts';

const toDraft7Schema = (schema: ZodType) => toJSONSchema(schema, { target: 'draft-7', io: 'input' });

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const settings = manifest.contributes.configuration.properties;
const { $schema, ...recipeSchema } = toDraft7Schema(recipeDraftSchema);
Object.assign(settings['lexiscope.recipe'], recipeSchema);
settings['lexiscope.preset'].enum = settings['lexiscope.recipe'].properties.preset.enum;

for (const [path, value] of Object.entries({
  'package.json': manifest,
  'media/lexiscope.schema.json': toDraft7Schema(configSchema),
})) {
  const json = `${JSON.stringify(value, null, 2)}\n`;
  if (!process.argv.includes('--check')) writeFileSync(path, json);
  else if (readFileSync(path, 'utf8').replaceAll('\r\n', '\n') !== json)
    throw new Error(`${path} is out of date: run "npm run schema".`);
}
