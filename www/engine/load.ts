// Hands a file's bytes to the engine. Runs in the worker.
import type { Progress } from "./types";
import type { Wasm } from "./worker";

export async function loadFile(
  wasm: Wasm,
  name: string,
  file: Blob,
  _report: (progress: Progress) => void,
): Promise<void> {
  wasm.load_file(name, new Uint8Array(await file.arrayBuffer()));
}

export function unloadFile(wasm: Wasm, name: string): void {
  wasm.unload_file(name);
}
