import type { Corpus } from '../core/corpus/corpus.ts';
import { chooseUnitForSingleText } from '../core/corpus/segmentation.ts';
import { getErrorMessage } from '../core/util/errors.ts';
import { createYieldPoint, type YieldPoint } from '../core/util/yield-point.ts';
import { type LoadResult, loadSources, type SkippedInput } from '../io/corpus-loader.ts';
import { type DocumentUnit, isTableFileName } from '../io/corpus-options.ts';
import type { WorkerStatus } from '../protocol/worker.ts';
import type { CorpusIndex } from '../queries/corpus-index.ts';
import type { SourceResolver, VersionedSource } from './source-resolver.ts';

const SLOW_INDEXING_THRESHOLD_MS = 150;
const PROGRESS_INTERVAL_MS = 200;

type IndexResult = LoadResult & Pick<VersionedSource, 'dependencies'>;

/** Synchronizes the corpus with its sources incrementally: only changed sources are indexed again. */
export class Indexer {
  status: Omit<WorkerStatus, 'revision'> = { unit: 'file', sourceCount: 0, skippedCount: 0 };
  skippedInputs: SkippedInput[] = [];
  private isDirty = false;
  private resultsBySourceId = new Map<string, IndexResult>();
  private indexedState: { corpus?: Corpus; segmentationKey?: string; ids: string[] } = { ids: [] };
  /** The synchronization in progress, and the inputs that it started with. */
  private activeRun: { corpus: Corpus; optionsKey: string; controller: AbortController } | undefined;
  private progress = 0;
  private readonly corpusIndex: CorpusIndex;
  private readonly sources: SourceResolver;
  private readonly onStatusChange: (isFinished: boolean) => void;

  constructor(corpusIndex: CorpusIndex, sources: SourceResolver, onStatusChange: (isFinished: boolean) => void) {
    this.corpusIndex = corpusIndex;
    this.sources = sources;
    this.onStatusChange = onStatusChange;
  }

  /**
   * Schedules a synchronization. Call it after any event that may change the sources. A synchronization in progress is
   * aborted if the corpus or its options were replaced, and otherwise finishes first.
   */
  scheduleUpdate(): void {
    this.isDirty = true;
    const { activeRun } = this;
    if (activeRun && (activeRun.corpus !== this.corpusIndex.corpus || activeRun.optionsKey !== this.getOptionsKey()))
      activeRun.controller.abort();
    this.corpusIndex.indexing ??= {
      finished: this.runUpdateLoop(),
      timeout: new Promise((resolve) => setTimeout(resolve, SLOW_INDEXING_THRESHOLD_MS)),
    };
  }

  private getOptionsKey(): string {
    return JSON.stringify(this.sources.corpusOptions);
  }

  private async runUpdateLoop(): Promise<void> {
    let nextReportTimeMs = performance.now() + SLOW_INDEXING_THRESHOLD_MS;
    const reportProgressIfDue = () => {
      if (performance.now() < nextReportTimeMs) return;
      nextReportTimeMs = performance.now() + PROGRESS_INTERVAL_MS;
      this.status.progress = this.progress;
      this.onStatusChange(false);
    };
    while (this.isDirty) {
      // Yield once, so that a burst of edits is indexed as one batch.
      await new Promise(setImmediate);
      this.isDirty = false;
      this.status.errorMessage = undefined;
      const { corpus } = this.corpusIndex;
      const controller = new AbortController();
      this.activeRun = { corpus, optionsKey: this.getOptionsKey(), controller };
      const yieldIfDue = createYieldPoint(controller.signal);
      try {
        await this.synchronizeCorpus(corpus, () => yieldIfDue()?.then(reportProgressIfDue));
      } catch (error) {
        if (!controller.signal.aborted) this.handleFailure(error);
      }
    }
    this.activeRun = undefined;
    this.corpusIndex.indexing = undefined;
    this.status.progress = undefined;
    this.onStatusChange(true);
  }

  private handleFailure(error: unknown): void {
    this.status = {
      unit: this.sources.corpusOptions.unit,
      sourceCount: 0,
      skippedCount: 0,
      errorMessage: getErrorMessage(error),
    };
    this.corpusIndex.corpus.setSourceOrder([]);
    this.indexedState = { ids: [] };
    this.skippedInputs = [];
  }

  private async synchronizeCorpus(corpus: Corpus, yieldIfDue: YieldPoint): Promise<void> {
    this.progress = 0;
    const { textColumn, labelColumn } = this.sources.corpusOptions;
    const { descriptors, skippedInputs } = await this.sources.listSources(yieldIfDue);
    const segmentation = { unit: await this.resolveDocumentUnit(descriptors), textColumn, labelColumn };
    this.setSourceOrder(
      corpus,
      descriptors.map(({ id }) => id),
      JSON.stringify(segmentation),
    );

    const staleSources = descriptors.filter(
      ({ id, dependencies }) => !areArraysEqual(this.resultsBySourceId.get(id)?.dependencies, dependencies),
    );
    const onProgress = (progress: number) => {
      this.progress = progress;
      return yieldIfDue();
    };
    for await (const [{ id, dependencies }, result] of loadSources(corpus, staleSources, segmentation, onProgress))
      this.resultsBySourceId.set(id, { skippedInputs: result.skippedInputs, table: result.table, dependencies });

    let table: LoadResult['table'];
    this.skippedInputs = [...skippedInputs];
    for (const result of this.resultsBySourceId.values()) {
      table ??= result.table;
      for (const input of result.skippedInputs) this.skippedInputs.push(input);
    }
    this.status = {
      unit: segmentation.unit,
      sourceCount: descriptors.length,
      skippedCount: this.skippedInputs.filter(({ kind }) => kind === 'error').length,
      table: table && { columns: table.columns ?? [], textColumn: table.textColumn, labelColumn: table.labelColumn },
    };
  }

  /** Segments a single-file corpus into smaller units, because TF-IDF requires several documents. */
  private async resolveDocumentUnit([firstSource, secondSource]: VersionedSource[]): Promise<DocumentUnit> {
    const { unit } = this.sources.corpusOptions;
    if (unit !== 'file' || !firstSource || secondSource) return unit;
    if (isTableFileName(firstSource.name)) return 'row';
    return Promise.resolve(firstSource.read()).then(
      ({ text }) => chooseUnitForSingleText(text),
      () => unit,
    );
  }

  private setSourceOrder(corpus: Corpus, ids: string[], segmentationKey: string): void {
    const previousState = this.indexedState;
    if (corpus !== previousState.corpus || segmentationKey !== previousState.segmentationKey)
      this.resultsBySourceId.clear();
    if (corpus !== previousState.corpus || !areArraysEqual(previousState.ids, ids)) {
      corpus.setSourceOrder(ids);
      const currentIds = new Set(ids);
      for (const id of this.resultsBySourceId.keys()) if (!currentIds.has(id)) this.resultsBySourceId.delete(id);
    }
    this.indexedState = { corpus, segmentationKey, ids };
  }
}

const areArraysEqual = (a: readonly unknown[] | undefined, b: readonly unknown[]) =>
  a === b || (a?.length === b.length && a.every((item, index) => item === b[index]));
