import * as vscode from 'vscode';
import { registerDecorationProvider } from '../editor/decoration-provider.ts';
import type { Feature, FeatureContext } from '../feature.ts';
import { getSettings } from '../settings.ts';
import { updateExploreState } from './actions.ts';

/** One style per score level. Each has its own underline, so that levels do not differ by colour alone. */
const KEYWORD_STYLES = ['dotted', 'solid', 'double'].map(
  (lineStyle, level): vscode.DecorationRenderOptions => ({
    backgroundColor: new vscode.ThemeColor(`lexiscope.keyword${level + 1}`),
    borderColor: new vscode.ThemeColor('editor.foreground'),
    borderStyle: `none none ${lineStyle}`,
    borderWidth: lineStyle === 'double' ? '3px' : '1px',
  }),
);

const isShadingEnabled = () => getSettings().get('keywordShading') === true;

/** Shades tokens by their TF-IDF score, and copies the `keywordShading` setting into the panel state. */
function registerKeywordShading(panel: FeatureContext): vscode.Disposable {
  const { store, worker } = panel;
  const syncShadingState = () => {
    if (isShadingEnabled() !== (store.state.explore?.isKeywordShadingEnabled ?? false))
      updateExploreState(panel, { isKeywordShadingEnabled: isShadingEnabled() });
  };
  syncShadingState();
  const isShadingVisible = () => isShadingEnabled() && !store.state.areAnswersHidden;
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration(syncShadingState),
    registerDecorationProvider(
      panel,
      KEYWORD_STYLES,
      async (visibleRange) => (isShadingVisible() ? worker.runQuery('getVisibleKeywords', visibleRange) : []),
      isShadingVisible,
    ),
  );
}

export const ANALYSIS_FEATURE: Feature = { panelContributions: [registerKeywordShading] };
