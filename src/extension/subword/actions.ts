import * as vscode from 'vscode';
import { PRESETS } from '../../core/recipe/presets.ts';
import { createSubwordOverrides } from '../../core/recipe/subword-recipe.ts';
import { formatBytes } from '../../core/util/format.ts';
import { getCacheDirectory } from '../../io/hub/cache.ts';
import { downloadTokenizer, getHubUrl } from '../../io/hub/download.ts';
import type { BytePairTrainingOptions } from '../../queries/subword/training.ts';
import type { EditorFeatureContext, FeatureContext } from '../feature.ts';
import { escapeLinks, showError } from '../messages.ts';
import { promptForSaveUri } from '../save-dialog.ts';
import { pickTokenizer, toTokenizerName } from './tokenizer-picker.ts';

/** Asks for consent, then downloads the tokenizer `name`. Returns false if the user declines or cancels. */
async function downloadWithConsent({ worker }: FeatureContext, name: string): Promise<boolean> {
  const consent = await vscode.window.showInformationMessage(
    `Download the tokenizer of ${name} from ${getHubUrl().host}?`,
    {
      modal: true,
      detail: `Only its tokenizer.json is fetched, once, into ${getCacheDirectory()}. None of your text is sent.`,
    },
    'Download',
  );
  if (!consent) return false;
  const options = { location: vscode.ProgressLocation.Notification, title: `Downloading ${name}`, cancellable: true };
  return vscode.window.withProgress(options, async (progress, cancellationToken) => {
    const abortController = new AbortController();
    cancellationToken.onCancellationRequested(() => abortController.abort());
    let reportedBytes = 0;
    const onProgress = (receivedBytes: number, totalBytes?: number) => {
      const message = formatBytes(receivedBytes) + (totalBytes ? ` of ${formatBytes(totalBytes)}` : '');
      progress.report({ message, increment: totalBytes && (100 * (receivedBytes - reportedBytes)) / totalBytes });
      reportedBytes = receivedBytes;
    };
    try {
      // Download in the extension host, because VS Code applies the user's proxy and certificates only to its requests.
      await worker.runQuery(
        'storeDownload',
        name,
        await downloadTokenizer(name, { signal: abortController.signal, onProgress }),
      );
      return true;
    } catch (error) {
      if (abortController.signal.aborted) return false;
      throw error;
    }
  });
}

/**
 * Prompts for a tokenizer, downloads it if needed, and checks that it loads. Returns its name, or `undefined` if
 * cancelled.
 */
async function chooseTokenizer(
  panel: FeatureContext,
  options?: { includePresets?: boolean },
): Promise<string | undefined> {
  const { worker } = panel;
  const choice = await pickTokenizer(options);
  if (!choice || (choice.needsDownload && !(await downloadWithConsent(panel, choice.name)))) return undefined;
  if (!(options?.includePresets && Object.hasOwn(PRESETS, choice.name)))
    await worker.runQuery('validateTokenizer', choice.name);
  return choice.name;
}

async function applySubwordTokenizer({ store, worker }: FeatureContext, name: string): Promise<void> {
  // Selecting the current tokenizer again reloads it: the file may have changed, and the worker caches it.
  if (store.state.recipe.model === name) worker.restart();
  else await worker.changeRecipe(createSubwordOverrides(name));
}

export const SUBWORD_ACTIONS = {
  chooseTokenizer,
  async chooseAndApplyTokenizer(panel: EditorFeatureContext) {
    const name = await chooseTokenizer(panel);
    if (name) await applySubwordTokenizer(panel, name);
  },
  async saveTrainedTokenizer(panel: FeatureContext, trainingOptions: BytePairTrainingOptions) {
    const { worker, store } = panel;
    const json = await worker.runQuery('serializeBytePairTokenizer', trainingOptions);
    const uri = await promptForSaveUri('tokenizer.json', { Tokenizer: ['json'] });
    if (!uri) return;
    await vscode.workspace.fs.writeFile(uri, Buffer.from(json));
    const savedMessage = escapeLinks(`Saved ${vscode.workspace.asRelativePath(uri)}.`);
    vscode.window
      .showInformationMessage(savedMessage, ...(uri.scheme === 'file' ? ['Use It'] : []))
      .then((selectedAction) => {
        if (!selectedAction) return;
        store.update({ tokensView: 'tokens' });
        applySubwordTokenizer(panel, toTokenizerName(uri)).catch(showError);
      });
  },
};
