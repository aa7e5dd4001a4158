// The part of the `vscode` module that the store and the supervisor use, for `vi.mock`.

export class EventEmitter {
  private readonly listeners = new Set();

  readonly event = (listener) => {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  };

  fire(value): void {
    for (const listener of [...this.listeners]) listener(value);
  }

  dispose(): void {
    this.listeners.clear();
  }
}
