import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import type { FrameLocator, Locator } from 'playwright-core';
import { test as baseTest, expect } from 'vitest';
import type { FileContents } from '../../support/temp-directory.ts';
import { EditorSession, type EditorWindow, type SessionOptions } from '../driver.ts';
import { WindowPool } from './window-pool.ts';

interface Fixtures {
  windowPool: WindowPool;
  /** The workspace's files; `undefined` selects the sample texts. A `describe` block changes them with `test.override`. */
  files: FileContents | undefined;
  editor: EditorWindow;
  panel: FrameLocator;
}

/**
 * Returns a `test` function whose tests share one server and one browser. Each test starts in a window with no open
 * editors, on a directory that contains exactly `files`, and fails if the webview reported an error.
 */
export function createEditorTest({ files, ...options }: SessionOptions & { files?: FileContents } = {}) {
  return baseTest.extend<Fixtures>({
    windowPool: [
      // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
      async ({}, use) => {
        const session = await EditorSession.start(options);
        await use(new WindowPool(session));
        await session.stop();
      },
      { scope: 'file' },
    ],
    files,
    editor: async ({ windowPool, files, task }, use) => {
      const editor = await windowPool.acquireWindow(files);
      await use(editor);
      // A failed test may have left a dialog or a menu open.
      if (task.result?.state === 'fail') await windowPool.discardWindow();
      expect(editor.webviewErrors.splice(0)).toEqual([]);
    },
    panel: ({ editor }, use) => use(editor.webview),
  });
}

/** Returns the text of all elements that match `locator`, with each whitespace sequence replaced by one space. */
export async function getText(locator: Locator): Promise<string> {
  return (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ');
}

/** Polls the text of `locator` until the chained matcher passes. */
export const expectText = (locator: Locator) => expect.poll(() => getText(locator), { message: String(locator) });

/** Polls the number of elements that match `locator` until the chained matcher passes. */
export const expectCount = (locator: Locator) => expect.poll(() => locator.count(), { message: String(locator) });

/** Polls the label of the selected recipe until the chained matcher passes. */
export const expectRecipeLabel = (panel: FrameLocator) =>
  expect.poll(() =>
    panel.getByRole('combobox', { name: 'Recipe', exact: true }).evaluate(({ displayValue }) => displayValue),
  );

/** Locates the token list's items. */
export const getTokens = (panel: FrameLocator) => panel.getByRole('listbox', { name: /^Tokens/ }).getByRole('option');

/** Locates the rows of the tables in `parent`, without the header rows. */
export const getDataRows = (parent: FrameLocator | Locator) => parent.locator('[role="row"]:has([role="gridcell"])');

/** Locates the live region that describes the matrix cell at the cursor. */
export const getCellStatus = (panel: FrameLocator) => panel.getByRole('status').filter({ hasText: /^Row \d/ });

/** Opens `path`, runs Encode File, and waits until the panel shows the tokens. */
export async function encodeFile(editor: EditorWindow, path: string): Promise<void> {
  await editor.openFile(path);
  await editor.runCommand('Lexiscope: Encode File');
  await editor.webview.getByText(path).first().waitFor();
  await getTokens(editor.webview).first().waitFor();
}

/** Runs `Explore ${source}`, and waits until the corpus has `documentCount` documents. */
export async function exploreCorpus(
  editor: EditorWindow,
  source: 'Workspace' | 'Open Documents',
  documentCount: number,
): Promise<void> {
  await editor.runCommand(`Lexiscope: Explore ${source}`);
  await expectCount(editor.webview.getByRole('tabpanel').locator('.document')).toBe(documentCount);
}

/** Returns the panel's WCAG 2.1 AA violations, as reported by axe. */
export async function findAccessibilityViolations(editor: EditorWindow): Promise<string[]> {
  const frame = await editor.getPanelFrame();
  if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(axe.source);
  const options = { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations'] };
  const { violations } = await frame.evaluate<axe.AxeResults>(`axe.run('#app', ${JSON.stringify(options)})`);
  const messages = [];
  for (const { id, nodes } of violations) {
    for (const { target, html, failureSummary } of nodes) {
      // A long document name is two flex items, which axe reads as two words, so this rule is checked on the raw text.
      const isFalsePositive =
        id === 'label-content-name-mismatch' &&
        (await frame.locator(String(target)).evaluate((element) => element.ariaLabel.includes(element.textContent)));
      if (!isFalsePositive) messages.push(`${id}: ${html} ${failureSummary}`);
    }
  }
  return messages;
}

/** Clicks `buttonName`, accepts the proposed `fileName` in the save dialog, and returns the saved bytes. */
export async function saveFile(editor: EditorWindow, buttonName: string | RegExp, fileName: string): Promise<Buffer> {
  await editor.clickButton(buttonName);
  await editor.acceptSaveDialog(fileName);
  await editor.getNotification(`Saved ${fileName}`).waitFor();
  return readFileSync(join(editor.directory, fileName));
}
