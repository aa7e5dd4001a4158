import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { getTokenizerDisplayName, isEncodingName, OPENAI_ENCODINGS } from '../../core/recipe/subword-names.ts';
import { createSubwordRecipe } from '../../core/recipe/subword-recipe.ts';
import { UserError } from '../../core/util/errors.ts';
import {
  escapeInvisibleCharacters,
  formatBytes,
  formatCharactersPerToken,
  formatCount,
  formatPlural,
  formatUnknownRate,
} from '../../core/util/format.ts';
import { writeFileAtomic } from '../../io/atomic-write.ts';
import { findCachedTokenizer, listCachedCheckpoints } from '../../io/hub/cache.ts';
import { downloadTokenizer, getHubUrl } from '../../io/hub/download.ts';
import { createNodePlatform } from '../../io/platform.ts';
import { decodeText } from '../../io/readers/text.ts';
import { CorpusIndex } from '../../queries/corpus-index.ts';
import { EditorState } from '../../queries/editor-state.ts';
import { compareTokenizersOnFiles } from '../../queries/subword/comparison.ts';
import { describePair, getBytePairTraining } from '../../queries/subword/training.ts';
import { decodeIds } from '../../queries/vectorization/decoding.ts';
import { addCorpusOptions, type CorpusCliOptions, loadCorpus } from '../corpus-options.ts';
import { printLine, printNotice, printTable } from '../output.ts';
import { parsePositiveInteger } from '../recipe-options.ts';
import {
  serializeDecodedIds,
  serializeTokenizerComparison,
  serializeTokenizerList,
  serializeTraining,
} from '../serializers.ts';

export function addSubwordCommands(program: Command): void {
  for (const addCommand of [
    addDecodeCommand,
    addTokenizersCommand,
    addDownloadCommand,
    addCompareTokenizersCommand,
    addTrainCommand,
  ])
    addCommand(program);
}

function addDecodeCommand(program: Command): void {
  program
    .command('decode')
    .description('turn a model’s ids back into text')
    .argument('<id...>', 'ids, a list as Python prints it, or - for standard input')
    .requiredOption('--tokenizer <name|file>', 'such as cl100k_base, bert-base-uncased or a tokenizer.json')
    .option('--json', 'print JSON instead of the text')
    .action(async (idArguments: string[], options: { tokenizer: string; json?: boolean }) => {
      const idText = idArguments
        .map((argument) => (argument === '-' ? decodeText(readFileSync(0), 'utf-8') : argument))
        .join(' ');
      const editor = new EditorState(
        await CorpusIndex.create(createSubwordRecipe(options.tokenizer), createNodePlatform()),
      );
      const result = await decodeIds(editor, idText);
      const { text, tokens } = result;
      if (tokens.length === 0)
        throw new UserError('NO_IDS', '<id...> contains no ids to decode. Pass integers, such as 791 2579.');
      // Decoded text can contain escape sequences, so replace control characters when stdout is a TTY.
      const printableText = process.stdout.isTTY ? text.replace(/(?![\t\r\n])\p{Cc}/gu, '\ufffd') : text;
      printLine(options.json ? JSON.stringify(serializeDecodedIds(result)) : printableText);
    });
}

function addTokenizersCommand(program: Command): void {
  program
    .command('tokenizers')
    .description('list the models’ tokenizers that are on this machine')
    .option('--json', 'print JSON instead of a table')
    .action(({ json }: { json?: boolean }) => {
      const tokenizers = [...Object.keys(OPENAI_ENCODINGS), ...listCachedCheckpoints()].map((name) => ({
        name,
        file: (!isEncodingName(name) && findCachedTokenizer(name)) || null,
      }));
      if (json) printLine(JSON.stringify(serializeTokenizerList(tokenizers)));
      else
        printTable(
          ['name', 'file'],
          tokenizers.map(({ name, file }) => [name, file ?? 'built in']),
        );
    });
}

function addDownloadCommand(program: Command): void {
  program
    .command('download')
    .description('download a checkpoint’s tokenizer.json into the Hugging Face cache, and print its path')
    .argument('<name>', 'such as bert-base-uncased or FacebookAI/roberta-base')
    .option('--force', 'download it even if it is in the cache')
    .action(async (name: string, { force }: { force?: boolean }) => {
      if (isEncodingName(name))
        throw new UserError(
          'TOKENIZER_BUILT_IN',
          `${name} is built in and needs no download. Use it with --tokenizer ${name}.`,
        );
      printLine((!force && findCachedTokenizer(name)) || (await downloadToCache(name)));
    });
}

async function downloadToCache(name: string): Promise<string> {
  const [{ default: cliProgress }, { storeTokenizer }] = await Promise.all([
    import('cli-progress'),
    import('../../io/hub/store.ts'),
  ]);
  // cli-progress renders only when stderr is a TTY.
  const bar = new cliProgress.SingleBar({ format: `${name} {bar} {received}`, clearOnComplete: true });
  bar.start(1, 0, { received: '' });
  const onProgress = (receivedByteCount: number, totalByteCount?: number) =>
    bar.update(totalByteCount ? receivedByteCount / totalByteCount : 0, { received: formatBytes(receivedByteCount) });
  const downloaded = await downloadTokenizer(name, { onProgress }).finally(() => bar.stop());
  const file = await storeTokenizer(name, downloaded);
  printNotice(`downloaded ${formatBytes(downloaded.bytes.length)} from ${getHubUrl().host}`);
  return file;
}

function addCompareTokenizersCommand(program: Command): void {
  const command = program
    .command('compare-tokenizers')
    .description('count each file’s tokens under two to four tokenizers')
    .argument('[path...]', 'files, folders, or - for standard input')
    .requiredOption(
      '--with <name|file>',
      'a model’s tokenizer or a preset; give it two to four times',
      (name: string, previousNames: string[] = []) => [...previousNames, name],
    );
  disableRecipeOptions(addCorpusOptions(command)).action(
    async (paths: string[], options: CorpusCliOptions & { with: string[] }) => {
      const result = await compareTokenizersOnFiles(
        await loadCorpus(paths, options),
        options.with,
        0,
        Number.POSITIVE_INFINITY,
      );
      if (options.json) return printLine(JSON.stringify(serializeTokenizerComparison(result)));
      const { names, corpusTotals, rows: files } = result;
      const rows = [...files, ...(files.length > 1 ? [{ ...corpusTotals, name: 'all files' }] : [])].flatMap(
        ({ name, characterCount, totals }) =>
          totals.map((tokenizerTotals, index) => [
            index === 0 ? escapeInvisibleCharacters(name, 400) : '',
            escapeInvisibleCharacters(getTokenizerDisplayName(names[index])),
            formatCount(tokenizerTotals.tokenCount),
            formatCharactersPerToken(characterCount, tokenizerTotals.tokenCount),
            formatUnknownRate(tokenizerTotals),
          ]),
      );
      printTable(['file', 'tokenizer', '>tokens', '>characters per token', '>unknown'], rows);
    },
  );
}

function addTrainCommand(program: Command): void {
  const command = program
    .command('train')
    .description('learn byte-pair merges, and list them or save them as a tokenizer.json')
    .argument('[path...]', 'files, folders, or - for standard input')
    .option('--merges <n>', 'the most merges to learn', parsePositiveInteger, 1000)
    .option('--out <file>', 'write a tokenizer.json');
  disableRecipeOptions(addCorpusOptions(command)).action(
    async (paths: string[], options: CorpusCliOptions & { merges: number; out?: string }) => {
      const { merges, steps } = await getBytePairTraining(new EditorState(await loadCorpus(paths, options)), {
        scope: 'corpus',
        maxMergeCount: options.merges,
      });
      const { BpeTokenizer, BYTE_COUNT } = await import('../../core/tokenization/subword/bpe/index.ts');
      const tokenizer = new BpeTokenizer(merges);
      const pairs = merges.map((pair) => describePair(tokenizer, pair));
      const [byteCount, tokenCount] = [steps[0].tokenCount, steps[merges.length].tokenCount];
      if (merges.length < options.merges)
        printNotice(`stopped after ${formatPlural(merges.length, 'merge')}: no other pair occurs twice`);
      if (options.out) await writeFileAtomic(options.out, tokenizer.toJson());
      if (options.json) return printLine(JSON.stringify(serializeTraining(byteCount, tokenCount, pairs, BYTE_COUNT)));
      const rows = pairs.map(({ left, right, count }, index) => [
        String(BYTE_COUNT + index),
        escapeInvisibleCharacters(left),
        escapeInvisibleCharacters(right),
        formatCount(count),
      ]);
      if (!options.out) printTable(['>id', 'left', 'right', '>count'], rows);
      printLine(
        `${formatPlural(merges.length, 'merge')}: ${formatPlural(byteCount, 'byte')} become ${formatPlural(tokenCount, 'token')}.`,
      );
    },
  );
}

/** Hides and rejects the recipe options, for commands that use only the documents' raw text. */
function disableRecipeOptions(command: Command): Command {
  const options = command.options.filter(({ helpGroupHeading }) => helpGroupHeading === 'Recipe:');
  for (const option of options) option.hideHelp();
  return command.hook('preAction', () => {
    const passedOption = options.find((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
    if (passedOption)
      throw new UserError(
        'UNSUPPORTED_OPTION',
        `${passedOption.long} does not apply to ${command.name()}, which uses no recipe. Remove the option.`,
      );
  });
}
