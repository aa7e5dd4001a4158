// usage: npm run bench -- CORPORA [SUITE...]    CORPORA is a directory of corpora: see docs/performance.md.
import { existsSync, readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const [corporaDirectory = process.env.LEXISCOPE_CORPORA, ...requestedSuites] = process.argv.slice(2);
if (!corporaDirectory || !existsSync(corporaDirectory)) {
  console.error(
    'usage: npm run bench -- CORPORA [SUITE...]\nCORPORA is a directory of corpora: see docs/performance.md.',
  );
  process.exit(2);
}

const suites =
  requestedSuites.length > 0 ? requestedSuites : readdirSync('test/bench/suites').map((file) => basename(file, '.ts'));
for (const suite of suites) {
  // Bundled like the product, so that the figures include no calls through ES module bindings that it does not make.
  const outfile = resolve(`dist/bench/${suite}.js`);
  await build({
    entryPoints: [`test/bench/suites/${suite}.ts`],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  console.log(`\n## ${suite}`);
  await (await import(pathToFileURL(outfile))).default((name) => resolve(corporaDirectory, name));
}
