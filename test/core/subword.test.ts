import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { formatTokenBytes } from '../../src/core/tokenization/subword/byte-level.ts';
import { IncrementalEncoder } from '../../src/core/tokenization/subword/incremental-encoder.ts';
import { parseTokenIds } from '../../src/core/tokenization/subword/token-ids.ts';
import { toDistinctTerms } from '../../src/core/tokenization/subword/tokenizer.ts';
import { encodeInWindows } from '../../src/core/tokenization/subword/windowed-encoding.ts';
import { loadTokenizer } from '../../src/io/readers/tokenizer-loader.ts';
import { createTextArbitrary, pickOneOf, sampleValues } from '../support/arbitraries.ts';
import { indexTexts, listTerms, tokenizeText } from '../support/corpus.ts';
import { matchError } from '../support/errors.ts';
import { runPython } from '../support/python.ts';
import { TINY_JSON } from '../support/subword.ts';
import { createTempDirectory } from '../support/temp-directory.ts';

const texts = await sampleValues(createTextArbitrary(), 150);
const directory = createTempDirectory({ 'tiny.json': TINY_JSON });
const tinyRecipe = { model: join(directory, 'tiny.json') };

describe('GPT encodings', () => {
  test.each([
    ['gpt2', [31373, 995], 50257],
    ['cl100k_base', [15339, 1917], 100277],
    ['o200k_base', [24912, 2375], 200019],
  ])('%s has its own ids and size', async (model, ids, size) => {
    const { runQuery } = await indexTexts(['hello world'], { model });
    expect((await runQuery('getDecodedText')).ids).toEqual(ids);
    expect((await runQuery('getMatrixInfo', { kind: 'one-hot' })).shape).toEqual([2, size]);
  });

  test('the bytes of one character share its span', async () => {
    expect(await tokenizeText('a😀b', { model: 'gpt2' })).toEqual([
      { term: 'a', surfaceForm: 'a' },
      { term: '<0xF0><0x9F><0x98>', surfaceForm: '😀' },
      { term: '<0x80>', surfaceForm: '😀' },
      { term: 'b', surfaceForm: 'b' },
    ]);
  });

  test('the text of a special token is encoded as ordinary text', async () => {
    expect((await listTerms('<|endoftext|>', { model: 'gpt2' })).join(' ')).toBe('< | end of text | >');
  });

  test.each(['gpt2', 'o200k_base'])('%s decodes any text exactly, and each span contains its token', async (name) => {
    const model = await loadTokenizer(name, directory);
    for (const text of [...texts, '\ufeffmark']) {
      const { ids, starts, ends } = await model.encode(text);
      expect(await model.decode([...ids])).toBe(text);
      expect(ends.at(-1) ?? 0).toBe(text.length);
      ids.forEach((id, index) => {
        expect(text.slice(starts[index], ends[index])).toContain(model.terms[id].replace(/<0x..>/g, ''));
      });
    }
  });
});

describe('a tokenizer.json', () => {
  test('adds its special tokens, and ignores its own truncation and padding settings', async () => {
    const { runQuery } = await indexTexts(['The kites 🌱 [MASK]'], tinyRecipe);
    const { tokens } = await runQuery('getTokenPage', { from: 0, to: 99 });
    expect(tokens.map(({ term, id, kind }) => [term, id, kind])).toEqual([
      ['[CLS]', 2, 'added'],
      ['the', 5, undefined],
      ['kite', 6, undefined],
      ['##s', 7, 'continuation'],
      ['[UNK]', 1, 'unknown'],
      ['[MASK]', 4, 'special'],
      ['[SEP]', 3, 'added'],
    ]);
    expect((await runQuery('decodeIds', '17')).tokens).toEqual([{ id: 17, term: '__proto__' }]);
  });

  test('keeps its suffix token when the text is truncated', async () => {
    const { runQuery } = await indexTexts(['the kites need wind'], { ...tinyRecipe, maxLength: 4 });
    expect((await runQuery('getDecodedText')).ids).toEqual([2, 5, 6, 3]);
    const { tokens } = await runQuery('getTokenPage', { from: 0, to: 99 });
    expect(tokens.map(({ status }) => status).join(' ')).toBe('kept kept kept cut cut cut kept');
    expect(await runQuery('getTruncatedSpans', '0')).toEqual([{ start: 8, end: 19 }]);
  });

  test('reports the losses of a round trip', async () => {
    const { runQuery } = await indexTexts(['The kites  need rain.'], tinyRecipe);
    const { text, losses } = await runQuery('getDecodedText');
    expect(text).toBe('the kites need [UNK].');
    expect(losses.map(({ kind, count, example }) => [kind, count, example.before])).toEqual([
      ['case', 1, 'The'],
      ['spacing', 1, '  '],
      ['unknown', 1, 'rain'],
    ]);
  });
});

const TRAIN_FAMILIES = `
import json, sys
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
texts = json.load(sys.stdin)
common = dict(vocab_size=400, special_tokens=['<s>', '</s>', '<unk>'], show_progress=False)
def make(name, model, trainer, **parts):
    tokenizer = Tokenizer(model)
    for part, value in parts.items(): setattr(tokenizer, part, value)
    tokenizer.train_from_iterator(texts[:100], trainer)
    tokenizer.save(name + '.json')
    def row(text):
        found = tokenizer.encode(text)
        return dict(ids=found.ids, surfaceForms=[text[a:b] for a, b in found.offsets], decoded=tokenizer.decode(found.ids, False))
    return name, [row(text) for text in texts]
template = lambda single: processors.TemplateProcessing(single=single, special_tokens=[('<s>', 0), ('</s>', 1)])
print(json.dumps(dict([
    make('bert', models.WordPiece(unk_token='<unk>'), trainers.WordPieceTrainer(**common), normalizer=normalizers.BertNormalizer(),
         pre_tokenizer=pre_tokenizers.BertPreTokenizer(), post_processor=template('<s> $A </s>'), decoder=decoders.WordPiece()),
    make('roberta', models.BPE(), trainers.BpeTrainer(**common, initial_alphabet=pre_tokenizers.ByteLevel.alphabet()),
         pre_tokenizer=pre_tokenizers.ByteLevel(add_prefix_space=True), decoder=decoders.ByteLevel(),
         post_processor=processors.RobertaProcessing(('</s>', 1), ('<s>', 0))),
    make('t5', models.Unigram(), trainers.UnigramTrainer(**common, unk_token='<unk>'), normalizer=normalizers.NFKC(),
         pre_tokenizer=pre_tokenizers.Metaspace(), post_processor=template('$A </s>'), decoder=decoders.Metaspace()),
    make('llama', models.BPE(unk_token='<unk>'), trainers.BpeTrainer(**common), post_processor=template('<s> $A'),
         normalizer=normalizers.Sequence([normalizers.Prepend('▁'), normalizers.Replace(' ', '▁')])),
])))`;

describe('four families of tokenizer, trained by Python', () => {
  const FAMILIES = ['bert', 'roberta', 't5', 'llama'];
  let expected: Record<string, object[]>;
  beforeAll(() => {
    expected = runPython(TRAIN_FAMILIES, texts, directory);
  });

  test.each(FAMILIES)('%s gives Python’s ids, spans and decoded text', async (family) => {
    const { corpusIndex } = await indexTexts([], { model: join(directory, `${family}.json`) });
    const { analyzer } = corpusIndex.corpus;
    for (const [index, text] of texts.entries()) {
      const { keys, starts, ends, length } = await analyzer.tokenize(text);
      const ids = [...keys.subarray(0, length)];
      const surfaceForms = ids.map((_, token) => text.slice(starts[token], ends[token]));
      expect({ ids, surfaceForms, decoded: await analyzer.subwordTokenizer.decode(ids) }).toEqual(
        expected[family][index],
      );
    }
  });

  test.each([...FAMILIES.map((family) => `${family}.json`), 'cl100k_base'])(
    '%s: incremental encoding after any edit equals encoding the whole text',
    async (name) => {
      const model = await loadTokenizer(name, directory);
      const encode = vi.fn(model.encode);
      const encoder = new IncrementalEncoder({ encode });

      let text = texts.join(' ');
      await encoder.encode(text);
      const edit = fc.tuple(
        fc.oneof(pickOneOf([0, 100]), fc.double({ min: 1, max: 99, noNaN: true })),
        fc.oneof(
          { arbitrary: pickOneOf(['', ' ', 'x', '\n', '</s>', '1'.repeat(2000), 'a'.repeat(99)]), weight: 7 },
          createTextArbitrary(),
        ),
        pickOneOf([0, 1, 30]),
      );
      for (const [percent, insertedText, deleteCount] of await sampleValues(edit, 40)) {
        const offset = Math.floor((text.length * percent) / 100);
        text = text.slice(0, offset) + insertedText + text.slice(offset + deleteCount);
        expect(serializeEncoding(await encoder.encode(text))).toBe(serializeEncoding(await model.encode(text)));
      }
      expect(encode.mock.calls.filter(([chunk]) => chunk.length < 8000).length).toBeGreaterThan(20);
    },
  );

  test.each([...FAMILIES.map((family) => `${family}.json`), 'cl100k_base'])(
    '%s: windowed encoding equals encoding the whole text',
    async (name) => {
      const model = await loadTokenizer(name, directory);
      const text = texts.join(' ');
      for (const width of [3000, 3001, 4567]) {
        const encode = vi.fn(model.encode);
        expect(serializeEncoding(await encodeInWindows({ encode }, text, width))).toBe(
          serializeEncoding(await model.encode(text)),
        );
        expect(encode).not.toHaveBeenCalledWith(text);
      }
      for (const character of ['a', '1', ' ', '語']) {
        const repetitiveText = text.slice(0, 2500) + character.repeat(7001) + text;
        expect(serializeEncoding(await encodeInWindows(model, repetitiveText, 3000))).toBe(
          serializeEncoding(await model.encode(repetitiveText)),
        );
      }
    },
  );
});

const serializeEncoding = ({ ids, starts, ends }) => [ids, starts, ends].join('\n');

describe('training', () => {
  const trainingOptions = { scope: 'corpus', maxMergeCount: 300 };

  test('a worked example', async () => {
    const { runQuery } = await indexTexts(['abab abc aaa']);
    const first = await runQuery('getBytePairStep', trainingOptions, 0);
    expect(first).toMatchObject({ mergeCount: 2, byteCount: 12, tokenCount: 12 });
    expect(first.pairs.slice(0, 3).map(({ left, right, count }) => `${left}${right}:${count}`)).toEqual([
      'ab:3',
      'aa:2',
      ' a:2',
    ]);
    const second = await runQuery('getBytePairStep', trainingOptions, 1);
    expect(second.preview.map(({ term }) => term).join('|')).toBe('ab|ab| |ab|c| |a|a|a');
    expect(second).toMatchObject({ lastMerge: { term: 'ab', count: 3 }, tokenCount: 9, vocabularySize: 257 });
  });

  test('learns the merges of Python’s trainer, and saves a file that Python loads to the same ids', async () => {
    const corpus = [...texts, 'aaaaaaa    ----- aaaa'];
    const { runQuery } = await indexTexts(corpus);
    const json = await runQuery('serializeBytePairTokenizer', trainingOptions);
    const python = runPython(
      `
import json, sys
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
saved, texts = json.load(sys.stdin)
own = Tokenizer(models.BPE())
own.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
own.train_from_iterator(texts, trainers.BpeTrainer(vocab_size=556, min_frequency=2, show_progress=False, initial_alphabet=pre_tokenizers.ByteLevel.alphabet()))
print(json.dumps(dict(model=json.loads(own.to_str())['model'], ids=[each.ids for each in Tokenizer.from_str(saved).encode_batch(texts)])))`,
      [json, corpus],
    );
    expect(python.model.merges.length).toBeGreaterThan(100);
    expect(python.model).toMatchObject(JSON.parse(json).model);
    const { preview, tokenCount } = await runQuery('getBytePairStep', trainingOptions, 300);
    expect(preview.map(({ id }) => id)).toEqual(python.ids[0]);
    expect(tokenCount).toBe(python.ids.flat().length);
  });

  test('restarts when the text changes during training', async () => {
    const { editor, runQuery } = await indexTexts(['aa aa']);
    const pendingStep = runQuery('getBytePairStep', { scope: 'text', maxMergeCount: 5 }, 1);
    editor.texts.set('0', { id: '0', name: '0', text: 'bb bb' });
    expect((await pendingStep).lastMerge.term).toBe('bb');
  });

  test('a tokenizer saved by a previous release loads', async () => {
    const { merges } = JSON.parse(readFileSync('test/fixtures/trained-tokenizer.json', 'utf8')).model;
    expect(merges).toHaveLength(3);
    expect(await listTerms('on the', { model: 'test/fixtures/trained-tokenizer.json' })).toEqual(['o', 'n', ' the']);
  });
});

describe('tokenizer comparison', () => {
  const names = [tinyRecipe.model, 'gpt2', 'words'];

  test('aligns the tokens, and sums the totals', async () => {
    const { runQuery } = await indexTexts(['The kites 😀']);
    const { rows, totals, characterCount } = await runQuery('compareTokenizersOnText', names, { from: 0, to: 99 });
    expect(rows.map(({ cells }) => cells.map(({ tokens }) => tokens.map(({ term }) => term).join('|')))).toEqual([
      ['[CLS]', '', ''],
      ['the', 'The', 'the'],
      ['kite|##s', ' k|ites', 'kites'],
      ['[UNK]', ' <0xF0><0x9F><0x98>|<0x80>', ''],
      ['[SEP]', '', ''],
    ]);
    expect([characterCount, totals]).toEqual([
      11,
      [
        { tokenCount: 6, unknownCount: 1 },
        { tokenCount: 5, unknownCount: 0 },
        { tokenCount: 2, unknownCount: 0 },
      ],
    ]);
  });

  test('lists every token once, in order', async () => {
    for (const text of texts.slice(0, 30)) {
      const { rows } = await (await indexTexts([text])).runQuery('compareTokenizersOnText', names, {
        from: 0,
        to: 999,
      });
      const column = rows.flatMap(({ cells }) => cells[0].tokens.map(({ term }) => term));
      expect(column).toEqual(await listTerms(text, tinyRecipe));
    }
  });

  test('gives each file’s totals', async () => {
    const { corpusTotals, rows: files } = await (await indexTexts(['a kite', 'rain'])).runQuery(
      'compareTokenizersOnFiles',
      names,
      0,
      9,
    );
    expect(files.map(({ characterCount, totals }) => [characterCount, totals[0]])).toEqual([
      [6, { tokenCount: 4, unknownCount: 0 }],
      [4, { tokenCount: 3, unknownCount: 1 }],
    ]);
    expect(corpusTotals.totals[0]).toEqual({ tokenCount: 7, unknownCount: 1 });
  });
});

test.each([
  '101 7 102',
  '[101, 7,\r\n 102]',
  '(101, 7, 102)',
  "tensor([[101,   7, 102]], device='cuda:0')",
  'array([101, 7, 102], dtype=int32)',
  "{'input_ids': tensor([[101, 7, 102]]), 'attention_mask': tensor([[1, 1, 1]])}",
  '{"attention_mask": [1, 1, 1], "input_ids": [101, 7, 102]}',
])('token ids are parsed from %j', (idText) => expect(parseTokenIds(idText)).toEqual([101, 7, 102]));

test('an invalid id is rejected with its value', async () => {
  expect(() => parseTokenIds('[1, -100]')).toThrow(matchError('INVALID_TOKEN_ID', '"-100"'));
  expect(() => parseTokenIds('tensor([1, ..., 2])')).toThrow(matchError('TRUNCATED_ID_LIST', '.tolist()'));
  const { runQuery } = await indexTexts(['b a']);
  expect((await runQuery('decodeIds', '1 0')).text).toBe('b a');
  await expect(runQuery('decodeIds', '2')).rejects.toThrow(matchError('ID_OUT_OF_RANGE', 'Id 2'));
});

test('partial UTF-8 sequences and duplicate terms get distinct display names', () => {
  expect(formatTokenBytes([0xa9, 0x41, 0xc3, 0xa9, 0xef, 0xbf, 0xbd, 0xe4, 0xb8])).toBe('<0xA9>Aé\ufffd<0xE4><0xB8>');
  expect(toDistinctTerms(['a', undefined, 'a', ''])).toEqual(['a', '<unused>⟨1⟩', 'a⟨2⟩', '⟨3⟩']);
});
