import { segmentSource } from '../../../src/core/corpus/segmentation.ts';
import { indexTexts } from '../../support/corpus.ts';
import {
  computeMedian,
  measureMedianMilliseconds,
  measureMilliseconds,
  readCorpusFiles,
  reportMeasurement,
} from '../measure.ts';

export default async function (getCorpusPath: (name: string) => string) {
  const files = readCorpusFiles(getCorpusPath('spam'), 'latin1');
  const texts = files.map(({ text }) => text);
  const { corpusIndex, editor, runQuery } = await indexTexts(
    texts,
    {},
    files.map(({ label }) => label),
  );
  reportMeasurement(`spam: ${files.length} documents`, texts.reduce((sum, { length }) => sum + length, 0) / 1e6, 'MB');

  /** Each round edits a document and runs another search first, which invalidates all caches. */
  async function measureAfterEdit(task: (round: number) => unknown) {
    const times = [];
    for (let round = 0; round < 5; round++) {
      await corpusIndex.corpus.setDocuments(
        '0',
        segmentSource('file', { id: '0', name: '0', text: texts[0] }, files[0].label),
      );
      await runQuery('getConcordanceSummary', { text: 'nothing' });
      times.push(await measureMilliseconds(() => task(round)));
    }
    return computeMedian(times);
  }
  const getFirstPage = (text: string, order = 'text') => runQuery('getConcordancePage', { text }, { order }, 0, 48);
  const getSummary = (text: string) => runQuery('getConcordanceSummary', { text });

  for (const text of ['the', 'mortgage']) {
    const time = await measureAfterEdit(() => Promise.all([getFirstPage(text), getSummary(text)]));
    reportMeasurement(`concordance of "${text}": first page and total`, time, 'ms', { atMost: 100 });
  }
  reportMeasurement('concordance of "of the": first page', await measureAfterEdit(() => getFirstPage('of the')), 'ms', {
    atMost: 100,
  });
  reportMeasurement('concordance of "of the": total', await measureAfterEdit(() => getSummary('of the')), 'ms');
  reportMeasurement(
    'concordance of "the": sorted by the left',
    await measureAfterEdit(() => getFirstPage('the', 'left')),
    'ms',
  );
  reportMeasurement(
    'neighbours of "the"',
    await measureAfterEdit(() => runQuery('getCollocatePage', { text: 'the' }, 0, 48)),
    'ms',
  );

  const getSimilarDocuments = (round: number) => {
    editor.inspectionTarget = { sourceId: String(1000 * round) };
    return runQuery('getSimilarDocumentPage', {}, 0, 48);
  };
  reportMeasurement(
    'similar documents: first after an edit, which weighs every document',
    await measureAfterEdit(getSimilarDocuments),
    'ms',
  );
  reportMeasurement(
    'similar documents: each further file',
    await measureMedianMilliseconds(getSimilarDocuments),
    'ms',
    { atMost: 20 },
  );
  reportMeasurement(
    'near copies at a cosine of 0.9',
    await measureAfterEdit(() => runQuery('getNearDuplicatePage', 0.9, 0, 48)),
    'ms',
  );

  const groups = { target: { kind: 'label', name: files[0].label } };
  reportMeasurement(
    'comparison',
    await measureAfterEdit(() => runQuery('getKeynessPage', groups, 'both', 0, 48)),
    'ms',
    {
      atMost: 100,
    },
  );
  reportMeasurement('map', await measureAfterEdit(() => runQuery('getDocumentProjection')), 'ms', { atMost: 1000 });
  reportMeasurement('overview', await measureAfterEdit(() => runQuery('getOverview')), 'ms');
}
