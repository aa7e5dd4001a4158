import * as vscode from 'vscode';
import { findVectorizerCall, VECTORIZER_NAMES } from '../../core/python/find-call.ts';
import { UserError } from '../../core/util/errors.ts';
import { registerDecorationProvider } from '../editor/decoration-provider.ts';
import type { CommandContext, Feature, FeatureContext } from '../feature.ts';
import { escapeLinks } from '../messages.ts';

const CODE_ACTION_TITLE = 'Inspect with Lexiscope';
const CODE_ACTION_KIND = vscode.CodeActionKind.QuickFix;

function registerInspectCodeAction(): vscode.Disposable {
  const provideCodeActions = (document: vscode.TextDocument, range: vscode.Range) => {
    const source = findVectorizerCall(document.getText(), document.offsetAt(range.start));
    if (source === undefined) return [];
    const action = new vscode.CodeAction(CODE_ACTION_TITLE, CODE_ACTION_KIND);
    action.command = { command: 'lexiscope.inspectCall', title: CODE_ACTION_TITLE, arguments: [source] };
    return [action];
  };
  return vscode.languages.registerCodeActionsProvider(
    'python',
    { provideCodeActions },
    { providedCodeActionKinds: [CODE_ACTION_KIND] },
  );
}

/** Applies the recipe of the Python call in `source`. Asks for confirmation if the call has unsupported arguments. */
async function inspectCall(context: CommandContext, source: unknown): Promise<void> {
  if (typeof source !== 'string')
    throw new UserError(
      'CALL_NOT_FOUND',
      `Put the cursor in a call of ${VECTORIZER_NAMES.join(', ')}, and choose “${CODE_ACTION_TITLE}”.`,
    );
  const { worker, ready } = context.showPanelWithText();
  await ready;
  const { recipe, unsupportedArguments, errorMessage, notes } = await worker.runQuery('importRecipeFromCall', source);
  if (errorMessage) {
    const confirmLabel = unsupportedArguments.length === 1 ? 'Inspect Without It' : 'Inspect Without Them';
    if (!(await vscode.window.showWarningMessage(escapeLinks(errorMessage), confirmLabel)) || worker.api.$closed)
      return;
  }
  await worker.changeRecipe(recipe);
  if (notes.length > 0) vscode.window.showInformationMessage(escapeLinks(notes.join(' ')));
}

/** Underlines the tokens that are missing from a fixed vocabulary. */
function registerUnknownTokenDecorations(panel: FeatureContext): vscode.Disposable {
  const { store, worker } = panel;
  const style = {
    borderColor: new vscode.ThemeColor('editorWarning.foreground'),
    borderStyle: 'none none dotted',
    borderWidth: '2px',
  };
  return registerDecorationProvider(panel, [style], async (visibleRange) => {
    if (store.state.recipe.vocabulary === null) return [];
    const tokens = await worker.runQuery('getVisibleTokens', visibleRange);
    return [tokens.filter(({ isPrimary, status }) => isPrimary && (status === 'unknown' || status === 'skipped'))];
  });
}

export const PYTHON_FEATURE: Feature = {
  commands: { inspectCall },
  panelContributions: [registerUnknownTokenDecorations],
  activate: registerInspectCodeAction,
};
