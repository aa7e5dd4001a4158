// Renders the icon's SVG to PNG, and captures the README's screenshots in VS Code.
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import { openEditor } from '../test/vscode/driver.ts';

const OUTPUT_DIRECTORY = 'media/screenshots';
const MAX_FILE_BYTES = 200_000;
/** Covers the chart animations and the scroll bars' fade-out, neither of which emits an event. */
const ANIMATION_DURATION_MS = 1500;
const SETTINGS = {
  'editor.wordWrap': 'on',
  'editor.fontSize': 15,
  'editor.lineHeight': 26,
  'editor.getHoverText.above': false,
  'editor.occurrencesHighlight': 'off',
  'editor.renderLineHighlight': 'none',
  'breadcrumbs.enabled': false,
};

async function renderIcon(browserContext: BrowserContext) {
  const page = await browserContext.newPage();
  await page.setContent(readFileSync('media/icon.svg', 'utf8'));
  await page.locator('svg').screenshot({ path: 'media/icon.png', omitBackground: true });
  await page.close();
}

const editor = await openEditor({ settings: SETTINGS, viewport: { width: 1148, height: 720 } });
const { page, webview } = editor;

/** Waits for `selector` in the panel, then captures the editor area to `name`.png. */
async function captureScreenshot(name: string, selector: string) {
  await webview.locator(selector).first().waitFor();
  await page.mouse.move(0, 0);
  await sleep(ANIMATION_DURATION_MS);
  const path = `${OUTPUT_DIRECTORY}/${name}.png`;
  await page.locator('.part.editor').screenshot({ path });
  const { size } = statSync(path);
  if (size > MAX_FILE_BYTES) throw new Error(`${path} has ${size} bytes; the limit is ${MAX_FILE_BYTES}.`);
  console.log(path);
}

async function captureTokens() {
  await editor.runCommand('Lexiscope: Encode File');
  await webview
    .getByRole('listbox', { name: /^Tokens/ })
    .getByText('kite')
    .first()
    .click();
  await editor.openFile('kite.txt', 2, 4);
  await editor.getHoverText();
  await captureScreenshot('tokens', '.score-equations');
  await page.keyboard.press('Escape');
}

async function captureScoreExplanation() {
  await editor.runCommand('Lexiscope: Explore Open Documents');
  await webview
    .getByRole('button', { name: /^boats / })
    .first()
    .click();
  await editor.clickButton('Heatmap');
  await editor.clickButton('Why this number?');
  await editor.getEditorTab('Lexiscope').click();
  await editor.runCommand('View: Toggle Maximize Editor Group');
  await captureScreenshot('why', '.score-breakdown');
  await editor.runCommand('View: Toggle Maximize Editor Group');
  await editor.clickButton('Clear the selection');
}

async function captureConcordance() {
  await editor.selectTab('Explore');
  await editor.clickButton('Concordance');
  await editor.submitText('Word or phrase', 'the');
  await captureScreenshot('explore', '.line');
}

async function captureLesson() {
  await editor.runCommand('Lexiscope: Open Lesson');
  await editor.getQuickPickItem('2. One-hot rows').click();
  await editor.clickButton(/^Step 3 /);
  await editor.submitText(/^Your answer/, '0 1 0 0 0');
  await captureScreenshot('lesson', '[aria-label="Result"]');
}

try {
  mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
  await renderIcon(page.context());
  await editor.runCommand('View: Toggle Primary Side Bar Visibility');
  for (const name of ['bread.txt', 'harbour.txt', 'kite.txt']) await editor.openFile(name);
  for (const captureView of [captureTokens, captureScoreExplanation, captureConcordance, captureLesson])
    await captureView();
} finally {
  await editor.session.stop();
}
