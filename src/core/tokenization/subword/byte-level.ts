// Byte-level tokenizers merge UTF-8 bytes, so a token can contain part of a character.

const isPrintable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const ALL_BYTES = Array.from({ length: 256 }, (_, byte) => byte);
const PRINTABLE_BYTES = ALL_BYTES.filter(isPrintable);

/** Maps a token id to its byte, in GPT-2's order: printable bytes first. */
export const ID_TO_BYTE = [...PRINTABLE_BYTES, ...ALL_BYTES.filter((byte) => !isPrintable(byte))];
export const BYTE_TO_ID = ALL_BYTES.map((byte) => ID_TO_BYTE.indexOf(byte));

/** The byte-level alphabet of tokenizer.json: a printable byte is itself, any other is from U+0100 up. A space is Ġ. */
const BYTE_TO_CHARACTER = ALL_BYTES.map((byte) =>
  String.fromCharCode(isPrintable(byte) ? byte : 256 + BYTE_TO_ID[byte] - PRINTABLE_BYTES.length),
);
const CHARACTER_TO_BYTE = new Map(BYTE_TO_CHARACTER.map((character, byte) => [character, byte]));

export const toByteLevelText = (bytes: readonly number[]): string =>
  bytes.map((byte) => BYTE_TO_CHARACTER[byte]).join('');

/** Converts a token in the byte-level alphabet to display text. A token with other characters is returned unchanged. */
export function decodeByteLevelText(byteLevelText: string): string {
  if (/^[!-~Ġ]*$/.test(byteLevelText)) return byteLevelText.replaceAll('Ġ', ' ');
  const bytes = Array.from(byteLevelText, (character) => CHARACTER_TO_BYTE.get(character) ?? -1);
  return bytes.includes(-1) ? byteLevelText : formatTokenBytes(bytes);
}

export const isContinuationByte = (byte: number): boolean => (byte & 0xc0) === 0x80;

// `ignoreBOM` keeps a leading byte order mark in the output.
const utf8Decoder = new TextDecoder('utf-8', { ignoreBOM: true });
export const decodeUtf8 = (bytes: readonly number[]): string => utf8Decoder.decode(Uint8Array.from(bytes));

/** Decodes complete UTF-8 sequences, and escapes every other byte in the form `<0xF0>`. */
export function formatTokenBytes(bytes: readonly number[]): string {
  let text = '';
  for (let offset = 0; offset < bytes.length; ) {
    const leadByte = bytes[offset];
    const sequence = bytes.slice(
      offset,
      offset + (leadByte < 0xc0 ? 1 : leadByte < 0xe0 ? 2 : leadByte < 0xf0 ? 3 : 4),
    );
    const character = leadByte < 0x80 ? String.fromCharCode(leadByte) : decodeUtf8(sequence);
    const isValidSequence = !character.includes('\ufffd') || sequence.join() === '239,191,189';
    text += isValidSequence ? character : `<0x${leadByte.toString(16).toUpperCase()}>`;
    offset += isValidSequence ? sequence.length : 1;
  }
  return text;
}

export const hasByteEscape = (term: string): boolean => /<0x[\dA-F]{2}>/.test(term);
