import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { getPythonPath } from '../../../scripts/executables.ts';
import { runPython } from '../../support/python.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { computeMedian, readCorpusFiles, reportMeasurement } from '../measure.ts';
import { measureCliRun } from '../processes.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const CORPORA = (process.env.CORPORA ?? 'sotu pydoc manintl spam').split(' ');
const MAIN_RECIPES = [
  ['words', 4, ''],
  ['1-2-grams', 6, 'ngram_range=(1, 2)'],
  ['char_wb 3-5', 10, "analyzer='char_wb', ngram_range=(3, 5)"],
];
const OTHER_RECIPES = [
  ['stop list and thresholds', 2, "stop_words='english', min_df=2, max_df=0.9, sublinear_tf=True"],
  ['stripped accents', 2, "strip_accents='unicode'"],
  ['a pattern of one class', 2, `token_pattern=r"[\\w']+"`],
  ['a pattern with a group', 2, `token_pattern=r"\\b\\w+(?:['-]\\w+)*\\b"`],
  ['char 1-3', 2, "analyzer='char', ngram_range=(1, 3)"],
];
const COMPARE = `
import json, scipy.sparse
ours, theirs = (scipy.sparse.load_npz(f"{name}.npz") for name in ("ours", "theirs"))
terms = [json.load(open(f"{name}.labels.json"))["vocabulary"] for name in ("ours", "theirs")]
print(json.dumps(terms[0] == terms[1] and ours.shape == theirs.shape and bool(abs(ours - theirs).max() < 1e-10)))`;

/** "latin1" is ISO-8859-1 in Python but windows-1252 in WHATWG, so the files are first converted to UTF-8. */
const convertToUtf8 = (directory) =>
  createTempDirectory(
    Object.fromEntries(
      readCorpusFiles(directory, 'latin1').map(({ path, text }) => [path.slice(directory.length + 1), text]),
    ),
  );

export default function (getCorpusPath) {
  const tempDirectory = createTempDirectory({ 'tiny.txt': 'one two' });
  const measureLexiscope = (path, flags) =>
    measureCliRun(['matrix', path, '--out', join(tempDirectory, 'ours.npz'), ...flags]);
  const createFromFlags = (options) => ['--from', `TfidfVectorizer(${options})`];
  const measureStartup = (flags) =>
    computeMedian([1, 2, 3, 4, 5].map(() => measureLexiscope(join(tempDirectory, 'tiny.txt'), flags).milliseconds));
  const [startUp, startUpFromCall] = [[], createFromFlags('')].map(measureStartup);
  reportMeasurement('CLI start-up, on two words', startUp, 'ms');

  for (const name of CORPORA) {
    const directory = name === 'spam' ? convertToUtf8(getCorpusPath(name)) : getCorpusPath(name);
    const recipes = [...MAIN_RECIPES, ...(['pydoc', 'manintl'].includes(name) ? OTHER_RECIPES : [])];
    for (const [recipe, target, options] of recipes.filter(([recipe]) => recipe.match(process.env.RECIPES ?? ''))) {
      const rounds = Array.from({ length: ROUNDS }, () => {
        const reference = JSON.parse(
          execFileSync(
            getPythonPath(),
            ['test/bench/scikit-learn.py', join(tempDirectory, 'theirs.npz'), options, directory],
            {
              encoding: 'utf8',
            },
          ),
        );
        const { milliseconds, megabytes } = measureLexiscope(directory, createFromFlags(options));
        const time = milliseconds - startUpFromCall;
        return {
          time,
          megabytes,
          speed: reference.milliseconds / time,
          memory: (100 * megabytes) / reference.megabytes,
        };
      });
      const getMedian = (metric) => computeMedian(rounds.map((round) => round[metric]));
      const isEqual = runPython(COMPARE, null, tempDirectory);
      if (!isEqual) process.exitCode = 1;
      reportMeasurement(
        `${name}, ${recipe}: ${Math.round(getMedian('time'))} ms, ${isEqual ? 'equal' : 'RESULTS DIFFER'}`,
        getMedian('speed'),
        '×',
        { atLeast: target },
      );
      if (target > 2)
        reportMeasurement(
          `  peak memory, ${Math.round(getMedian('megabytes'))} MB, of scikit-learn’s`,
          getMedian('memory'),
          '%',
          {
            atMost: 70,
          },
        );
    }
    const measurePreset = (preset) => measureLexiscope(directory, ['--preset', preset]).milliseconds - startUp;
    const ratios = Array.from({ length: ROUNDS + 2 }, () => measurePreset('words') / measurePreset('scikit-learn'));
    reportMeasurement(
      `${name}: time of the preset words, over that of scikit-learn`,
      computeMedian(ratios),
      '×',
      name === 'manintl' ? undefined : { atMost: 1.3 },
    );
  }
}
