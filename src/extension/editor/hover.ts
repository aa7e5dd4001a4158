import * as vscode from 'vscode';
import { ignoreRejection } from '../../core/util/errors.ts';
import { escapeInvisibleCharacters } from '../../core/util/format.ts';
import { computeScoreSteps, formatScoreStep } from '../../core/vectorization/score-steps.ts';
import type { Inspection } from '../../queries/inspection.ts';
import {
  formatCountSentence,
  formatFrequencySentence,
  formatIndexSentence,
  formatOneHotPreview,
} from '../../queries/inspection-format.ts';
import { renderDiagnosis } from '../diagnostics.ts';
import type { FeatureContext } from '../feature.ts';
import { formatCodeSpan, joinMarkdownLines } from '../messages.ts';
import { createSourceRange, toEditorRange } from './documents.ts';

export function registerTokenHover({ store, worker }: FeatureContext): vscode.Disposable {
  return vscode.languages.registerHoverProvider('*', {
    async provideHover(document, position) {
      if (store.state.areAnswersHidden) return undefined;
      const token = createSourceRange(document, new vscode.Range(position, position));
      const [dropDiagnosis, inspection] = await Promise.all([
        ignoreRejection(worker.runQuery('diagnoseCursor', token)),
        ignoreRejection(worker.runQuery('inspectSelection', { token })),
      ]);
      if (dropDiagnosis)
        return new vscode.Hover(renderDiagnosis(dropDiagnosis), toEditorRange(document, dropDiagnosis.range));
      if (!inspection?.token) return undefined;
      const contents = inspection.dropDiagnosis ? renderDiagnosis(inspection.dropDiagnosis) : [];
      if (!inspection.dropDiagnosis || inspection.isUnknown)
        contents.push(
          ...[formatIndexSection(inspection), formatScoreSection(inspection)].map(
            (text) => new vscode.MarkdownString(text),
          ),
        );
      return new vscode.Hover(contents, toEditorRange(document, inspection.token));
    },
  });
}

function formatIndexSection(inspection: Inspection): string {
  const { term, token, id } = inspection;
  const surfaceFormPrefix =
    token && token.surfaceForm !== term && token.surfaceForm !== ''
      ? `${formatCodeSpan(escapeInvisibleCharacters(token.surfaceForm))} → `
      : '';
  return joinMarkdownLines(
    `${surfaceFormPrefix}${formatCodeSpan(escapeInvisibleCharacters(term))} **${formatIndexSentence(inspection)}**`,
    // Only the notes of byte tokens (user text) and continuation tokens (tokenizer text) need escaping.
    token?.note && (token.kind === 'bytes' || token.kind === 'continuation' ? formatCodeSpan(token.note) : token.note),
    `Count: ${formatCountSentence(inspection)}`,
    id >= 0 && `One-hot: ${formatCodeSpan(formatOneHotPreview(inspection))}`,
  );
}

function formatScoreSection({ inCorpus }: Inspection): string {
  if ('note' in inCorpus) return inCorpus.note;
  return joinMarkdownLines(
    `In ${formatCodeSpan(inCorpus.documentName)} · ${formatFrequencySentence(inCorpus)}`,
    ...computeScoreSteps(inCorpus.tfidf).map((step) => formatScoreStep(step, (result) => `**${result}**`)),
  );
}
