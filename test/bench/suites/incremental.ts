// Measures the worker's incremental indexing in process, without an editor or RPC.

import { readFileSync } from 'node:fs';
import { URI } from 'vscode-uri';
import { parseRecipe } from '../../../src/core/recipe/schema.ts';
import { createService } from '../../../src/worker/service.ts';
import { measureMedianMilliseconds, measureMilliseconds, readCorpusFiles, reportMeasurement } from '../measure.ts';

export default async function (getCorpusPath) {
  for (const [name, encoding] of [
    ['spam', 'latin1'],
    ['manintl', 'utf8'],
  ]) {
    const files = readCorpusFiles(getCorpusPath(name));
    const root = URI.file(getCorpusPath(name));
    const service = await createService({ reportStatus() {} });
    const configureRecipe = (recipe = {}) =>
      service.configure({
        recipe: parseRecipe(recipe),
        vocabularyScope: 'corpus',
        corpus: { from: 'workspace', unit: 'file' },
      });
    const getFirstPage = () =>
      Promise.all([service.runQuery('getCorpusSummary', []), service.runQuery('getKeywordPage', [10, 0, 32])]);
    service.setRoots([{ id: root.toString(), name, encoding, excludes: {} }]);
    reportMeasurement(
      `${name}: files to the first page of top terms`,
      await measureMilliseconds(() => configureRecipe().then(getFirstPage)),
      'ms',
    );

    const { path } = files.find(({ text }) => text.length > 20_000 && text.length < 24_000 && !text.includes('\ufffd'));
    const id = URI.file(path).toString();
    await service.setText({ id, name: path, text: readFileSync(path, 'utf8') });
    const applyEdit = async (round) => {
      service.editText(id, [{ offset: 100, length: 0, text: ` novel${round} ` }]);
      await getFirstPage();
      await service.runQuery('inspectSelection', [{ token: { sourceId: id, start: 103, end: 103 } }]);
    };
    reportMeasurement(
      `${name}: an edit to 20 KB, until fresh scores`,
      await measureMedianMilliseconds(applyEdit, 21),
      'ms',
      { atMost: 20 },
    );
    const changeWeighting = (round) =>
      configureRecipe({ idf: round % 2 ? 'plain' : 'smooth' })
        .then(getFirstPage)
        .then(() => service.runQuery('getMatrixInfo', [{ kind: 'documents', columns: 'top' }]));
    reportMeasurement(
      `${name}: a change of weighting, with the heatmap`,
      await measureMedianMilliseconds(changeWeighting),
      'ms',
      {
        atMost: 200,
      },
    );
    for (const recipe of [{ stopWords: 'english' }, { stemmer: 'english' }, { accents: 'strip' }, { preset: 'code' }]) {
      reportMeasurement(
        `${name}: indexing again with ${JSON.stringify(recipe)}`,
        await measureMilliseconds(() => configureRecipe(recipe).then(getFirstPage)),
        'ms',
      );
    }
  }
}
