#!/usr/bin/env node
// Substitutes for the desktop executable: @vscode/test-electron spawns this script, which runs the suite in code-server.
import { parseArgs } from 'node:util';
import { openEditor } from './driver.ts';

const SUITE_TIMEOUT_MS = 600_000;

const { extensionDevelopmentPath, extensionTestsPath } = parseArgs({ strict: false }).values;
const exitCode = Promise.withResolvers<number>();
const editor = await openEditor({
  directory: process.argv[2],
  vsixPath: null,
  startupPaths: { extensionDevelopmentPath, extensionTestsPath },
  // The web workbench reports extension test results through these two global functions.
  async onBeforeLoad(page) {
    await page.exposeFunction('codeAutomationExit', exitCode.resolve);
    await page.exposeFunction('codeAutomationLog', (_, [line]) => /^(ok|FAILED|api:) /.test(line) && console.log(line));
  },
});
const timer = setTimeout(() => {
  console.error(`The API suite timed out after ${SUITE_TIMEOUT_MS} ms.`);
  exitCode.resolve(1);
}, SUITE_TIMEOUT_MS);
process.exitCode = await exitCode.promise;
clearTimeout(timer);
await editor.session.stop();
