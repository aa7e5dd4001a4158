// Measures user-visible latency in VS Code, with the packaged extension.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { bundleForExtensionHost } from '../../vscode/bundle.ts';
import { openEditor } from '../../vscode/driver.ts';
import { waitUntil } from '../../vscode/wait-until.ts';
import {
  computeMedian,
  measureMilliseconds,
  readCorpusFiles,
  readFirstMegabyte,
  reportMeasurement,
} from '../measure.ts';

// These two delays are measurement parameters, not synchronization: changing them changes the figures.
/** Excludes VS Code's background startup work from the measurements. */
const WARM_UP_MS = 8000;
const KEYSTROKE_INTERVAL_MS = 400;

const PROBE_MANIFEST = {
  name: 'probe',
  publisher: 'bench',
  version: '0.0.0',
  engines: { vscode: '^1.101.0' },
  main: 'main.cjs',
  activationEvents: ['*'],
  extensionKind: ['workspace'],
  contributes: {
    commands: [
      'measureActivation',
      'startIndexing',
      'getMaxEventLoopDelay',
      'measureBaselineHover',
      'measureHover',
    ].map((name) => ({
      command: `probe.${name}`,
      title: `Probe ${name}`,
    })),
  },
};

/** Sets `painted` in the panel to a promise of the time of the first frame after `selector` mutates. */
const observeNextPaint = (panel, selector) =>
  panel.evaluate((selector) => {
    globalThis.painted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => resolve(Date.now()));
      });
      observer.observe(document.querySelector(selector), { childList: true, subtree: true, characterData: true });
    });
  }, selector);

async function runInEditor(directory, settings, benchmark) {
  // The probe extension measures from inside the extension host.
  const probeDirectory = createTempDirectory({ 'package.json': JSON.stringify(PROBE_MANIFEST) });
  bundleForExtensionHost('test/bench/probe.ts', probeDirectory);
  const resultPath = join(probeDirectory, 'result.txt');
  const editor = await openEditor({
    directory,
    settings,
    startupPaths: { extensionDevelopmentPath: probeDirectory },
  });
  const runProbe = async (name) => {
    writeFileSync(resultPath, '');
    await editor.runCommand(`Probe ${name}`);
    return Number(await waitUntil(`the result of ${name}`, () => readFileSync(resultPath, 'utf8')));
  };
  await editor.page.waitForTimeout(WARM_UP_MS);
  await benchmark(editor, runProbe).finally(() => editor.session.stop());
}

async function measureKeyToPaint(editor, selector, key, sampleCount = 9) {
  const panel = await editor.getPanelFrame();
  const durations = [];
  for (let sampleIndex = 0; sampleIndex < sampleCount; sampleIndex++) {
    await editor.page.waitForTimeout(KEYSTROKE_INTERVAL_MS);
    await observeNextPaint(panel, selector);
    const startTime = Date.now();
    await editor.page.keyboard.press(key);
    durations.push((await panel.evaluate(() => globalThis.painted)) - startTime);
  }
  return computeMedian(durations);
}

/** Reports the time from each scroll event to the end of script execution, and to the end of painting. */
async function reportScrolling(panel, label) {
  const frames = await panel.locator('.view .scroller').evaluate(async (grid) => {
    const durations = [];
    for (let frame = 0; frame < 120; frame++) {
      await new Promise(requestAnimationFrame);
      const startTime = performance.now();
      grid.scrollBy(40, 40);
      grid.dispatchEvent(new Event('scroll'));
      await new Promise((resolve) => queueMicrotask(resolve));
      const script = performance.now() - startTime;
      await new Promise((resolve) => setTimeout(resolve));
      durations.push({ script, painted: performance.now() - startTime });
    }
    return durations;
  });
  for (const metric of ['script', 'painted']) {
    const durations = frames.map((frame) => frame[metric]).sort((a, b) => a - b);
    const title = `${label}: a frame, ${metric}, median ${computeMedian(durations).toFixed(1)}, 95th percentile`;
    reportMeasurement(title, durations[Math.floor(durations.length * 0.95)], 'ms', { atMost: 16 });
  }
}

/** Reports the time from a click until each view is rendered, including the driver's overhead. */
async function reportViews(editor, name) {
  const panel = await editor.getPanelFrame();
  const createClickAction = (label) => () => panel.getByRole('button', { name: label, exact: true }).click();
  const searchConcordance = async () => {
    await createClickAction('Concordance')();
    await panel.getByRole('textbox', { name: 'Word or phrase' }).fill('the');
    await editor.page.keyboard.press('Enter');
  };
  for (const [view, openView, selector] of [
    ['Vocabulary', () => editor.selectTab('Vocabulary'), '.row.activatable'],
    ['Overview', () => editor.selectTab('Explore'), 'canvas[width]'],
    ['Concordance', searchConcordance, '.line'],
    ['Compare', createClickAction('Compare'), '.row.activatable .link'],
    ['Map', createClickAction('Map'), '.axis-terms'],
    ['Near copies', () => createClickAction('Similar')().then(createClickAction('Near copies')), '.pair'],
  ]) {
    const time = await measureMilliseconds(() => openView().then(() => panel.locator(selector).first().waitFor()));
    reportMeasurement(`${name}: a click, until ${view} is shown`, time, 'ms');
  }
}

export default async function runEditorBenchmarks(getCorpusPath) {
  for (const [name, encoding] of [
    ['spam', 'iso88591'],
    ['sotu', 'utf8'],
    ['manintl', 'utf8'],
  ]) {
    await runInEditor(getCorpusPath(name), { 'files.encoding': encoding }, async (editor, runProbe) => {
      if (name === 'spam') reportMeasurement('activation', await runProbe('measureActivation'), 'ms', { atMost: 50 });
      // Loads the files into the page cache.
      readCorpusFiles(getCorpusPath(name));
      const startTime = await runProbe('startIndexing');
      const panel = await editor.getPanelFrame();
      await panel.locator('.term-button').first().waitFor({ timeout: 60_000 });
      reportMeasurement(`${name}: Explore Workspace, until the first results`, Date.now() - startTime, 'ms', {
        atMost: 2000,
      });
      reportMeasurement(
        `${name}: longest block of the extension host meanwhile`,
        await runProbe('getMaxEventLoopDelay'),
        'ms',
        {
          atMost: 50,
        },
      );
      await panel.getByRole('button', { name: 'Heatmap' }).click();
      await panel.locator('canvas').waitFor();
      await reportScrolling(panel, `${name}, the heatmap`);
      if (name === 'spam') await reportViews(editor, name);
    });
  }

  const texts = {
    'sentence.txt': 'The red kite rose over the harbour, and the wind pulled the string of it tight.',
    'english.txt': readFirstMegabyte(getCorpusPath('pydoc')),
    'japanese.txt': readFirstMegabyte(getCorpusPath('manintl/ja')),
  };
  await runInEditor(createTempDirectory(texts), {}, async (editor, runProbe) => {
    await editor.openFile('sentence.txt');
    reportMeasurement(
      'a hover that has its answer ready, from another extension',
      await runProbe('measureBaselineHover'),
      'ms',
    );
    for (const name of Object.keys(texts)) {
      await editor.openFile(name);
      await editor.runCommand('Lexiscope: Encode File');
      const panel = await editor.getPanelFrame();
      await panel.locator('.inspected-name', { hasText: name }).waitFor();
      await panel.locator('.token').first().waitFor();
      reportMeasurement(`${name}: a hover’s answer`, await runProbe('measureHover'), 'ms', { atMost: 10 });
      await editor.openFile(name);
      await editor.page.keyboard.type('a ');
      await editor.page.keyboard.press('ArrowLeft');
      reportMeasurement(
        `${name}: a keystroke, until the panel is repainted`,
        await measureKeyToPaint(editor, '.tokens', 'x'),
        'ms',
      );
      await editor.page.keyboard.press('Control+Home');
      await editor.page.keyboard.press('Shift+ArrowRight');
      await editor.runCommand('Lexiscope: Encode Selection');
      reportMeasurement(
        `${name}: a selection change, until the panel is repainted`,
        await measureKeyToPaint(editor, '.tokens', 'Shift+ArrowRight'),
        'ms',
        { atMost: 100 },
      );
      await editor.runCommand('Lexiscope: Encode File');
      if (name === 'english.txt') {
        for (const tab of ['Vocabulary', 'One-hot']) {
          await editor.selectTab(tab);
          await panel.locator('.view .scroller').waitFor();
          await reportScrolling(panel, `${name}, ${tab}`);
        }
      }
      await editor.openFile(name);
      await editor.runCommand('View: Revert and Close Editor');
    }
  });
}
