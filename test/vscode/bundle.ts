import { join } from 'node:path';
import { buildSync } from 'esbuild';

/** Bundles `entryPath` for the extension host, which runs Node 22 and loads CommonJS. Returns the output path. */
export function bundleForExtensionHost(entryPath: string, outputDirectory: string): string {
  const outfile = join(outputDirectory, 'main.cjs');
  buildSync({
    entryPoints: [entryPath],
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node22',
    external: ['vscode'],
  });
  return outfile;
}
