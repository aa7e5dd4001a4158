import { describe, expect } from 'vitest';
import { createEditorTest, encodeFile, expectText, exploreCorpus, getCellStatus, getTokens } from './fixtures.ts';

const test = createEditorTest();

async function exploreSampleDocuments(editor) {
  for (const path of ['kite.txt', 'bread.txt', 'harbour.txt']) await editor.openFile(path);
  await exploreCorpus(editor, 'Open Documents', 3);
}

async function showCountHeatmap(editor) {
  await editor.clickButton('Heatmap');
  await editor.selectOption('Weight', 'Count');
  await expectText(getCellStatus(editor.webview)).toBe('Row 0, kite.txt. Column 47, the. Value 7.');
}

test('Explore Open Documents shows the top terms of each document, and a heatmap', async ({ editor, panel }) => {
  await exploreSampleDocuments(editor);
  await expectText(panel.getByRole('tabpanel')).toMatch(
    /kite\.txt 37 tokens wind 0\.46 kite 0\.40 .*harbour\.txt 33 tokens boats 0\.44/,
  );
  await showCountHeatmap(editor);
});

test('a document frequency threshold that empties the vocabulary is reported and can be removed', async ({
  editor,
  panel,
}) => {
  await exploreSampleDocuments(editor);
  await showCountHeatmap(editor);
  await editor.clickButton('Steps');
  await editor.submitText('Maximum document frequency', 'half');
  await expectText(panel.getByRole('alert')).toMatch(/^Maximum document frequency: "half".*90%/);
  await editor.submitText('Most terms', '-3');
  await expectText(panel.getByRole('alert')).toMatch(/^Most terms: "-3".*whole number from 1/);
  await editor.submitText('Minimum document frequency', '4');
  const message = panel
    .getByRole('status')
    .filter({ has: panel.getByRole('button', { name: 'Remove the thresholds' }) });
  // The number of dropped terms, and the threshold.
  for (const expected of [/\b56\b/, /\b4\b/]) await expectText(message).toMatch(expected);
  await editor.clickButton('Remove the thresholds');
  await editor.selectOption('Stop words', 'English');
  await editor.selectOption('Stemmer', 'English');
  await editor.clickButton('Steps');
  await expectText(getCellStatus(panel)).toBe('Row 0, kite.txt. Column 39, wind. Value 4.');
});

test.for(['light', 'contrast', 'dark'])(
  'heatmap labels and token borders use the colours of the %s theme',
  async (theme, { editor, panel }) => {
    await exploreSampleDocuments(editor);
    await showCountHeatmap(editor);
    // The theme changes while the heatmap is displayed, so the canvas must be redrawn.
    if (theme === 'dark') await editor.selectTheme('light');
    await editor.selectTheme(theme);
    const getLabelBrightness = () =>
      panel.locator('canvas').evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, 96, 22);
        const pixels = Array.from({ length: data.length / 4 }, (_, index) => data.slice(index * 4, index * 4 + 4));
        // Label pixels are opaque and grey; cell backgrounds are blue.
        const labelPixels = pixels.filter(([red, , blue, alpha]) => alpha > 220 && blue - red < 60);
        if (labelPixels.length === 0) return undefined;
        return labelPixels.reduce((sum, [red]) => sum + red, 0) / labelPixels.length > 128 ? 'light' : 'dark';
      });
    await expect.poll(getLabelBrightness).toBe(theme === 'light' ? 'dark' : 'light');
    await editor.selectTab('Tokens');
    const getBorderColour = (element) => getComputedStyle(element).borderTopColor;
    const panelBorderColour = await getTokens(panel).locator('.chip').first().evaluate(getBorderColour);
    expect(panelBorderColour).toMatch(theme === 'contrast' ? /^rgb\(/ : /^rgba\(/);
    await expect.poll(() => editor.decorations.first().evaluate(getBorderColour)).toBe(panelBorderColour);
  },
);

describe('a one-hot matrix of 2,000,000 tokens × 100,000 terms', () => {
  const formatToken = (index: number) => `w${String(index % 100_000).padStart(5, '0')}${index % 10 === 9 ? '\n' : ' '}`;
  test.override({
    files: { 'large.txt': Array.from({ length: 2_000_000 }, (_, index) => formatToken(index)).join('') },
  });

  test('scrolling and keyboard navigation reach the last cell', async ({ editor, panel }) => {
    await encodeFile(editor, 'large.txt');
    await editor.selectTab('One-hot');
    await panel.getByText('2,000,000 × 100,000').waitFor();
    await expectText(panel.locator('.row-heading:first-child')).toBe('0 w00000');
    const grid = panel.getByRole('application', { name: /^One-hot matrix/ });
    const lastRowHeading = panel.locator('.row-heading:last-child');
    await grid.evaluate((element) => element.scrollTo(element.scrollWidth, element.scrollHeight));
    await expectText(lastRowHeading).toBe('1,999,999 w99999');
    await expectText(panel.locator('.column-heading:last-child')).toBe('w99999 99999');
    await grid.hover();
    await editor.page.mouse.wheel(0, -44);
    await expectText(lastRowHeading).toBe('1,999,997 w99997');
    await grid.press('Control+End');
    await expectText(getCellStatus(panel)).toBe('Row 1,999,999, w99999. Column 99999, w99999. Value 1.');
    await grid.press('Home');
    await expectText(getCellStatus(panel)).toBe('Row 1,999,999, w99999. Column 0, w00000. Value 0.');
    await editor.clickButton('Go to the 1');
    await expectText(getCellStatus(panel)).toBe('Row 1,999,999, w99999. Column 99999, w99999. Value 1.');
  });
});
