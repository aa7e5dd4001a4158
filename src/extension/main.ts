import * as vscode from 'vscode';
import type { PersistedState } from '../protocol/panel.ts';
import { ANALYSIS_FEATURE } from './analysis/feature.ts';
import { TOKENIZATION_FEATURE } from './commands.ts';
import { CORPUS_FEATURE } from './corpus/feature.ts';
import { DIAGNOSTICS_FEATURE } from './diagnostics.ts';
import { LESSONS_FEATURE } from './lessons/feature.ts';
import { showError } from './messages.ts';
import { PANEL_TYPE, PanelController } from './panel-controller.ts';
import { readPersistedState } from './persisted-state.ts';
import { PYTHON_FEATURE } from './python/feature.ts';
import { SUBWORD_FEATURE } from './subword/feature.ts';

const FEATURES = [
  TOKENIZATION_FEATURE,
  CORPUS_FEATURE,
  DIAGNOSTICS_FEATURE,
  PYTHON_FEATURE,
  SUBWORD_FEATURE,
  ANALYSIS_FEATURE,
  LESSONS_FEATURE,
];

export function activate(context: vscode.ExtensionContext): void {
  const controller = new PanelController(context, FEATURES);
  context.subscriptions.push(...FEATURES.flatMap((feature) => feature.activate?.() ?? []));
  for (const [name, handler] of FEATURES.flatMap(({ commands = {} }) => Object.entries(commands))) {
    const runCommand = async (...args: never[]) => {
      try {
        await handler(controller, ...args);
      } catch (error) {
        showError(error);
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(`lexiscope.${name}`, runCommand));
  }
  context.subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: async (panel, persistedState?: Partial<PersistedState>) =>
        controller.restorePanel(panel, readPersistedState(persistedState)),
    }),
  );
}
