import { NO_ID } from '../../vectorization/vocabulary.ts';
import { emitEncoder, emitWeightedMatrix } from './explicit-pipeline.ts';
import { tryEmitGensim, tryEmitKeras, tryEmitScikitLearn } from './library-calls.ts';
import { ScriptBuilder, type ScriptSpec } from './script-builder.ts';

/** Generates a script that computes the matrix for `spec` in `matrix`, and its column terms in `terms`. */
export async function generateScript(spec: ScriptSpec): Promise<ScriptBuilder> {
  const script = new ScriptBuilder();
  script.addVariable('documents', spec.documents);
  if (!((await tryEmitScikitLearn(script, spec)) || tryEmitKeras(script, spec) || tryEmitGensim(script, spec))) {
    await emitEncoder(script, spec);
    if (!spec.oneHot) emitWeightedMatrix(script, spec);
  }
  if (spec.oneHot) emitOneHotMatrix(script, spec, spec.oneHot);
  script.addBlock(`assert matrix.shape == (${spec.shape.join(', ')})`, 'print(matrix)');
  return script;
}

function emitOneHotMatrix(
  script: ScriptBuilder,
  spec: ScriptSpec,
  { texts, length }: NonNullable<ScriptSpec['oneHot']>,
): void {
  const { recipe, vocabulary, documents } = spec;
  const textsEqualDocuments =
    texts.length === documents.length && texts.every((text, index) => text === documents[index]);
  const variableName = textsEqualDocuments ? 'documents' : script.addVariable('texts', texts);
  script.addImport('import numpy as np', 'numpy');
  script.addImport('from scipy import sparse', 'scipy');
  if (length === undefined) {
    script.addBlock(
      `ids = np.array([id for text in ${variableName} for id in ids_of(text)], int)${recipe.maxLength ? `[:${recipe.maxLength}]` : ''}`,
    );
  } else {
    script.addBlock(
      `# The rows of the batch are stacked.${vocabulary.paddingId === NO_ID ? ' -1 is padding, whose row is all zeros.' : ''}`,
      `ids = np.array([(ids_of(text) + [${vocabulary.paddingId}] * ${length})[:${length}] for text in ${variableName}], int).ravel()`,
    );
  }
  script.addBlock(
    'rows = np.flatnonzero(ids >= 0)',
    'matrix = sparse.csr_matrix((np.ones(len(rows)), (rows, ids[rows])), (len(ids), len(terms)))',
  );
}
