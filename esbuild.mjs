import { cpSync, rmSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { writeNotices } from './scripts/notices.ts';
import { NATIVE_BINARIES } from './scripts/targets.ts';

const isDebug = process.argv.includes('--debug');
const commonOptions = {
  bundle: true,
  mainFields: ['module', 'main'],
  minify: !isDebug,
  sourcemap: isDebug,
  metafile: true,
  legalComments: 'none',
  logLevel: 'warning',
};

rmSync('dist', { recursive: true, force: true });
const builds = await Promise.all([
  esbuild.build({
    ...commonOptions,
    entryPoints: ['src/extension/main.ts'],
    outfile: 'dist/extension.cjs',
    platform: 'node',
    target: 'node22',
    external: ['vscode'],
  }),
  // The CLI and the worker share their chunks, and load the large ones only when a recipe needs them.
  esbuild.build({
    ...commonOptions,
    entryPoints: { cli: 'src/cli/main.ts', worker: 'src/worker/main.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    platform: 'node',
    target: 'node22',
    format: 'esm',
    splitting: true,
    // Bundled CommonJS packages call `require`, which is undefined in an ES module.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  esbuild.build({
    ...commonOptions,
    entryPoints: ['webview/main.tsx'],
    outdir: 'dist/webview',
    target: 'chrome128',
    format: 'esm',
    splitting: true,
  }),
]);

// The stemmer resolves its .wasm file relative to its own module.
cpSync('node_modules/multilingual-stemmer/dist/browser/index_bg.wasm', 'dist/chunks/browser/index_bg.wasm');
// The npm package includes the native tokenizer of every platform; a .vsix includes only that of its target.
for (const binary of Object.values(NATIVE_BINARIES))
  cpSync(`node_modules/tokenizers/${binary}`, `dist/native/${binary}`);
writeNotices(
  builds.map(({ metafile }) => metafile),
  'dist/THIRD-PARTY-NOTICES.txt',
  ['node_modules/tokenizers'],
);
