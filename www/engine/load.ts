// Hands a file's bytes to the engine. Runs in the worker.
import type { Progress } from "./types";
import type { Wasm } from "./worker";

export async function loadFile(
  _wasm: Wasm,
  _name: string,
  _file: Blob,
  _report: (progress: Progress) => void,
): Promise<void> {}

export function unloadFile(_wasm: Wasm, _name: string): void {}
