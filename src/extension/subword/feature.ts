import * as vscode from 'vscode';
import type { PanelState } from '../../protocol/panel.ts';
import { registerDecorationProvider } from '../editor/decoration-provider.ts';
import type { CommandContext, EditorFeatureContext, Feature, FeatureContext } from '../feature.ts';
import { SUBWORD_ACTIONS } from './actions.ts';

/** Marks the offset at which `recipe.maxLength` truncates the text, and dims the text after it. */
function registerTruncationDecorations(panel: FeatureContext): vscode.Disposable {
  const { store, worker } = panel;
  const colour = new vscode.ThemeColor('editorWarning.foreground');
  const marker = { contentText: '✂ the model stops reading here', color: colour, fontStyle: 'italic', margin: '0 1ch' };
  return registerDecorationProvider(
    panel,
    [{ after: marker }, { opacity: '0.55' }],
    async ({ sourceId }) => {
      const truncatedSpans =
        store.state.recipe.maxLength === null ? [] : await worker.runQuery('getTruncatedSpans', sourceId);
      return [truncatedSpans.slice(0, 1).map(({ start }) => ({ start, end: start })), truncatedSpans];
    },
    () => store.state.recipe.maxLength,
  );
}

function showTokensView(context: CommandContext, tokensView: PanelState['tokensView']): EditorFeatureContext {
  const panel = context.showPanelWithText();
  panel.store.update({ tab: 'tokens', tokensView });
  return panel;
}

export const SUBWORD_FEATURE: Feature = {
  commands: {
    async chooseModel(context) {
      const panel = showTokensView(context, 'tokens');
      await panel.ready;
      await SUBWORD_ACTIONS.chooseAndApplyTokenizer(panel);
    },
    compareTokenizers: (context) => void showTokensView(context, 'compare'),
    decodeIds: (context) => void showTokensView(context, 'decode'),
    trainTokenizer: (context) => void showTokensView(context, 'train'),
  },
  panelContributions: [registerTruncationDecorations],
};
