import * as vscode from 'vscode';
import { findDifferingFields } from '../core/recipe/presets.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import { getErrorMessage, ignoreRejection } from '../core/util/errors.ts';
import type { PanelState } from '../protocol/panel.ts';
import type { WorkerConfig, WorkerStatus } from '../protocol/worker.ts';
import type { WorkerQueryClient } from '../worker/tasks.ts';
import type { PanelStore } from './panel-store.ts';
import type { WorkerClient } from './worker-client.ts';

/** Starts a worker process that reports its status to `onStatus`, and an unexpected exit to `onCrash`. */
export type WorkerLauncher = (
  onStatus: (status: WorkerStatus) => void,
  onCrash: (message: string) => void,
) => WorkerClient;

const getWorkerConfig = ({ recipe, inspectionTarget, vocabularyScope, corpus }: PanelState): WorkerConfig => ({
  recipe,
  inspectionTarget,
  vocabularyScope,
  corpus,
});

/** Owns the worker process: keeps it configured with the store's state, reports its status, and restarts it. */
export class WorkerSupervisor implements vscode.Disposable {
  status: WorkerStatus = { revision: 0, unit: 'file', sourceCount: 0, skippedCount: 0 };
  private client: WorkerClient;
  private isDisposed = false;
  private workerRevision = 0;
  /** The JSON of the last configuration that was sent. */
  private configKey = '';
  private configurationError: string | undefined;
  private recipeChangeQueue: Promise<unknown> = Promise.resolve();
  private readonly store: PanelStore;
  private readonly launchWorker: WorkerLauncher;
  private readonly storeSubscription: vscode.Disposable;
  private readonly statusEmitter = new vscode.EventEmitter<void>();
  private readonly revisionEmitter = new vscode.EventEmitter<void>();
  private readonly restartEmitter = new vscode.EventEmitter<void>();
  readonly onDidChangeStatus = this.statusEmitter.event;
  /** Fires when `status.revision` changes, which invalidates earlier query results. */
  readonly onDidChangeRevision = this.revisionEmitter.event;
  /** Fires after a restart. The new worker has no documents yet. */
  readonly onDidRestart = this.restartEmitter.event;

  /** Create it before any other listener of `store`, so that a new configuration precedes the queries that it causes. */
  constructor(store: PanelStore, launchWorker: WorkerLauncher) {
    this.store = store;
    this.launchWorker = launchWorker;
    this.client = this.startClient();
    this.storeSubscription = store.onDidChange((patch) => {
      // Restart a terminated worker when `patch.corpus` is set: the new corpus may fit in memory.
      if (this.api.$closed && patch.corpus) this.restart();
      else if (JSON.stringify(getWorkerConfig(store.state)) !== this.configKey) this.configure(this.api);
    });
  }

  /** The RPC client of the current worker process. */
  get api() {
    return this.client.api;
  }

  readonly runQuery = ((name, ...args) => this.api.runQuery(name, args)) as WorkerQueryClient;

  /**
   * Merges `patch` into the recipe, and stores the result once the worker has accepted it. Calls are serialized. If the
   * worker rejects the recipe, so does this call, and the state is unchanged.
   */
  changeRecipe(patch: Partial<Recipe>): Promise<void> {
    const pendingChange = this.recipeChangeQueue.then(async () => {
      const previousRecipe = this.store.state.recipe;
      if (this.api.$closed) this.restart();
      const recipe = await this.api.applyRecipe({ ...previousRecipe, ...patch });
      if (findDifferingFields(recipe, previousRecipe).length > 0) this.store.update({ recipe, previousRecipe });
    });
    this.recipeChangeQueue = ignoreRejection(pendingChange);
    return pendingChange;
  }

  /** Kills the worker immediately. The panel shows `reason` and a Retry button. */
  stop(reason: string): void {
    this.client.stop();
    this.reportFailure(reason);
  }

  /** Does nothing after `dispose`: a notification's button can outlive the panel, and nothing would stop that worker. */
  restart(): void {
    if (this.isDisposed) return;
    this.client.stop();
    this.client = this.startClient();
    this.restartEmitter.fire();
  }

  dispose(): void {
    this.isDisposed = true;
    this.client.stop();
    for (const disposable of [this.storeSubscription, this.statusEmitter, this.revisionEmitter, this.restartEmitter])
      disposable.dispose();
  }

  private startClient(): WorkerClient {
    const client = this.launchWorker(
      (status) => this.handleStatus(status),
      (message) => this.reportFailure(message),
    );
    this.workerRevision = 0;
    this.configure(client.api);
    return client;
  }

  /**
   * Sends the configuration to `api`. An error, such as a restored recipe that names a deleted file, stays in `status`
   * until a later call succeeds.
   */
  private async configure(api: WorkerClient['api']): Promise<void> {
    const config = getWorkerConfig(this.store.state);
    this.configKey = JSON.stringify(config);
    try {
      await api.configure(config);
      this.configurationError = undefined;
    } catch (error) {
      if (api.$closed) return;
      this.configurationError = getErrorMessage(error);
      this.reportFailure(this.configurationError);
    }
  }

  private reportFailure(errorMessage: string): void {
    this.handleStatus({ ...this.status, revision: -1, progress: undefined, errorMessage });
  }

  /** Stores a worker status. The host keeps its own revision counter, because a restarted worker counts from 0. */
  private handleStatus(status: WorkerStatus): void {
    const isNewRevision = status.revision !== this.workerRevision;
    this.workerRevision = status.revision;
    this.status = {
      ...status,
      errorMessage: status.errorMessage ?? this.configurationError,
      revision: this.status.revision + (isNewRevision ? 1 : 0),
    };
    this.statusEmitter.fire();
    if (isNewRevision) this.revisionEmitter.fire();
  }
}
