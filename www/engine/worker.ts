// The worker in which the engine lives.
import { expose } from "comlink";
import { loadFile, unloadFile } from "./load.js";
import type { Error as EngineFailure, Progress } from "./types.js";

export type Wasm = typeof import("./wasm/single/edgewise.js");

export interface Started {
  memory: WebAssembly.Memory["buffer"] | undefined;
  cancelAddress: number;
}

/** Comlink would flatten a thrown failure to text, so failures travel as values. */
export type Answer = { value: unknown } | { failure: EngineFailure };

const PAGE_BYTES = 2 ** 16;
const MAX_PAGES = 2 ** 32 / PAGE_BYTES;
const LEAST_MAX_PAGES = 2 ** 28 / PAGE_BYTES;
/** Enough for the module's data and stack. */
const INITIAL_PAGES = 2 ** 23 / PAGE_BYTES;

let wasm: Wasm;
let memory: WebAssembly.Memory;

/** Shared memory reserves its maximum at once, which phones and 32-bit browsers refuse when it is large. */
function sharedMemory(maximum: number = MAX_PAGES): [WebAssembly.Memory, number] {
  try {
    return [new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared: true }), maximum];
  } catch (error) {
    if (maximum <= LEAST_MAX_PAGES) throw error;
    return sharedMemory(maximum / 2);
  }
}

async function start(threads: number): Promise<Started> {
  let maximum = MAX_PAGES;
  if (threads > 1) {
    const threaded = await import("./wasm/threaded/edgewise.js");
    [memory, maximum] = sharedMemory();
    await threaded.default({ module_or_path: undefined as never, memory });
    await threaded.initThreadPool(threads);
    wasm = threaded as unknown as Wasm;
  } else {
    wasm = await import("./wasm/single/edgewise.js");
    ({ memory } = await wasm.default());
  }
  // Half is left for the files, the result and fragmentation.
  const budget = (maximum * PAGE_BYTES) / 2;
  const cancelAddress = wasm.start((progress: Progress) => postMessage({ progress }), budget);
  return { memory: threads > 1 ? memory.buffer : undefined, cancelAddress };
}

async function answer(work: () => unknown): Promise<Answer> {
  try {
    return { value: await work() };
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const failure = thrown as EngineFailure;
    return failure.kind === "needs_identifiers" ? answer(() => loadIdentifiers().then(work)) : { failure };
  }
}

async function loadIdentifiers(): Promise<void> {
  const url = new URL("../../src/prepare/genes/identifiers.bin", import.meta.url);
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) {
    const message = "The table of gene identifiers could not be fetched. Check the connection and try again.";
    throw { kind: "input", message } satisfies EngineFailure;
  }
  wasm.load_identifiers(new Uint8Array(await response.arrayBuffer()));
}

const api = {
  start,
  call: (name: keyof Wasm, args: unknown[]): Promise<Answer> =>
    answer(() => (wasm[name] as (...args: unknown[]) => unknown)(...args)),
  load: (name: string, file: Blob): Promise<Answer> =>
    answer(() => loadFile(wasm, name, file, (progress) => postMessage({ progress }))),
  unload: (name: string): Promise<Answer> => answer(() => unloadFile(wasm, name)),
  /** WebAssembly memory never shrinks, so its size is also its peak. */
  memoryBytes: (): number => memory.buffer.byteLength,
};

export type WorkerApi = typeof api;

expose(api);
