// The worker in which the engine lives.
import { expose } from "comlink";
import { blobCalls } from "./blobs.js";
import type { FailedDownload } from "./errors.js";
import { loadFile } from "./load.js";
import { MAX_PAGES, PAGE_BYTES, plainMemory, sharedMemory } from "./memory.js";
import { type Files, filesMemoryBytes, filesModule, identifiers, library, type Wasm } from "./parts.js";
import { cut, type Piece, restore } from "./pieces.js";
import type { Error as EngineFailure, Progress } from "./types.js";

export type Calls = Omit<Wasm & Files, "default" | "initSync" | "start" | "initThreadPool" | `wbg_rayon_${string}`> &
  ReturnType<typeof blobCalls>;

export interface Started {
  memory: WebAssembly.Memory["buffer"] | undefined;
  cancelAddress: number;
}

/** Comlink would flatten a thrown failure to text, so failures travel as values. A value's pieces are still to be fetched. */
export type Answer = { value: unknown; nPieces: number } | { failure: EngineFailure | FailedDownload };

let wasm: Wasm;
let memory: WebAssembly.Memory;
/** Of the next call's arguments. */
const piecesIn: Piece[] = [];
/** Of the last answer. */
let piecesOut: Piece[] = [];

async function start(threads: number): Promise<Started> {
  let maximum = MAX_PAGES;
  wasm = await import("./wasm/engine/edgewise.js");
  if (threads > 1) {
    [memory, maximum] = sharedMemory();
    await wasm.default({ module_or_path: new URL("./wasm/engine/edgewise_bg.wasm", import.meta.url), memory });
    await wasm.initThreadPool(threads);
  } else {
    memory = plainMemory();
    await wasm.default({ module_or_path: new URL("./wasm/engine/single.wasm", import.meta.url), memory });
  }
  // Half is left for the files, the result and fragmentation.
  const budget = (maximum * PAGE_BYTES) / 2;
  const cancelAddress = wasm.start((progress: Progress) => postMessage({ progress }), budget);
  return { memory: threads > 1 ? memory.buffer : undefined, cancelAddress };
}

async function answer(work: () => unknown): Promise<Answer> {
  try {
    const { frame, pieces } = cut(await work());
    piecesOut = pieces;
    return { value: frame, nPieces: pieces.length };
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const failure = thrown as EngineFailure | FailedDownload;
    if (failure.kind !== "needs_identifiers" && failure.kind !== "needs_library") return { failure };
    return answer(async () => {
      if (failure.kind === "needs_library") wasm.load_library(await library());
      else wasm.load_identifiers(await identifiers());
      return work();
    });
  }
}

async function call(name: keyof Calls, args: unknown[]): Promise<unknown> {
  const module = [wasm, blobCalls(wasm)].find((calls) => name in calls) ?? (await filesModule());
  return (module as unknown as Record<keyof Calls, (...args: unknown[]) => unknown>)[name](...args);
}

const api = {
  start,
  givePiece: (piece: Piece): void => void piecesIn.push(piece),
  takePiece: (): Piece => piecesOut.shift() as Piece,
  call(name: keyof Calls, args: unknown[]): Promise<Answer> {
    for (const piece of piecesIn.splice(0)) restore(args, piece);
    return answer(() => call(name, args));
  },
  load: (name: string, file: Blob): Promise<Answer> =>
    answer(() => loadFile(wasm, name, file, (progress) => postMessage({ progress }))),
  unload: (name: string): Promise<Answer> => answer(() => wasm.unload_file(name)),
  /** WebAssembly memory never shrinks, so its size is also its peak. */
  memoryBytes: (): number => memory.buffer.byteLength + filesMemoryBytes(),
};

export type WorkerApi = typeof api;

expose(api);
