import * as vscode from 'vscode';
import { formatDiagnosisHeading, renderMessage, type TermDiagnosis } from '../core/diagnostics/diagnosis.ts';
import type { RecipeFix } from '../core/diagnostics/empty-vocabulary.ts';
import { registerDecorationProvider } from './editor/decoration-provider.ts';
import type { CommandContext, Feature, FeatureContext } from './feature.ts';
import { formatCodeSpan, joinMarkdownLines } from './messages.ts';
import { getSettings } from './settings.ts';

const APPLY_FIX_COMMAND = 'lexiscope.applyOfferedFix';
/** The fix of the most recent hover; only one hover is visible at a time. A stop list is too long for a command URI. */
let offeredFix: RecipeFix | undefined;

async function applyOfferedFix({ openPanel }: CommandContext): Promise<void> {
  if (offeredFix) await openPanel?.worker.changeRecipe(offeredFix.change);
}

/**
 * Renders `diagnosis` for a hover. The command link is a separate string, so that the one with user text stays
 * untrusted.
 */
export function renderDiagnosis(diagnosis: TermDiagnosis): vscode.MarkdownString[] {
  const explanation = new vscode.MarkdownString(
    joinMarkdownLines(`**${formatDiagnosisHeading(diagnosis)}**`, renderMessage(diagnosis.message, formatCodeSpan)),
  );
  offeredFix = diagnosis.fix;
  if (!offeredFix) return [explanation];
  const link = new vscode.MarkdownString(`[${offeredFix.label}](command:${APPLY_FIX_COMMAND} "Change the recipe")`);
  link.isTrusted = { enabledCommands: [APPLY_FIX_COMMAND] };
  return [explanation, link];
}

function registerDroppedTextDecorations(panel: FeatureContext): vscode.Disposable {
  const { store, worker } = panel;
  const isEnabled = () =>
    !store.state.areAnswersHidden && (getSettings().get('tokenColours') || getSettings().get('keywordShading'));
  return registerDecorationProvider(
    panel,
    [{ opacity: '0.5' }],
    async (visibleRange) => [isEnabled() ? await worker.runQuery('getVisibleDroppedSpans', visibleRange) : []],
    isEnabled,
  );
}

export const DIAGNOSTICS_FEATURE: Feature = {
  commands: { applyOfferedFix },
  panelContributions: [registerDroppedTextDecorations],
};
