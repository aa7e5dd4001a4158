import * as vscode from 'vscode';
import { getErrorMessage } from '../core/util/errors.ts';

/**
 * Breaks `[text](command:…)` with a zero-width space. Notifications render it as a link, and a file name can contain
 * it.
 */
export const escapeLinks = (message: string): string => message.replaceAll('](', ']\u200b(');

/** Escapes `$(name)`, which a quick pick renders as an icon. */
export const escapeIcons = (text: string): string => text.replaceAll('$(', '\\$(');

export function showError(error: unknown): void {
  vscode.window.showErrorMessage(escapeLinks(getErrorMessage(error)));
}

/**
 * Formats untrusted `text` as a Markdown code span. Escaping is not enough, because escaped text can still be
 * autolinked.
 */
export function formatCodeSpan(text: string): string {
  const maxBacktickCount = (text.match(/`+/g) ?? []).reduce(
    (maxLength, backticks) => Math.max(maxLength, backticks.length),
    0,
  );
  const fence = '`'.repeat(maxBacktickCount + 1);
  return `${fence} ${text.replace(/[\r\n\u2028\u2029]/g, ' ')} ${fence}`;
}

export const joinMarkdownLines = (...lines: (string | false | undefined)[]): string =>
  lines.filter(Boolean).join('  \n');
