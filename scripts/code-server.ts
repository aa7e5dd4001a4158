import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { getCodeServerPath } from './executables.ts';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
export const VSIX_PATH = `${name}-${version}.vsix`;

const DEFAULT_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.settings.enableNaturalLanguageSearch': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'remote.autoForwardPorts': false,
  'git.enabled': false,
  // Matches the desktop default. The web default is "afterDelay".
  'files.autoSave': 'off',
};

export interface CodeServerOptions {
  /** The extension package to install. */
  vsixPath?: string | null;
  /** User settings that override `DEFAULT_SETTINGS`. */
  settings?: Record<string, unknown>;
  /** If omitted, authentication is disabled. */
  password?: string;
  enableWorkspaceTrust?: boolean;
  environment?: Record<string, string>;
  workspaceDirectory?: string;
}

export type CodeServer = Awaited<ReturnType<typeof startCodeServer>>;

/** Starts code-server on a free loopback port, with a temporary profile that `stop` deletes. */
export async function startCodeServer(options: CodeServerOptions) {
  const { vsixPath, settings, password, enableWorkspaceTrust, environment, workspaceDirectory } = options;
  const executablePath = getCodeServerPath();
  // The path must contain no spaces: conda's wrapper script splits its arguments at them.
  const homeDirectory = mkdtempSync(join(tmpdir(), 'lexiscope-'));
  const userDirectory = join(homeDirectory, 'data/User');

  /** Restores the initial user settings, and deletes the extensions' global storage. */
  function resetUserData(): void {
    rmSync(join(userDirectory, 'globalStorage'), { recursive: true, force: true });
    mkdirSync(userDirectory, { recursive: true });
    writeFileSync(join(userDirectory, 'settings.json'), JSON.stringify({ ...DEFAULT_SETTINGS, ...settings }, null, 2));
  }
  resetUserData();

  const { VSCODE_IPC_HOOK_CLI, PORT, HASHED_PASSWORD, ...inheritedEnvironment } = process.env;
  const env = {
    ...inheritedEnvironment,
    PATH: dirname(executablePath) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: homeDirectory,
    XDG_DATA_HOME: homeDirectory,
    PASSWORD: password,
    ...environment,
  };
  const args = ['--user-data-dir', dirname(userDirectory), '--extensions-dir', join(homeDirectory, 'extensions')];
  if (vsixPath) {
    const vsixCopyPath = join(homeDirectory, 'extension.vsix');
    copyFileSync(vsixPath, vsixCopyPath);
    await promisify(execFile)(executablePath, [...args, '--install-extension', vsixCopyPath], { env });
  }

  args.push('--bind-addr', '127.0.0.1:0', '--auth', password ? 'password' : 'none', '--ignore-last-opened');
  args.push('--disable-telemetry', '--disable-update-check', '--disable-proxy', '--disable-getting-started-override');
  if (!enableWorkspaceTrust) args.push('--disable-workspace-trust');
  if (workspaceDirectory) args.push(workspaceDirectory);
  // `detached` creates a process group, so that one signal also terminates the wrapper script's descendants.
  const server = spawn(executablePath, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(server, 'spawn');
  const processGroupId = server.pid as number;
  const exited = once(server, 'exit');
  const killProcessGroup = () => {
    if (server.exitCode === null && server.signalCode === null) process.kill(-processGroupId, 'SIGKILL');
  };
  process.once('exit', killProcessGroup);

  const listening = Promise.withResolvers<string>();
  let output = '';
  for (const stream of [server.stdout, server.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
      const [, host] = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output) ?? [];
      if (host) listening.resolve(host);
    });
  }
  exited.then(([code, signal]) =>
    listening.reject(new Error(`code-server exited with ${signal ?? `code ${code}`} before listening:\n${output}`)),
  );

  async function stopServer(): Promise<void> {
    killProcessGroup();
    await exited;
    process.off('exit', killProcessGroup);
    rmSync(homeDirectory, { recursive: true, force: true, maxRetries: 5 });
  }
  return { host: await listening.promise, processGroupId, userDirectory, resetUserData, stop: stopServer };
}
