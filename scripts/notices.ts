import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Metafile } from 'esbuild';

const STATIC_NOTICE_DIRECTORY = 'scripts/notices';
const NOTICE_FILE_PATTERN = /^((unicode-)?licen[cs]e|copying|notice|3rd-party|third-?party|copyrightnotice)/i;

/** Writes the licences of the bundled packages, of `copiedPackages` and of the embedded data to `outputPath`. */
export function writeNotices(metafiles: Metafile[], outputPath: string, copiedPackages: string[] = []): void {
  const bundledPackages = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const sections = [...new Set([...bundledPackages, ...copiedPackages])].sort().map(formatPackageNotice);
  for (const file of readdirSync(STATIC_NOTICE_DIRECTORY)) {
    sections.push(`${basename(file, '.txt')}\n\n${readFileSync(join(STATIC_NOTICE_DIRECTORY, file), 'utf8').trim()}`);
  }
  writeFileSync(
    outputPath,
    `${['Lexiscope includes the following work of others.', ...sections].join(`\n\n${'-'.repeat(80)}\n`)}\n`,
  );
}

function formatPackageNotice(packageDirectory: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(packageDirectory, 'package.json'), 'utf8'));
  const licenceTexts = readdirSync(packageDirectory, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.split(/[\\/]/).length <= 2 && NOTICE_FILE_PATTERN.test(basename(file)))
    .map((file) => readFileSync(join(packageDirectory, file), 'utf8').trim());
  const fallbackText = `By ${author?.name ?? author ?? 'its authors'}. The package contains no licence file.`;
  return `${name} ${version} (${license})\n\n${licenceTexts.join('\n\n') || fallbackText}`;
}
