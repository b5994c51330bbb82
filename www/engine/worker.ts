// The worker in which the engine lives.
import { expose } from "comlink";
import { loadFile, unloadFile } from "./load";
import type { Error as EngineFailure, Progress } from "./types";

export type Wasm = typeof import("./wasm/single/edgewise.js");

export interface Started {
  memory: WebAssembly.Memory["buffer"] | undefined;
  cancelAddress: number;
}

/** Comlink would flatten a thrown failure to text, so failures travel as values. */
export type Answer = { value: unknown } | { failure: EngineFailure };

let wasm: Wasm;
let memory: WebAssembly.Memory;

async function start(threads: number, memoryBudget: number): Promise<Started> {
  if (threads > 1) {
    const threaded = await import("./wasm/threaded/edgewise.js");
    ({ memory } = await threaded.default());
    await threaded.initThreadPool(threads);
    wasm = threaded as unknown as Wasm;
  } else {
    wasm = await import("./wasm/single/edgewise.js");
    ({ memory } = await wasm.default());
  }
  const cancelAddress = wasm.start((progress: Progress) => postMessage({ progress }), memoryBudget);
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
