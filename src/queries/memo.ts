/** A single-entry cache. Recomputes when an element of `dependencies` differs (`!==`) from the previous call's. */
class Memo<Result> {
  private entry: { dependencies: readonly unknown[]; result: Result } | undefined;

  get(dependencies: readonly unknown[], compute: () => Result): Result {
    if (!this.entry || dependencies.some((value, index) => value !== this.entry?.dependencies[index])) {
      this.entry = undefined;
      const entry = { dependencies, result: compute() };
      this.entry = entry;
      // A cancelled computation must run again on the next call.
      if (entry.result instanceof Promise)
        entry.result.catch(() => {
          if (this.entry === entry) this.entry = undefined;
        });
    }
    return this.entry.result;
  }
}

/**
 * Returns a memoizer that caches one result per `owner`. Owners are held weakly, so a result is freed with its owner.
 */
export function createWeakMemo<Owner extends object, Result>() {
  const memos = new WeakMap<Owner, Memo<Result>>();
  return (owner: Owner, dependencies: readonly unknown[], compute: () => Result): Result => {
    const memo = memos.get(owner) ?? new Memo<Result>();
    memos.set(owner, memo);
    return memo.get(dependencies, compute);
  };
}
