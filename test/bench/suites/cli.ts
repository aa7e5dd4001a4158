// Measures the wall-clock time of each command, on four inputs.
import { join } from 'node:path';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { readFirstMegabyte } from '../measure.ts';
import { measureCliRun } from '../processes.ts';

export default function (getCorpusPath) {
  const tempDirectory = createTempDirectory({
    'sentence.txt': 'The red kite rose over the harbour.\nThe wind pulled the string of it tight.',
    'english.txt': readFirstMegabyte(getCorpusPath('pydoc')),
    'russian.txt': readFirstMegabyte(getCorpusPath('manintl/ru')),
  });
  const getTempPath = (name) => join(tempDirectory, name);
  const inputs = {
    sentence: [getTempPath('sentence.txt'), '--unit', 'line'],
    '1 MB': [getTempPath('english.txt'), '--unit', 'paragraph'],
    '1 MB ru': [getTempPath('russian.txt'), '--unit', 'paragraph'],
    spam: [getCorpusPath('spam'), '--encoding', 'latin1'],
  };
  const commands = [
    ['encode', '--json'],
    ['keywords'],
    ['keywords', '--stop-words', 'english', '--stemmer', 'english', '--accents', 'strip'],
    ['keywords', '--tokenizer', 'o200k_base'],
    ...['npz', 'mtx', 'json'].map((format) => ['matrix', '--out', getTempPath(`m.${format}`)]),
    ['matrix', '--out', getTempPath('one-hot.npz'), '--one-hot', '--max-length', '256'],
    ['matrix', '--dimensions', '2'],
    ['why', 'the'],
    ['drops'],
    ['concordance', 'the'],
    ['similar', getTempPath('sentence.txt')],
    ['copies'],
    ['freeze', '--out', getTempPath('vocabulary.json')],
    ['train', '--merges', '1000', '--out', getTempPath('tokenizer.json')],
  ];
  const printRow = (title, cells) => console.log(title.padEnd(72) + cells.map((cell) => cell.padStart(10)).join(''));
  printRow('seconds', Object.keys(inputs));
  for (const command of commands) {
    const times = Object.values(inputs).map((input) => measureCliRun([...command, ...input]).milliseconds / 1000);
    printRow(
      command.join(' ').replaceAll(join(tempDirectory, '/'), ''),
      times.map((time) => time.toFixed(1)),
    );
  }
}
