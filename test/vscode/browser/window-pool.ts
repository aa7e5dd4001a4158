import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory, type FileContents } from '../../support/temp-directory.ts';
import type { EditorSession, EditorWindow } from '../driver.ts';
import { waitUntil } from '../wait-until.ts';

/**
 * Provides each test with a window in its initial state. A new window takes seconds to open, so the previous one is
 * reused if closing its editors resets it: Lexiscope disposes of its worker and its panel state with the panel.
 */
export class WindowPool {
  readonly #session: EditorSession;
  #current?: { editor: EditorWindow; files?: FileContents; initialFingerprint: string };

  constructor(session: EditorSession) {
    this.#session = session;
  }

  async acquireWindow(files?: FileContents): Promise<EditorWindow> {
    if (await this.#canReuseWindow(files)) {
      await resetWindow(this.#current.editor);
    } else {
      await this.discardWindow();
      const editor = await this.#session.openWindow({ directory: createTempDirectory(files) });
      this.#current = { editor, files, initialFingerprint: this.#computeFingerprint(editor) };
    }
    return this.#current.editor;
  }

  async discardWindow(): Promise<void> {
    await this.#current?.editor.close();
    this.#current = undefined;
  }

  /** True if the window has the same `files`, no unsaved edits, and no persistent state that a test changed. */
  async #canReuseWindow(files?: FileContents): Promise<boolean> {
    if (!this.#current || this.#current.files !== files) return false;
    const { editor, initialFingerprint } = this.#current;
    return (
      this.#computeFingerprint(editor) === initialFingerprint && (await editor.page.locator('.tab.dirty').count()) === 0
    );
  }

  /** Lists the workspace's files, the user settings and Lexiscope's global storage, with their modification times. */
  #computeFingerprint({ directory }: EditorWindow): string {
    const { userDirectory } = this.#session.server;
    const paths = globSync([
      join(directory, '**'),
      join(userDirectory, '{settings.json,globalStorage/lexiscope.*/**}'),
    ]);
    return paths
      .sort()
      .map((path) => `${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`)
      .join('\n');
  }
}

async function resetWindow(editor: EditorWindow): Promise<void> {
  await editor.page.keyboard.press('Escape');
  await editor.runCommand('View: Close All Editors');
  await waitUntil(
    'the editors to close and the worker to exit',
    async () => (await editor.page.locator('.tab').count()) === 0 && editor.findWorkerProcessIds().length === 0,
  );
  await editor.runCommand('Notifications: Clear All Notifications');
}
