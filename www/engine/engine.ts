// The page's one way to the engine. It keeps the files, so a worker can be replaced at any time.
import { Connection } from "./connection.js";
import { cancelled, DownloadError, isCancellation } from "./errors.js";
import type { Progress } from "./types.js";
import type { Calls } from "./worker.js";

/** The thread pool waits for ever if one of its workers fails to start. */
const POOL_TIMEOUT_MS = 20_000;
/** How long running work has to notice the cancel flag before its worker is replaced. */
const CANCEL_GRACE_MS = 600;

type Call<Name extends keyof Calls> = Extract<Calls[Name], (...args: never[]) => unknown>;
type Result<Name extends keyof Calls> = Awaited<ReturnType<Call<Name>>>;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** For this call alone, these take the place of the engine's files of the same names. */
  files?: ReadonlyMap<string, Blob>;
}

export class Engine {
  /** The inputs, by the names that an analysis uses. The worker catches up before each call. */
  readonly files = new Map<string, Blob>();

  private readonly copies = new WeakMap<Blob, Blob>();
  private wantedThreads: number;
  private connection: Connection | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(threads: number = navigator.hardwareConcurrency) {
    // WebKit on Linux is isolated, and still has no shared memory.
    this.wantedThreads = crossOriginIsolated && "SharedArrayBuffer" in globalThis ? threads : 1;
  }

  /** Calls a function of the engine. Calls run in order, and fail with an `EngineError`. */
  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Call<Name>>,
    options: CallOptions = {},
  ): Promise<Result<Name>> {
    return this.enqueue(options, async (connection) => {
      await this.syncFiles(connection, new Map([...this.files, ...(options.files ?? [])]));
      return connection.call(name, args);
    }) as Promise<Result<Name>>;
  }

  /** A browser can no longer read a file that has changed on disk, so this copies it, if there is room. */
  async preserve(file: Blob): Promise<void> {
    if (this.copies.has(file)) return;
    const copy = await new Response(file.stream()).blob().catch(() => undefined);
    if (copy) this.copies.set(file, copy);
  }

  /** The copy that `preserve` made, or else the file itself. */
  lasting(file: Blob): Blob {
    return this.copies.get(file) ?? file;
  }

  /** Starts the engine if need be, and gives the number of threads that it really has. */
  threads(): Promise<number> {
    return this.enqueue({}, async (connection) => connection.threads);
  }

  peakMemoryBytes(): Promise<number> {
    return this.enqueue({}, (connection) => connection.memoryBytes());
  }

  private enqueue<T>({ signal, onProgress }: CallOptions, work: (connection: Connection) => Promise<T>): Promise<T> {
    const turn = this.queue.then(async () => {
      if (signal?.aborted) throw cancelled();
      const connection = await this.connect();
      if (signal?.aborted) throw cancelled();
      let deadline: number | undefined;
      const stop = (): void => {
        const grace = connection.setCancelled(true) ? CANCEL_GRACE_MS : 0;
        deadline = setTimeout(() => connection.close(cancelled()), grace);
      };
      connection.setCancelled(false);
      connection.onProgress = (progress) => signal?.aborted || onProgress?.(progress);
      signal?.addEventListener("abort", stop);
      try {
        return await work(connection);
      } finally {
        signal?.removeEventListener("abort", stop);
        clearTimeout(deadline);
      }
    });
    this.queue = turn.catch(() => {});
    // The caller hears of a cancellation at once, while the queue waits for the work to end.
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(cancelled());
      signal?.addEventListener("abort", abort);
      turn.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  /** Falls back to one thread for good only if that works, so a passing fault in the network costs no threads. */
  private async connect(): Promise<Connection> {
    if (this.connection && !this.connection.isClosed) return this.connection;
    const threaded = this.wantedThreads > 1 ? await startThreaded(this.wantedThreads) : undefined;
    const connection = threaded ?? new Connection(1);
    if (!threaded) await connection.start();
    this.wantedThreads = connection.threads;
    this.connection = connection;
    return connection;
  }

  private async syncFiles(connection: Connection, files: Map<string, Blob>): Promise<void> {
    for (const [name, file] of connection.loaded) {
      if (files.get(name) === file) continue;
      await connection.ask((remote) => remote.unload(name));
      connection.loaded.delete(name);
    }
    for (const [name, file] of files) {
      if (connection.loaded.has(name)) continue;
      try {
        await connection.ask((remote) => remote.load(name, this.lasting(file)));
        connection.loaded.set(name, file);
      } catch (error) {
        // A file that cannot be loaded would otherwise fail every later call.
        const mayWorkLater = isCancellation(error) || error instanceof DownloadError;
        if (!mayWorkLater && this.files.get(name) === file) this.files.delete(name);
        throw error;
      }
    }
  }
}

async function startThreaded(threads: number): Promise<Connection | undefined> {
  const connection = new Connection(threads);
  const timeout = setTimeout(() => connection.close(cancelled()), POOL_TIMEOUT_MS);
  try {
    await connection.start();
    return connection;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timeout);
  }
}
