// Typed tables of named functions, for calls that cross a process boundary as a name and an argument list.

export type MethodTable = Record<string, (...args: never[]) => unknown>;

type BoundMethods<Table> = {
  [Name in keyof Table]: Table[Name] extends (context: never, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

/** Binds `context` as the first argument of every function in `table`. */
export function bindMethods<Context, Table extends Record<string, (context: Context, ...args: never[]) => unknown>>(
  context: Context,
  table: Table,
): BoundMethods<Table> {
  const entries = Object.entries(table).map(([name, method]) => [name, method.bind(undefined, context)]);
  return Object.fromEntries(entries);
}

export type MethodResult<Method extends (...args: never[]) => unknown> = Awaited<ReturnType<Method>>;

/** Calls a method of `Table` by name. */
export type MethodClient<Table extends MethodTable> = <Name extends keyof Table & string>(
  name: Name,
  ...args: Parameters<Table[Name]>
) => Promise<MethodResult<Table[Name]>>;

export function createMethodClient<Table extends MethodTable>(table: Table): MethodClient<Table> {
  const callMethod = async (name: string, ...args: unknown[]) => table[name](...(args as never[]));
  return callMethod as MethodClient<Table>;
}
