import { randomUUID } from 'node:crypto';
import { createBirpc } from 'birpc';
import * as vscode from 'vscode';
import { getErrorMessage } from '../core/util/errors.ts';
import type { HostApi, WebviewEvents } from '../protocol/panel.ts';
import { ACTIONS, type ActionName } from './actions.ts';
import type { EditorFeatureContext } from './feature.ts';

/** Loads the webview's HTML, serves `HostApi` to it, and sends it a snapshot after each state change. */
export function connectWebview(panel: vscode.WebviewPanel, context: EditorFeatureContext): vscode.Disposable {
  const { store, worker, extensionContext } = context;
  const { webview } = panel;
  const assetRoot = vscode.Uri.joinPath(extensionContext.extensionUri, 'dist', 'webview');
  panel.iconPath = vscode.Uri.joinPath(extensionContext.extensionUri, 'media', 'icon.svg');
  webview.options = { enableScripts: true, localResourceRoots: [assetRoot] };
  webview.html = renderWebviewHtml(webview, assetRoot);

  const getSnapshot = () => ({ state: store.state, status: worker.status });
  const api: HostApi = {
    getSnapshot,
    runQuery: (name, args) => worker.api.runQuery(name, args),
    dispatchAction: async (name, args) =>
      (ACTIONS[name as ActionName] as (...args: unknown[]) => unknown)(context, ...args),
  };
  const subscriptions: vscode.Disposable[] = [];
  const webviewClient = createBirpc<WebviewEvents, HostApi>(api, {
    post: (message) => webview.postMessage(message),
    on: (listener) => webview.onDidReceiveMessage(listener, undefined, subscriptions),
    // Messages are serialized as JSON, which would turn an `Error` into `{}`.
    serialize: (message) => (message.e ? { ...message, e: { message: getErrorMessage(message.e) } } : message),
    eventNames: ['setSnapshot'],
  });

  // VS Code destroys a hidden webview. It calls `getSnapshot` when it is shown again.
  let pendingUpdate: NodeJS.Immediate | undefined;
  const scheduleSnapshot = () => {
    clearImmediate(pendingUpdate);
    pendingUpdate = setImmediate(() => panel.visible && webviewClient.setSnapshot(getSnapshot()));
  };
  subscriptions.push(store.onDidChange(scheduleSnapshot), worker.onDidChangeStatus(scheduleSnapshot));
  return vscode.Disposable.from(...subscriptions, { dispose: () => clearImmediate(pendingUpdate) });
}

function renderWebviewHtml(webview: vscode.Webview, assetRoot: vscode.Uri): string {
  const nonce = randomUUID();
  const getAssetUri = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assetRoot, name));
  const allowedSources = `${webview.cspSource} 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="UTF-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${allowedSources}; script-src ${allowedSources}">
  <meta property="csp-nonce" content="${nonce}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Lexiscope</title>
  <link rel="stylesheet" href="${getAssetUri('main.css')}">
</head>
<body>
  <div id="app"></div>
  <script type="module" nonce="${nonce}" src="${getAssetUri('main.js')}"></script>
</body>
</html>`;
}
