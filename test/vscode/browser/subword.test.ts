import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect } from 'vitest';
import { createHubEnvironment, startHub, TINY_BERT, TINY_JSON } from '../../support/subword.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createEditorTest, encodeFile, expectRecipeLabel, expectText, getDataRows, getTokens } from './fixtures.ts';

const FILES = {
  'kites.txt': 'The kites need wind 😀 wind',
  'tiny/tokenizer.json': TINY_JSON,
  'broken/tokenizer.json': JSON.stringify({
    ...TINY_BERT,
    normalizer: { type: 'Precompiled', precompiled_charsmap: null },
  }),
};
const GPT2_TOKENS = 'The 464 ␣k 479 ites 2737 ␣need 761 ␣wind 2344 ␣<0xF0><0x9F><0x98> 30325 <0x80> 222 ␣wind 2344';
const TINY_BERT_TOKENS = '[CLS] 2 the 5 kite 6 ##s 7 need 11 wind 8 [UNK] 1 wind 8 [SEP] 3';

const hub = await startHub();
const hubCacheDirectory = createTempDirectory({});
const test = createEditorTest({ files: FILES, environment: createHubEnvironment(hub.address, hubCacheDirectory) });

beforeEach(() => {
  hub.requests.length = 0;
  for (const name of readdirSync(hubCacheDirectory)) rmSync(join(hubCacheDirectory, name), { recursive: true });
});
afterAll(() => hub.stop());

async function encodeWithGpt2(editor) {
  await encodeFile(editor, 'kites.txt');
  await editor.selectOption('Recipe', 'gpt2');
  await expectText(getTokens(editor.webview)).toBe(GPT2_TOKENS);
}

async function pickTokenizer(editor, itemLabel: string, query = '') {
  await editor.selectOption('Recipe', 'BERT or another model…');
  await editor.page.getByPlaceholder(/type a checkpoint/).fill(query);
  await editor.getQuickPickItem(itemLabel).click();
}

describe('workspace settings that name a checkpoint', () => {
  const settings = JSON.stringify({ 'lexiscope.recipe': { model: 'mock/tiny' } });
  test.override({ files: { ...FILES, '.vscode/settings.json': settings } });

  test('the missing checkpoint is reported and not downloaded', async ({ editor }) => {
    await encodeFile(editor, 'kites.txt');
    await editor.getNotification('mock/tiny').waitFor();
    expect(hub.requests).toEqual([]);
  });
});

test('gpt2 encodes and decodes ids, and the hover explains a character that spans two tokens', async ({
  editor,
  panel,
}) => {
  await encodeWithGpt2(editor);
  await editor.page
    .locator('.statusbar')
    .getByText(/\b8 tokens/)
    .waitFor();
  await editor.openFile('kites.txt', 1, 21);
  expect(await editor.getHoverText()).toMatch(/gpt2’s vocabulary of 50,257[\s\S]*split over 2 tokens/);
  await editor.page.keyboard.press('Escape');
  await editor.clickButton('Decode');
  await panel.getByRole('textbox', { name: 'Ids to decode' }).fill('tensor([[31373, 995]])');
  await expectText(panel.locator('.decoded-text')).toBe('hello world');
});

test('a malformed tokenizer.json is rejected, and the recipe is unchanged', async ({ editor, panel }) => {
  await encodeWithGpt2(editor);
  await pickTokenizer(editor, 'broken/tokenizer.json');
  await expectText(panel.getByRole('alert')).toContain('broken/tokenizer.json');
  await expectRecipeLabel(panel).toBe('gpt2');
});

test('a workspace tokenizer.json is loaded, and the editor marks the truncation offset', async ({ editor, panel }) => {
  await encodeFile(editor, 'kites.txt');
  await pickTokenizer(editor, 'tiny/tokenizer.json');
  await expectText(getTokens(panel)).toBe(TINY_BERT_TOKENS);
  await editor.clickButton('Steps');
  await expectText(panel.locator('.step-name')).toBe('Split Cut Weigh');
  await editor.submitText('Maximum length', '5');
  await expectText(getTokens(panel).and(panel.locator('.cut'))).toBe('need 11 wind 8 [UNK] 1 wind 8');
  const getInlineDecorationText = () =>
    editor.page
      .locator('.view-line span')
      .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, '::after').content).join());
  await expect.poll(getInlineDecorationText).toContain('the model stops reading here');
});

test('two tokenizers are compared by totals, aligned tokens and per-file counts', async ({ editor, panel }) => {
  await encodeWithGpt2(editor);
  await pickTokenizer(editor, 'tiny/tokenizer.json');
  await expectText(getTokens(panel)).toBe(TINY_BERT_TOKENS);
  await editor.clickButton('Compare');
  await expectText(panel.locator('.totals tbody')).toBe('gpt2 8 3.25 0% tiny 9 2.89 11.1%');
  const alignment = panel.getByRole('region', { name: 'The tokens, aligned' });
  await expectText(alignment.locator('tbody tr:nth-child(3) td')).toBe('␣kites kite##s');
  await editor.clickButton('Each file');
  await expectText(getDataRows(panel)).toBe('kites.txt 8 9');
});

test('a checkpoint is downloaded only after confirmation, and an interrupted download saves nothing', async ({
  editor,
  panel,
}) => {
  async function requestCheckpoint(name: string, dialogButton: string) {
    await pickTokenizer(editor, 'Use what I typed', name);
    await editor.page.getByRole('dialog').getByRole('button', { name: dialogButton, exact: true }).click();
  }
  await encodeFile(editor, 'kites.txt');
  await requestCheckpoint('mock/tiny', 'Cancel');
  await expectRecipeLabel(panel).toBe('words');
  await requestCheckpoint('mock/cut-off', 'Download');
  await expectText(panel.getByRole('alert')).toContain('mock/cut-off');
  expect(readdirSync(hubCacheDirectory)).toEqual([]);
  await requestCheckpoint('mock/tiny', 'Download');
  await expectRecipeLabel(panel).toBe('mock/tiny');
  expect(hub.requests.map(({ name }) => name)).toEqual(['mock/cut-off', 'mock/tiny']);
});

test('byte-pair merges are trained, stepped through, saved and loaded as the recipe', async ({ editor, panel }) => {
  await encodeFile(editor, 'kites.txt');
  await editor.clickButton('Train');
  await editor.submitText('Most merges', '1.5');
  await expectText(panel.getByRole('alert')).toMatch(/^Merges: "1\.5".*1 to 50,000/);
  await expectText(panel.locator('.pairs tbody tr:first-child')).toMatch(/^i ?n 2 /);
  await panel.getByRole('slider').press('End');
  await expectText(panel.getByRole('tabpanel').getByRole('status')).toMatch(/^Merge 4 of 4:.*→ ␣wind /);
  await expectText(panel.getByRole('region', { name: 'The text after these merges' }).locator('mark')).toBe(
    '␣wind ␣wind',
  );
  await editor.clickButton('Save all the merges as a tokenizer.json');
  await editor.acceptSaveDialog('tokenizer.json');
  await editor.page.getByRole('button', { name: 'Use It' }).click();
  await expectText(getTokens(panel).filter({ hasText: 'wind' })).toBe('␣wind 259 ␣wind 259');
  expect(JSON.parse(readFileSync(join(editor.directory, 'tokenizer.json'), 'utf8')).model.merges).toHaveLength(4);
});
