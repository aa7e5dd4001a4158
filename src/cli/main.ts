#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { UserError } from '../core/util/errors.ts';
import { getSystemErrorMessage } from '../io/readers/text.ts';
import { addAnalysisCommands } from './commands/analysis.ts';
import { addDiagnosticsCommands } from './commands/diagnostics.ts';
import { addPythonCommands } from './commands/python.ts';
import { addSubwordCommands } from './commands/subword.ts';
import { addEncodeCommand } from './commands/tokenization.ts';
import { addKeywordsCommand, addMatrixCommand } from './commands/vectorization.ts';
import { flushOutput, printNotice } from './output.ts';

const program = new Command('lexiscope')
  .description('Shows how text becomes numbers.')
  .version(manifest.version)
  .configureOutput({
    outputError: (message) =>
      printNotice(
        message
          .trim()
          .replace(/^error: /, '')
          .replaceAll('\n', ' '),
      ),
  });
for (const addCommands of [
  addEncodeCommand,
  addMatrixCommand,
  addKeywordsCommand,
  addDiagnosticsCommands,
  addPythonCommands,
  addSubwordCommands,
  addAnalysisCommands,
])
  addCommands(program);

try {
  await program.parseAsync();
  flushOutput();
} catch (error) {
  // EPIPE means that the consumer (such as `head`) closed the pipe early, which is not an error.
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE') {
    printNotice(error instanceof UserError ? `${error.message} [${error.code}]` : getSystemErrorMessage(error));
    process.exitCode = 1;
  }
}
