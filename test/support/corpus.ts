import { segmentSource } from '../../src/core/corpus/segmentation.ts';
import { parseRecipe } from '../../src/core/recipe/schema.ts';
import { Analyzer } from '../../src/core/tokenization/analyzer.ts';
import { createNodePlatform } from '../../src/io/platform.ts';
import { CorpusIndex } from '../../src/queries/corpus-index.ts';
import { EditorState } from '../../src/queries/editor-state.ts';
import { createDocumentTermMatrix } from '../../src/queries/vectorization/document-term-matrix.ts';
import { createWorkerQueryClient } from '../../src/worker/tasks.ts';

/** Indexes `texts` as sources named 0, 1, 2, … The first is also the inspection target. */
export async function indexTexts(texts: string[], recipe = {}, labels: string[] = []) {
  const corpusIndex = await CorpusIndex.create(parseRecipe(recipe), createNodePlatform());
  const editor = new EditorState(corpusIndex);
  for (const [index, text] of texts.entries()) {
    const source = { id: String(index), name: String(index), text };
    editor.texts.set(source.id, source);
    await corpusIndex.corpus.setDocuments(source.id, segmentSource('file', source, labels[index]));
  }
  editor.inspectionTarget = { sourceId: '0' };
  return { corpusIndex, editor, runQuery: createWorkerQueryClient(editor) };
}

export async function tokenizeText(text: string, recipe = {}) {
  const analyzer = await Analyzer.create(parseRecipe(recipe), createNodePlatform());
  const { keys, starts, ends, length } = await analyzer.tokenize(text);
  return Array.from({ length }, (_, index) => ({
    term: analyzer.terms.getText(keys[index]),
    surfaceForm: text.slice(starts[index], ends[index]),
  }));
}

export const listTerms = async (text: string, recipe = {}) =>
  (await tokenizeText(text, recipe)).map(({ term }) => term);

/** Returns the document-term matrix as nested arrays, with its column terms. */
export async function computeDenseMatrix(texts: string[], recipe = {}) {
  const fitted = await (await indexTexts(texts, recipe)).corpusIndex.getFittedCorpus();
  const matrix = createDocumentTermMatrix(fitted);
  const vocabulary = fitted.vocabulary.listTerms(matrix.firstColumnId);
  const rows = texts.map(() => vocabulary.map(() => 0));
  await matrix.visitCells(0, matrix.rowCount, (row, id, value) => {
    rows[row][id - matrix.firstColumnId] = value;
  });
  return { vocabulary, rows };
}
