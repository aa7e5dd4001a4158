import type { ScriptSpec } from '../core/python/codegen/script-builder.ts';
import { isEncodingName } from '../core/recipe/subword-names.ts';
import { UserError } from '../core/util/errors.ts';
import { writeFileAtomic } from '../io/atomic-write.ts';
import type { EditorState } from '../queries/editor-state.ts';
import { diagnoseIfEmpty } from '../queries/summaries.ts';
import type { MatrixKind } from '../queries/vectorization/matrix.ts';
import { getMatrix } from '../queries/vectorization/matrix-views.ts';

export interface PythonScriptRequest {
  kind: MatrixKind;
  /** The directory against which the recipe's relative paths are resolved. */
  baseDirectory: string;
  /** If set, the documents are written to this JSON file, and the script reads them from it. */
  dataFile?: string;
  /** Without `dataFile`, no script is generated if the documents exceed this number of characters. */
  maxCharacterCount?: number;
}

async function createScriptSpec(
  editor: EditorState,
  { kind, baseDirectory }: PythonScriptRequest,
): Promise<ScriptSpec> {
  const encodedText = kind === 'documents' ? undefined : await editor.getEncodedText();
  const fitted = encodedText?.fitted ?? (await editor.corpusIndex.getFittedCorpus());
  const matrix = await getMatrix(editor, kind);
  const emptyDiagnosis = await diagnoseIfEmpty(fitted);
  if (!matrix || emptyDiagnosis)
    throw new UserError(
      emptyDiagnosis ? 'EMPTY_VOCABULARY' : 'NO_TEXT',
      emptyDiagnosis?.message ?? 'There is no text to encode. Open a text first.',
    );
  const { recipe, vocabulary, analyzer } = fitted;
  const getDocumentTexts = (documents: readonly object[] = []) =>
    documents.flatMap((document) => ('text' in document ? String(document.text) : []));
  const oneHot = {
    documents: undefined,
    'one-hot': { texts: getDocumentTexts(encodedText?.textCorpus.documents) },
    batch: { texts: getDocumentTexts(matrix.documents), length: matrix.shape[1] },
  }[kind];
  const { model } = recipe;
  const modelFile =
    model && !isEncodingName(model)
      ? (await import('../io/readers/tokenizer-loader.ts')).findTokenizerFile(model, baseDirectory)
      : undefined;
  const shape = [matrix.rowCount, vocabulary.size - matrix.firstColumnId];
  return {
    recipe,
    vocabulary,
    isFixed: analyzer.fixedVocabulary !== undefined,
    documents: getDocumentTexts(fitted.documents),
    oneHot,
    tokenizerFile: modelFile,
    shape,
  };
}

/**
 * Generates a Python script that reproduces the matrix of `request.kind`. Returns undefined above `maxCharacterCount`.
 */
export async function generatePythonScript(
  editor: EditorState,
  request: PythonScriptRequest,
): Promise<string | undefined> {
  const { dataFile, maxCharacterCount = Number.POSITIVE_INFINITY } = request;
  const spec = await createScriptSpec(editor, request);
  const characterCount = [spec.documents, spec.oneHot?.texts ?? []].flat().reduce((sum, { length }) => sum + length, 0);
  if (!dataFile && characterCount > maxCharacterCount) return undefined;
  const script = await (await import('../core/python/codegen/generate-script.ts')).generateScript(spec);
  if (dataFile) await writeFileAtomic(dataFile, JSON.stringify(script.data));
  return script.render(dataFile);
}
