import { fork } from 'node:child_process';
import { type BirpcReturn, createBirpc } from 'birpc';
import { OUT_OF_MEMORY_MESSAGE } from '../core/util/errors.ts';
import type { HostServices, WorkerApi } from '../protocol/worker.ts';

export interface WorkerClient {
  api: BirpcReturn<WorkerApi, HostServices>;
  stop(): void;
}

/**
 * Forks the worker. It is a process rather than a thread, so that running out of memory or a native crash cannot
 * terminate the extension host. If it exits unexpectedly, all pending calls reject and `onCrash` is called.
 */
export function startWorker(
  scriptPath: string,
  hostServices: HostServices,
  onCrash: (message: string) => void,
): WorkerClient {
  const child = fork(scriptPath, {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let stderrTail = '';
  child.stderr?.on('data', (chunk) => {
    stderrTail = (stderrTail + chunk).slice(-20_000);
  });
  const api = createBirpc<WorkerApi, HostServices>(hostServices, {
    post: (message) => child.send(message, () => {}),
    on: (listener) => child.on('message', listener),
    timeout: -1,
  });
  const handleCrash = (cause: string) => {
    if (api.$closed) return;
    const message = /out of memory/i.test(stderrTail)
      ? OUT_OF_MEMORY_MESSAGE
      : `Lexiscope’s worker stopped unexpectedly (${cause}).`;
    api.$close(new Error(message));
    onCrash(message);
  };
  child.on('error', (error) => handleCrash(error.message));
  child.on('close', (exitCode, signal) => handleCrash(signal ?? `exit code ${exitCode}`));
  return {
    api,
    stop() {
      api.$close(new Error('The worker was stopped.'));
      child.kill('SIGKILL');
    },
  };
}
