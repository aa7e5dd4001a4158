import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecipe } from '../../src/core/recipe/schema.ts';
import { createService } from '../../src/worker/service.ts';
import { checkProperty, createArrayArbitrary, createTextArbitrary, pickOneOf } from '../support/arbitraries.ts';

async function createServiceWithTexts(texts: Map<string, string>, config) {
  const service = await createService({ reportStatus() {} });
  service.configure(config);
  for (const [id, text] of texts) service.setText({ id, name: id, text });
  service.setOpenDocuments({ ids: [...texts.keys()], notebooks: {}, skippedInputs: [] });
  return service;
}

const getQueryResults = (service) =>
  Promise.all([
    service.runQuery('getCorpusSummary', []),
    service.runQuery('getVocabularyPage', [{ sort: 'id', descending: false, filter: '' }, 0, 1e6]),
    service.runQuery('getMatrixWindow', [
      { kind: 'documents', columns: 'all' },
      { rows: [0, 1e3], columns: [0, 1e6] },
    ]),
  ]);

const CONFIG = fc.record({
  recipe: fc
    .record({
      preset: pickOneOf(['words', 'whitespace', 'keras', 'gensim']),
      ngrams: pickOneOf([
        [1, 1],
        [1, 2],
      ]),
      minDf: pickOneOf([{ count: 1 }, { count: 2 }]),
      maxTerms: pickOneOf([null, 12]),
    })
    .map((draft) => parseRecipe({ ...draft })),
  vocabularyScope: fc.constant('corpus'),
  corpus: pickOneOf(['file', 'file', 'line']).map((unit) => ({ from: 'open', unit })),
});

const STEP = fc.record({
  id: pickOneOf(['a', 'b', 'c', 'd']),
  action: pickOneOf(['configure', 'close', 'close', ...Array(7).fill('edit')]),
  config: CONFIG,
  initialText: createTextArbitrary(),
  edit: fc.record({ position: fc.nat(), length: fc.nat(8), text: createTextArbitrary(3) }),
  // Unchecked steps are batched with the next ones.
  isChecked: pickOneOf([true, false, false]),
});

test('incremental indexing of open documents equals a rebuild', async () => {
  await checkProperty(fc.tuple(CONFIG, createArrayArbitrary(STEP, 1, 80)), 10, async ([initialConfig, steps]) => {
    const texts = new Map<string, string>();
    let currentConfig = initialConfig;
    const service = await createServiceWithTexts(texts, currentConfig);
    for (const { id, action, config, initialText, edit, isChecked } of steps) {
      const text = texts.get(id);
      if (action === 'configure') {
        currentConfig = config;
        service.configure(config);
      } else if (text === undefined) {
        texts.set(id, initialText);
        service.setText({ id, name: id, text: initialText });
      } else if (action === 'close') {
        texts.delete(id);
        service.removeText(id);
      } else {
        const offset = edit.position % (text.length + 1);
        texts.set(id, text.slice(0, offset) + edit.text + text.slice(offset + edit.length));
        service.editText(id, [{ offset, length: edit.length, text: edit.text }]);
      }
      service.setOpenDocuments({ ids: [...texts.keys()], notebooks: {}, skippedInputs: [] });
      if (isChecked)
        expect(await getQueryResults(service)).toEqual(
          await getQueryResults(await createServiceWithTexts(texts, currentConfig)),
        );
    }
  });
});
