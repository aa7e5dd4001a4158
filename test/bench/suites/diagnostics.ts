import { indexTexts } from '../../support/corpus.ts';
import {
  computeMedian,
  measureMedianMilliseconds,
  measureMilliseconds,
  readCorpusFiles,
  reportMeasurement,
} from '../measure.ts';

const HOVER_TARGET = { atMost: 10 };
const LISTING_TARGET = { atMost: 200 };

export default async (getCorpusPath: (name: string) => string) => {
  const speeches = readCorpusFiles(getCorpusPath('sotu')).map(({ text }) => text);
  await measureHovers(speeches);
  await measureCorpusQueries(speeches);
  await measureLargeVocabulary();
};

/** Measures the two queries of a hover, in a 1 MB file of a corpus. */
async function measureHovers(speeches: string[]) {
  const text = speeches.slice(-40).join('\n').slice(0, 1_000_000);
  const recipe = { preset: 'scikit-learn', stopWords: 'english', minDf: { count: 2 }, maxTerms: 5000 };
  const { runQuery } = await indexTexts([text, ...speeches.slice(0, -40)], recipe);
  const times = new Map<string, number[]>();
  for (const { index } of [...text.matchAll(/\b\w/g)].filter((_, index) => index % 100 === 0)) {
    const token = { sourceId: '0', start: index, end: index };
    let stage = '';
    const time = await measureMilliseconds(async () => {
      const [dropped, inspection] = await Promise.all([
        runQuery('diagnoseCursor', token),
        runQuery('inspectSelection', { token }),
      ]);
      stage = (dropped ?? inspection?.dropDiagnosis)?.stage ?? 'kept';
    });
    times.set(stage, [...(times.get(stage) ?? []), time]);
  }
  for (const [stage, stageTimes] of times)
    reportMeasurement(
      `A hover's answer in a 1 MB file, median of ${stageTimes.length}: ${stage}`,
      computeMedian(stageTimes),
      'ms',
      HOVER_TARGET,
    );
  const getVisibleRange = (round: number) => ({ sourceId: '0', start: round * 100_000, end: round * 100_000 + 10_000 });
  reportMeasurement(
    'The text to dim in one screen of it',
    await measureMedianMilliseconds((index) => runQuery('getVisibleDroppedSpans', getVisibleRange(index))),
    'ms',
  );
}

async function measureCorpusQueries(speeches: string[]) {
  const { corpusIndex, runQuery } = await indexTexts(speeches, { preset: 'scikit-learn', stopWords: 'english' });
  const compareConventions = () => runQuery('compareConventions', { term: 'freedom' }, 'textbook', 'scikit-learn');
  const jobs = {
    'A typed word that is nowhere': () => runQuery('diagnoseQuery', 'zyzzyva'),
    'The summary of drops': () => runQuery('getDropSummary'),
    'What a change of stop words did': () => runQuery('getRecipeChange', { ...corpusIndex.recipe, stopWords: 'none' }),
    'One cell under every convention, the first time': compareConventions,
    'The same, afterwards': compareConventions,
  };
  for (const [name, job] of Object.entries(jobs))
    reportMeasurement(`${name}, in sotu`, await measureMilliseconds(job), 'ms');
}

async function measureLargeVocabulary() {
  // Multiplying by an odd number permutes the 32-bit integers, so the words are distinct and unsorted.
  const words = Array.from({ length: 1_000_000 }, (_, index) => (Math.imul(index, 0x9e3779b1) >>> 0).toString(36));
  const texts = [1, 2, 3, 5, 50].map((step) => words.filter((_, index) => index % step === 0).join(' '));
  const { corpusIndex, runQuery } = await indexTexts(['a', ...texts]);
  await corpusIndex.getFittedCorpus();
  const getVocabularyPage = (sort, descending, filter) =>
    runQuery('getVocabularyPage', { sort, descending, filter }, 0, 64);
  for (const sort of ['id', 'term', 'count', 'df']) {
    // The last listing is cached, so consecutive rounds differ.
    const time = await measureMedianMilliseconds((round) => getVocabularyPage(sort, round % 2 === 0, ''));
    reportMeasurement(`Sorting 1 million terms by ${sort}`, time, 'ms', LISTING_TARGET);
  }
  const time = await measureMedianMilliseconds((round) =>
    getVocabularyPage('count', true, ['a', 'ab', 'k', '1z', 'xyz'][round]),
  );
  reportMeasurement('Filtering 1 million terms, and sorting what is left', time, 'ms', LISTING_TARGET);
}
