import { resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { hasDisplay } from '../../scripts/executables.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { bundleForExtensionHost } from './bundle.ts';

// With a display, @vscode/test-electron downloads desktop VS Code.
const useDesktop = hasDisplay() && !process.env.CI && !process.env.CODE_SERVER;
try {
  await runTests({
    vscodeExecutablePath: useDesktop ? undefined : resolve('test/vscode/code-server-as-vscode.ts'),
    extensionDevelopmentPath: resolve('.'),
    extensionTestsPath: bundleForExtensionHost('test/vscode/api-suite.ts', createTempDirectory({})),
    launchArgs: [createTempDirectory(), '--disable-extensions'],
  });
} catch (error) {
  console.error(`The API suite failed, or could not run: ${error.message}`);
  process.exitCode = 1;
}
