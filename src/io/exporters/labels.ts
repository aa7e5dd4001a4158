import type { StringTable } from '../../core/tokenization/string-table.ts';
import type { Vocabulary } from '../../core/vectorization/vocabulary.ts';
import { BufferedTextWriter, type ExportJob, type OutputSink } from './export-job.ts';

const ARRAY_BLOCK_SIZE = 4096;
const TERM_BLOCK_SIZE = 256;

/** Writes a JSON array in blocks, because the whole array could exceed the maximum string length. */
export function writeJsonArray(writer: BufferedTextWriter, length: number, getItem: (index: number) => unknown): void {
  writer.write('[');
  for (let blockStart = 0; blockStart < length; blockStart += ARRAY_BLOCK_SIZE) {
    const block = Array.from({ length: Math.min(ARRAY_BLOCK_SIZE, length - blockStart) }, (_, index) =>
      getItem(blockStart + index),
    );
    writer.write((blockStart > 0 ? ',' : '') + JSON.stringify(block).slice(1, -1));
  }
  writer.write(']');
}

/**
 * Writes the terms from `firstId` onward as a JSON array. Decodes `TERM_BLOCK_SIZE` terms into one string at a time,
 * because allocating a string for each term would be slower than tokenization.
 */
function writeTerms(writer: BufferedTextWriter, vocabulary: Vocabulary, termTable: StringTable, firstId: number): void {
  const { size, specialTokenCount, keys } = vocabulary;
  writer.write(
    `[${Array.from({ length: specialTokenCount - firstId }, (_, index) => JSON.stringify(vocabulary.getTerm(firstId + index)))}`,
  );
  for (let blockStart = specialTokenCount; blockStart < size; blockStart += TERM_BLOCK_SIZE) {
    const block = keys.subarray(blockStart, blockStart + TERM_BLOCK_SIZE);
    const codeUnits = termTable.joinCodeUnits(block, '","');
    const text = Buffer.from(codeUnits.buffer).toString('utf16le');
    // Escaping the separators' quotes adds a known length. Any further length means that a term needs escaping.
    const isEscapeFree = JSON.stringify(text).length === text.length + 2 * block.length;
    writer.write(blockStart > firstId ? ',' : '');
    writer.write(
      isEscapeFree ? `"${text}"` : JSON.stringify(Array.from(block, (key) => termTable.getText(key))).slice(1, -1),
    );
  }
  writer.write(']');
}

/** Writes the JSON object members that describe the matrix's rows and columns, without the enclosing braces. */
export function writeLabelMembers(writer: BufferedTextWriter, { matrix, recipe }: ExportJob): void {
  const { documents, vocabulary, terms, firstColumnId, shape } = matrix;
  writer.write('"version":1,"documents":');
  writeJsonArray(writer, documents.length, (index) => documents[index].name);
  if (documents.some(({ label }) => label !== undefined)) {
    writer.write(',"labels":');
    writeJsonArray(writer, documents.length, (index) => documents[index].label ?? null);
  }
  writer.write(',"vocabulary":');
  writeTerms(writer, vocabulary, terms, firstColumnId);
  writer.write(`,"shape":${JSON.stringify(shape)},"recipe":${JSON.stringify(recipe)}`);
}

export function writeLabels(sink: OutputSink, job: ExportJob): void {
  const writer = new BufferedTextWriter(sink);
  writer.write('{');
  writeLabelMembers(writer, job);
  writer.write('}\n');
  writer.flush();
}
