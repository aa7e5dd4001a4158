import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode as encodeWithGptTokenizer } from 'gpt-tokenizer/encoding/o200k_base';
import { Tokenizer } from 'tokenizers';
import { createSubwordRecipe } from '../../../src/core/recipe/subword-recipe.ts';
import { Analyzer } from '../../../src/core/tokenization/analyzer.ts';
import { createNodePlatform } from '../../../src/io/platform.ts';
import { indexTexts } from '../../support/corpus.ts';
import { runPython } from '../../support/python.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { openEditor } from '../../vscode/driver.ts';
import { waitUntil } from '../../vscode/wait-until.ts';
import {
  computeMedian,
  measureMedianMilliseconds,
  measureMilliseconds,
  readCorpusFiles,
  reportMeasurement,
} from '../measure.ts';

const TRAIN = `
import json, time
from tokenizers import BertWordPieceTokenizer, Tokenizer, models, pre_tokenizers, trainers
times = []
for _ in range(3):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    start = time.perf_counter()
    tokenizer.train(['training.txt'], trainers.BpeTrainer(vocab_size=1256, show_progress=False, initial_alphabet=pre_tokenizers.ByteLevel.alphabet()))
    times.append(1000 * (time.perf_counter() - start))
tokenizer.save('byte-pair.json')
bert = BertWordPieceTokenizer()
bert.train(['training.txt'], show_progress=False)
bert.save('word-piece.json')
print(json.dumps(times))`;

const createAnalyzer = (model: string) => Analyzer.create(createSubwordRecipe(model), createNodePlatform());

export default async function (getCorpusPath: (name: string) => string) {
  const large = readCorpusFiles(getCorpusPath('sotu'))
    .map(({ text }) => text)
    .join('\n')
    .slice(0, 10e6);
  const text = large.slice(0, 1e6);
  const directory = createTempDirectory({ 'training.txt': large });

  const python = computeMedian(runPython(TRAIN, null, directory));
  const times = [];
  for (let round = 0; round < 3; round++) {
    const { runQuery } = await indexTexts([large]);
    times.push(
      await measureMilliseconds(() => runQuery('serializeBytePairTokenizer', { scope: 'corpus', maxMergeCount: 1000 })),
    );
  }
  reportMeasurement(`1,000 merges on ${(large.length / 1e6).toFixed(1)} MB: Python’s tokenizers`, python, 'ms');
  reportMeasurement('1,000 merges: Lexiscope', computeMedian(times), 'ms', { atMost: Math.round(python) });

  const createNativeEncoder = (path: string) => {
    const tokenizer = Tokenizer.fromFile(path);
    return async (input: string) => {
      const encoding = await tokenizer.encode(input);
      return [encoding.getIds(), encoding.getOffsets()];
    };
  };
  const files = ['word-piece.json', 'byte-pair.json'].map((name) => [
    name,
    join(directory, name),
    createNativeEncoder(join(directory, name)),
  ]);
  for (const [name, model, encodeWithLibrary] of [['o200k_base', 'o200k_base', encodeWithGptTokenizer], ...files]) {
    const ratios = [];
    for (let round = 0; round < 15; round++) {
      // A new analyzer has empty caches.
      const analyzer = await createAnalyzer(model);
      // The order alternates, because the first run has colder CPU caches.
      const libraryFirstMs = round % 2 === 1 && (await measureMilliseconds(() => encodeWithLibrary(text)));
      const lexiscopeMs = await measureMilliseconds(() => analyzer.tokenize(text));
      ratios.push(lexiscopeMs / (libraryFirstMs || (await measureMilliseconds(() => encodeWithLibrary(text)))));
    }
    reportMeasurement(`${name}: ids with spans for 1 MB, against the bare library`, computeMedian(ratios), '×', {
      atMost: 1.3,
    });

    let slowest = 0;
    for (const character of ['a', ' ', '\n', '1', '.', '語', '😀']) {
      const analyzer = await createAnalyzer(model);
      slowest = Math.max(slowest, await measureMilliseconds(() => analyzer.tokenize(character.repeat(100_000))));
    }
    reportMeasurement(`${name}: the slowest run of 100,000 equal characters`, slowest, 'ms', { atMost: 1000 });
    reportMeasurement(`${name}: a keystroke in 1 MB, in the worker`, await measureWorkerKeystroke(text, model), 'ms');
  }
  for (const model of ['o200k_base', 'word-piece.json'])
    reportMeasurement(
      `${model}: a keystroke in 1 MB, until it is coloured in VS Code`,
      await measureEditorKeystroke(directory, text, model),
      'ms',
      { atMost: 100 },
    );
}

async function measureWorkerKeystroke(text: string, model: string) {
  const { editor, runQuery } = await indexTexts([text], { model });
  editor.vocabularyScope = 'text';
  return measureMedianMilliseconds((round) => {
    editor.texts.set('0', {
      id: '0',
      name: '0',
      text: text.slice(0, 5e5) + 'x'.repeat(round + 1) + text.slice(5e5),
    });
    return runQuery('getVisibleTokens', { sourceId: '0', start: 5e5, end: 5e5 + 4000 });
  }, 15);
}

/** Measures from keydown until the line has more decorations. The typed digit splits a word into more tokens. */
async function measureEditorKeystroke(directory: string, text: string, model: string) {
  const lines = text.replace(/(.{60,}?) /g, '$1\n').split('\n');
  const middle = lines.length >> 1;
  writeFileSync(join(directory, 'long.txt'), lines.toSpliced(middle, 0, 'the').join('\n'));
  const editor = await openEditor({
    directory,
    settings: { 'lexiscope.recipe': { model }, 'editor.quickSuggestions': { other: 'off' } },
  });
  try {
    await editor.openFile('long.txt');
    await editor.runCommand('Lexiscope: Encode File');
    await (await editor.getPanelFrame()).locator('.token').first().waitFor();
    await editor.openFile('long.txt', middle + 1, 3);
    await waitUntil('token decorations', () =>
      editor.page.locator('.view-overlays [class*="TextEditorDecorationType"]').count(),
    );
    const times = [];
    for (let round = 0; round < 11; round++) {
      // A typing interval, so that each keystroke is measured after the previous one's work has ended.
      await editor.page.waitForTimeout(600);
      await editor.page.evaluate(watchForColour);
      await editor.page.keyboard.press('7');
      times.push(await editor.page.evaluate('window.recoloured'));
      await editor.page.keyboard.press('Backspace');
    }
    return computeMedian(times);
  } finally {
    await editor.session.stop();
  }
}

/** Runs in the browser page. */
function watchForColour() {
  const overlays = document.querySelector('.monaco-editor .view-overlays');
  const countDecorations = () => {
    const line = overlays.querySelector('.current-line').parentElement;
    return line.querySelectorAll('[class*="TextEditorDecorationType"]').length;
  };
  const before = countDecorations();
  window.recoloured = new Promise((resolve, reject) => {
    let start = 0;
    window.addEventListener(
      'keydown',
      () => {
        start = performance.now();
      },
      { capture: true, once: true },
    );
    const observer = new MutationObserver(() => {
      if (countDecorations() <= before) return;
      resolve(performance.now() - start);
      observer.disconnect();
    });
    observer.observe(overlays, { childList: true, subtree: true });
    setTimeout(() => reject(new Error('The new token was not coloured.')), 10_000);
  });
}
