import { createBirpc } from 'birpc';
import type { HostServices, WorkerApi } from '../protocol/worker.ts';
import { createService } from './service.ts';

// The IPC channel queues messages until a listener is attached, so none is lost during startup.
const service = await createService({
  reportStatus: (status) => host.reportStatus(status),
  list: (uri) => host.list(uri),
  stat: (uri) => host.stat(uri),
  read: (uri) => host.read(uri),
});
const host = createBirpc<HostServices, WorkerApi>(service, {
  post: (message) => process.connected && process.send?.(message),
  on: (listener) => process.on('message', listener),
  eventNames: ['reportStatus'],
});
process.on('disconnect', () => process.exit());
