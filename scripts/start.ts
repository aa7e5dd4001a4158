// Opens VS Code with the extension, on a copy of the sample texts.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { startCodeServer, VSIX_PATH } from './code-server.ts';
import { findExecutable, hasDisplay } from './executables.ts';

const workspaceDirectory = join(mkdtempSync(join(tmpdir(), 'lexiscope-')), 'samples');
cpSync('media/samples', workspaceDirectory, { recursive: true });
const usageHint = 'Open kite.txt, select a line, and run "Lexiscope: Encode Selection".';

if (hasDisplay()) {
  const installedPath = findExecutable(process.platform === 'win32' ? 'code.cmd' : 'code');
  const args = [
    `--extensionDevelopmentPath=${resolve('.')}`,
    '--new-window',
    workspaceDirectory,
    join(workspaceDirectory, 'kite.txt'),
  ];
  if (process.getuid?.() === 0)
    args.push('--no-sandbox', `--user-data-dir=${join(workspaceDirectory, '..', 'profile')}`);
  const executablePath = installedPath ?? (await downloadAndUnzipVSCode());
  // Windows runs a .cmd file only through its shell.
  if (executablePath.endsWith('.cmd'))
    spawn([executablePath, ...args].map((argument) => `"${argument}"`).join(' '), { shell: true, stdio: 'inherit' });
  else spawn(executablePath, args, { stdio: 'inherit' });
  console.log(usageHint);
} else {
  const password = randomBytes(12).toString('base64url');
  const server = await startCodeServer({ vsixPath: VSIX_PATH, password, workspaceDirectory });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, server.stop);
  console.log(
    `\nVS Code is at http://${server.host}/?folder=${workspaceDirectory}\nPassword: ${password}\n${usageHint}\nCtrl+C stops it.`,
  );
}
