import * as vscode from 'vscode';
import type { Span } from '../../core/tokenization/token-list.ts';
import { ignoreRejection } from '../../core/util/errors.ts';
import { COLOUR_COUNT, getColourIndex } from '../../core/util/format.ts';
import type { FeatureContext } from '../feature.ts';
import { onDidChangeAnswersHidden } from '../panel-store.ts';
import { getSettings } from '../settings.ts';
import { registerDecorationProvider } from './decoration-provider.ts';
import { createSourceRange } from './documents.ts';

const createThemeColour = (id: string) => new vscode.ThemeColor(id);

/** Every token also has a border, because backgrounds are invisible in high-contrast themes. */
const createTokenStyle = (colourIndex: number): vscode.DecorationRenderOptions => ({
  backgroundColor: createThemeColour(`lexiscope.token${colourIndex + 1}`),
  borderColor: createThemeColour('lexiscope.tokenBorder'),
  borderStyle: 'solid',
  borderWidth: '1px',
  borderRadius: '3px',
});

const UNKNOWN_STYLE = {
  borderColor: createThemeColour('descriptionForeground'),
  borderStyle: 'dashed',
  borderWidth: '1px',
  borderRadius: '3px',
};

export function registerTokenColours(panel: FeatureContext): vscode.Disposable {
  const { worker } = panel;
  const colourIndices = Array.from({ length: COLOUR_COUNT }, (_, colourIndex) => colourIndex);
  const isEnabled = () => getSettings().get('tokenColours') && !getSettings().get('keywordShading');
  return registerDecorationProvider(
    panel,
    // VS Code merges adjacent ranges of one decoration type, so tokens alternate between two types per colour.
    [
      ...colourIndices.flatMap((colourIndex) => [createTokenStyle(colourIndex), createTokenStyle(colourIndex)]),
      UNKNOWN_STYLE,
    ],
    async (visibleRange) => {
      const tokens = isEnabled() ? await worker.runQuery('getVisibleTokens', visibleRange) : [];
      const leadingTokens = tokens.filter(({ isPrimary }) => isPrimary);
      const keptTokens = leadingTokens.filter(({ status }) => status === 'kept');
      const filterByColour = (colourIndex: number) =>
        keptTokens.filter(({ term }) => getColourIndex(term) === colourIndex);
      const splitByParity = (spans: Span[]) => [0, 1].map((parity) => spans.filter((_, index) => index % 2 === parity));
      return [
        ...colourIndices.map(filterByColour).flatMap(splitByParity),
        leadingTokens.filter(({ status }) => status === 'unknown'),
      ];
    },
    isEnabled,
  );
}

/** Outlines the selected token, and underlines the other occurrences of its term. */
export function registerSelectionDecorations(panel: FeatureContext): vscode.Disposable {
  const { store, worker } = panel;
  const colour = createThemeColour('focusBorder');
  const styles = [
    { outlineColor: colour, outlineStyle: 'solid', outlineWidth: '2px', borderRadius: '3px' },
    { borderColor: colour, borderStyle: 'none none solid', borderWidth: '2px' },
  ];
  return registerDecorationProvider(
    panel,
    styles,
    async (visibleRange) => {
      const { selection } = store.state;
      const inspection = selection && (await worker.runQuery('inspectSelection', selection));
      if (!inspection) return [];
      const occurrences = (await worker.runQuery('getVisibleTokens', visibleRange)).filter(
        ({ term }) => term === inspection.term,
      );
      const token = inspection.token ?? (selection.term === undefined ? undefined : selection.token);
      return [token?.sourceId === visibleRange.sourceId ? [token] : [], occurrences];
    },
    () => store.state.selection,
  );
}

export function registerInlayHints(panel: FeatureContext): vscode.Disposable {
  const { worker, store } = panel;
  const changeEmitter = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changeEmitter,
    onDidChangeAnswersHidden(store, () => changeEmitter.fire()),
    worker.onDidChangeRevision(() => getSettings().get('inlayHints') && changeEmitter.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('lexiscope.inlayHints') && changeEmitter.fire(),
    ),
    vscode.languages.registerInlayHintsProvider('*', {
      onDidChangeInlayHints: changeEmitter.event,
      async provideInlayHints(document, range) {
        if (!getSettings().get('inlayHints') || store.state.areAnswersHidden) return [];
        const tokens =
          (await ignoreRejection(worker.runQuery('getVisibleTokens', createSourceRange(document, range)))) ?? [];
        return tokens
          .filter(({ status }) => status === 'kept' || status === 'unknown')
          .map(({ id, end }) =>
            Object.assign(new vscode.InlayHint(document.positionAt(end), String(id)), { paddingLeft: true }),
          );
      },
    }),
  );
}
