// One worker, from its start to its end.
import { type Remote, wrap } from "comlink";
import { DownloadError, EngineError } from "./errors.js";
import { cut, restore } from "./pieces.js";
import type { Progress } from "./types.js";
import type { Answer, Calls, Started, WorkerApi } from "./worker.js";

export class Connection {
  /** The files that this worker holds. */
  readonly loaded = new Map<string, Blob>();
  readonly threads: number;
  onProgress: ((progress: Progress) => void) | undefined;
  isClosed = false;

  private readonly worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  private readonly remote: Remote<WorkerApi> = wrap(this.worker);
  private rejectPending: ((error: EngineError) => void) | undefined;
  private started: Started | undefined;

  constructor(threads: number) {
    this.threads = threads;
    this.worker.addEventListener("message", ({ data }) => data.progress && this.onProgress?.(data.progress));
    this.worker.addEventListener("error", (event) => this.close(crash(event.message)));
  }

  async start(): Promise<void> {
    try {
      this.started = await this.watch((remote) => remote.start(this.threads));
    } catch (cause) {
      const advice = "Your files and settings are intact. Check the connection and try again.";
      throw new EngineError("internal", `The engine could not be loaded. ${advice}`, { cause });
    }
  }

  async call(name: keyof Calls, args: unknown[]): Promise<unknown> {
    const { frame, pieces } = cut(args);
    for (const piece of pieces) await this.watch((remote) => remote.givePiece(piece));
    return this.ask((remote) => remote.call(name, frame));
  }

  async ask(request: (remote: Remote<WorkerApi>) => Promise<Answer>): Promise<unknown> {
    const answer = await this.watch(request);
    if ("value" in answer) {
      const { value, nPieces } = answer;
      for (let piece = 0; piece < nPieces; piece++) restore(value, await this.watch((remote) => remote.takePiece()));
      return value;
    }
    const { failure } = answer;
    if (failure.kind === "download") throw new DownloadError(failure.message);
    throw new EngineError(failure.kind, "message" in failure ? failure.message : "Cancelled.");
  }

  memoryBytes(): Promise<number> {
    return this.watch((remote) => remote.memoryBytes());
  }

  /** Sets the flag that running work checks. False where there is no shared memory to hold one. */
  setCancelled(isCancelled: boolean): boolean {
    if (!this.started?.memory) return false;
    Atomics.store(new Uint8Array(this.started.memory), this.started.cancelAddress, Number(isCancelled));
    return true;
  }

  /** Ends the worker, and with it the pending request. */
  close(reason: EngineError): void {
    this.isClosed = true;
    this.worker.terminate();
    this.rejectPending?.(reason);
  }

  /** After an exception the engine's state is unknown, so the worker is given up. */
  private watch<T>(request: (remote: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.rejectPending = reject;
      if (this.isClosed) reject(crash("its worker has ended"));
      else request(this.remote).then(resolve, (error: Error) => this.close(crash(error.message)));
    });
  }
}

function crash(cause: string): EngineError {
  return new EngineError("internal", `The engine stopped (${cause}). Your files and settings are intact; try again.`);
}
