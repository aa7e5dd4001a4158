// Runs `npm ci` if node_modules is missing or older than the lockfile, so that `npm start` and `npm test` work in a new clone.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const getModifiedTime = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (getModifiedTime('node_modules/.package-lock.json') < getModifiedTime('package-lock.json')) {
  // --ignore-scripts prevents recursion through `prepare`. The other flags override those of a parent npm process.
  execSync('npm ci --include=dev --ignore-scripts --global=false --dry-run=false', { stdio: ['ignore', 2, 2] });
}
