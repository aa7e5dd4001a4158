// An extension that measures from inside the extension host, and writes each result to "result.txt" in its directory.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import * as vscode from 'vscode';

const HOVER_SAMPLE_COUNT = 21;
const eventLoopDelays = monitorEventLoopDelay({ resolution: 1 });

async function measureMilliseconds(operation: () => unknown) {
  const startTime = performance.now();
  await operation();
  return performance.now() - startTime;
}

const PROBES = {
  measureActivation: () => measureMilliseconds(() => vscode.extensions.getExtension('lexiscope.lexiscope').activate()),
  startIndexing() {
    eventLoopDelays.enable();
    const startTime = Date.now();
    vscode.commands.executeCommand('lexiscope.exploreWorkspace');
    return startTime;
  },
  getMaxEventLoopDelay: () => eventLoopDelays.max / 1e6,
  /** Measures a provider that returns immediately, which isolates VS Code's RPC overhead. */
  async measureBaselineHover() {
    const provider = vscode.languages.registerHoverProvider('*', { provideHover: () => new vscode.Hover('x') });
    return PROBES.measureHover().finally(() => provider.dispose());
  },
  async measureHover() {
    const { document } = vscode.window.visibleTextEditors[0];
    const durations = [];
    for (let sampleIndex = 0; sampleIndex < HOVER_SAMPLE_COUNT; sampleIndex++) {
      const position = document.positionAt(Math.floor((document.getText().length * sampleIndex) / HOVER_SAMPLE_COUNT));
      durations.push(
        await measureMilliseconds(() =>
          vscode.commands.executeCommand('vscode.executeHoverProvider', document.uri, position),
        ),
      );
    }
    return durations.sort((a, b) => a - b)[HOVER_SAMPLE_COUNT >> 1];
  },
};

export function activate({ extensionPath }: vscode.ExtensionContext) {
  for (const [name, probe] of Object.entries(PROBES)) {
    vscode.commands.registerCommand(`probe.${name}`, async () =>
      writeFileSync(join(extensionPath, 'result.txt'), String(await probe())),
    );
  }
}
