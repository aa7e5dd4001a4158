// Drives VS Code, served by code-server, in headless Chromium.
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BrowserContext, chromium, type Frame, type FrameLocator, type Locator, type Page } from 'playwright-core';
import { type CodeServer, type CodeServerOptions, startCodeServer, VSIX_PATH } from '../../scripts/code-server.ts';
import { getChromiumPath } from '../../scripts/executables.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { waitUntil } from './wait-until.ts';

/** The `workbench.colorTheme` label of each theme, and the CSS class that it sets on the workbench. */
export const THEMES = {
  dark: { label: 'Dark Modern', className: 'vs-dark' },
  light: { label: 'Light Modern', className: 'vs' },
  contrast: { label: 'Dark High Contrast', className: 'hc-black' },
  lightContrast: { label: 'Light High Contrast', className: 'hc-light' },
};

const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];
const TEST_SETTINGS = {
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'workbench.editor.enablePreview': false,
  'workbench.editorLargeFileConfirmation': 1024,
  'json.schemaDownload.enable': false,
};
const STARTUP_TIMEOUT_MS = 90_000;
/** The timeout of one step in an interaction that is retried as a whole. */
const ATTEMPT = { timeout: 3000 };

export interface SessionOptions extends CodeServerOptions {
  viewport?: { width: number; height: number };
}

export interface WindowOptions {
  /** The workspace folder. Defaults to a copy of the sample texts. */
  directory?: string;
  /** File paths by VS Code startup option, such as `extensionDevelopmentPath`. */
  startupPaths?: Record<string, string>;
  onBeforeLoad?: (page: Page) => Promise<void>;
}

/** One code-server with the packaged extension and one browser. At most one window is open at a time. */
export class EditorSession {
  readonly server: CodeServer;
  readonly browserContext: BrowserContext;

  private constructor(server: CodeServer, browserContext: BrowserContext) {
    this.server = server;
    this.browserContext = browserContext;
  }

  static async start({ viewport = { width: 1400, height: 900 }, settings, ...options }: SessionOptions = {}) {
    const executablePath = getChromiumPath();
    const server = await startCodeServer({
      vsixPath: VSIX_PATH,
      ...options,
      settings: { ...TEST_SETTINGS, ...settings },
    });
    try {
      // A persistent context has a code cache, which shortens the startup of later windows. '' is a temporary profile.
      const browserContext = await chromium.launchPersistentContext('', {
        executablePath,
        args: OFFLINE_FLAGS,
        viewport,
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      return new EditorSession(server, browserContext);
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  /** Opens a window with a new extension host, the initial user settings and empty storage. */
  async openWindow({ directory = createTempDirectory(), startupPaths = {}, onBeforeLoad }: WindowOptions = {}) {
    const { host } = this.server;
    const page = await this.browserContext.newPage();
    this.server.resetUserData();
    const devTools = await this.browserContext.newCDPSession(page);
    await devTools.send('Storage.clearDataForOrigin', {
      origin: `http://${host}`,
      storageTypes: 'indexeddb,local_storage',
    });
    await onBeforeLoad?.(page);
    const payload = Object.entries(startupPaths).map(([name, path]) => [
      name,
      `vscode-remote://${host}${pathToFileURL(path).pathname}`,
    ]);
    const editor = new EditorWindow(this, page, directory);
    await page.goto(`http://${host}/?${new URLSearchParams({ folder: directory, payload: JSON.stringify(payload) })}`);
    await editor.waitForStartup();
    return editor;
  }

  /** Returns the ids of the processes in the server's process group whose command line matches `commandPattern`. */
  findProcessIds(commandPattern: RegExp): number[] {
    return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => commandPattern.test(line))
      .map((line) => line.trim().split(/\s+/, 2).map(Number))
      .filter(([, processGroupId]) => processGroupId === this.server.processGroupId)
      .map(([processId]) => processId);
  }

  async stop(): Promise<void> {
    await this.browserContext.close().finally(this.server.stop);
  }
}

/** Starts a session with one window. The caller ends it with `editor.session.stop()`. */
export async function openEditor(options: SessionOptions & WindowOptions = {}): Promise<EditorWindow> {
  const session = await EditorSession.start(options);
  try {
    return await session.openWindow(options);
  } catch (error) {
    await session.stop();
    throw error;
  }
}

export class EditorWindow {
  readonly session: EditorSession;
  readonly page: Page;
  readonly directory: string;
  /** The document of Lexiscope's panel. It stays valid when VS Code recreates the iframe. */
  readonly webview: FrameLocator;
  /** The ranges in the visible editors that an extension has decorated. */
  readonly decorations: Locator;
  /** Errors from Lexiscope's webview, including content security policy violations. */
  readonly webviewErrors: string[] = [];

  constructor(session: EditorSession, page: Page, directory: string) {
    this.session = session;
    this.page = page;
    this.directory = directory;
    this.webview = page.frameLocator('iframe.webview[src*="extensionId=lexiscope."]').frameLocator('#active-frame');
    this.decorations = page.locator('.monaco-editor .view-overlays [class*="TextEditorDecorationType"]');
    page.on('pageerror', ({ stack }) => {
      if (stack?.includes('dist/webview')) this.webviewErrors.push(stack);
    });
    page.on('console', (message) => {
      if (message.type() === 'error' && message.location().url.includes('dist/webview'))
        this.webviewErrors.push(message.text());
    });
  }

  /** Waits until the workbench is restored and the extensions' contributions are registered. */
  async waitForStartup(): Promise<void> {
    await this.page.waitForFunction(
      () =>
        ['code/didStartWorkbench', 'code/didLoadExtensions'].every(
          (mark) => performance.getEntriesByName(mark).length > 0,
        ),
      null,
      { timeout: STARTUP_TIMEOUT_MS },
    );
  }

  /** Locates the item of the open quick pick whose label is `label`, ignoring a `:line:column` suffix. */
  getQuickPickItem(label: string): Locator {
    const labelPattern = new RegExp(`^${RegExp.escape(label)}(:\\d+)*$`);
    return this.page
      .locator('.quick-input-list .monaco-list-row')
      .filter({ has: this.page.locator('.label-name').getByText(labelPattern) })
      .first();
  }

  getNotification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  getEditorTab(title: string): Locator {
    return this.page.locator('.tab', { hasText: title });
  }

  async waitForStatusBarText(text: string): Promise<void> {
    await this.page.locator('.statusbar').getByText(text, { exact: true }).waitFor();
  }

  /** Accepts the default path of the open save dialog. */
  async acceptSaveDialog(fileName: string): Promise<void> {
    const dialog = this.page.locator('.quick-input-widget');
    await waitUntil(`the save dialog to propose ${fileName}`, async () =>
      (await dialog.locator('.quick-input-box input').inputValue()).endsWith(`/${fileName}`),
    );
    await dialog.getByRole('button', { name: 'OK' }).click();
  }

  /** Types `query` into Quick Open and accepts `label`. Retries, because a loading webview closes it by taking the focus. */
  async #acceptQuickOpenItem(query: string, label: string): Promise<void> {
    const input = this.page.locator('.quick-input-widget .quick-input-box input');
    // Only results for `query` have highlights: the initial list of recent files has none.
    const item = this.getQuickPickItem(label).filter({ has: this.page.locator('.highlight') });
    const attemptSelection = async () => {
      if (!(await input.isVisible())) await this.page.locator('.command-center-center').click(ATTEMPT);
      await input.fill(query, ATTEMPT);
      await item.waitFor(ATTEMPT);
      // Dispatched on the element: late search results move the items, so a click at coordinates could hit another.
      return item.evaluate(
        (element) => {
          const isDisplayed = element.checkVisibility();
          if (isDisplayed) element.click();
          return isDisplayed;
        },
        null,
        ATTEMPT,
      );
    };
    await waitUntil(
      `"${label}" in Quick Open`,
      () =>
        attemptSelection().catch(async (error) => {
          await this.page.keyboard.press('Escape');
          throw error;
        }),
      60_000,
    );
  }

  runCommand(title: string): Promise<void> {
    return this.#acceptQuickOpenItem(`>${title}`, title);
  }

  /** Opens `path` in the first editor group, and waits until it has the focus and the cursor is at `line` and `column`. */
  async openFile(path: string, line = 1, column = 1): Promise<void> {
    await this.page.keyboard.press('Escape');
    if ((await this.page.locator('.editor-group-container').count()) > 1)
      await this.runCommand('View: Focus First Editor Group');
    await this.#acceptQuickOpenItem(`${path}:${line}:${column}`, basename(path));
    await this.page
      .locator(`.monaco-editor.focused[data-uri$="${basename(path)}"] .view-line`)
      .first()
      .waitFor();
    await this.waitForStatusBarText(`Ln ${line}, Col ${column}`);
  }

  /** Shows the hover at the cursor, and returns its text. */
  getHoverText(): Promise<string> {
    const rows = this.page.locator('.monaco-editor .monaco-hover:not(.hidden) .hover-row:visible');
    return waitUntil('a hover at the cursor', async () => {
      await this.runCommand('Show or Focus Hover');
      await rows.first().waitFor(ATTEMPT);
      const text = (await rows.allInnerTexts()).join('\n').trim();
      return text.includes('Loading...') ? '' : text;
    });
  }

  /** Waits until the panel is rendered, and returns its frame. The frame is detached when the panel is hidden. */
  async getPanelFrame(): Promise<Frame> {
    const tabList = await this.webview.getByRole('tablist').elementHandle();
    return waitUntil('the frame of the panel', () => tabList?.ownerFrame());
  }

  /** Selects `option` in the panel's dropdown `label`. */
  async selectOption(label: string, option: string): Promise<void> {
    const dropdown = this.webview.getByRole('combobox', { name: label, exact: true });
    await dropdown.click();
    await dropdown.getByRole('option', { name: option, exact: true }).click();
  }

  /** Clicks the panel's first button whose accessible name is `name`. */
  async clickButton(name: string | RegExp): Promise<void> {
    await this.webview.getByRole('button', { name, exact: true }).first().click();
  }

  /** Fills the panel's text field `name`, and presses Enter. */
  async submitText(name: string | RegExp, text: string): Promise<void> {
    const field = this.webview.getByRole('textbox', { name });
    await field.fill(text);
    await field.press('Enter');
  }

  async selectTab(name: string): Promise<void> {
    await this.webview.getByRole('tab', { name }).click();
    await this.webview.getByRole('tab', { name, selected: true }).waitFor();
  }

  /** Changes the colour theme, and waits until the workbench and the panel have applied it. */
  async selectTheme(theme: keyof typeof THEMES): Promise<void> {
    const { label, className } = THEMES[theme];
    await this.runCommand('Preferences: Color Theme');
    await this.page.getByPlaceholder(/Color Theme/).fill(label);
    await this.getQuickPickItem(label).click();
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
    await this.webview.locator(`body[data-vscode-theme-name="${label}"]`).waitFor();
  }

  /** Unlike `page.reload`, the command flushes the layout and the webview state to storage before it navigates. */
  async reloadWindow(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    await this.waitForStartup();
  }

  findWorkerProcessIds(): number[] {
    return this.session.findProcessIds(/dist\/worker\.js/);
  }

  /** Closes the window and terminates its processes, which the server would otherwise keep for a reconnection. */
  async close(): Promise<void> {
    await this.page.close();
    for (const processId of this.session.findProcessIds(
      /--type=(extensionHost|fileWatcher)|\/extensions\/.*\/dist\//,
    )) {
      try {
        process.kill(processId, 'SIGKILL');
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
      }
    }
  }
}
