// The parts of the engine that are fetched only when a call needs them. Runs in the worker.
import type { FailedDownload } from "./errors.js";
import { plainMemory } from "./memory.js";
import * as files from "./wasm/files/edgewise.js";

export type Wasm = typeof import("./wasm/engine/edgewise.js");
export type Files = typeof files;

let filesMemory: WebAssembly.Memory | undefined;

async function download(url: URL, what: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (bytes) return new Uint8Array(bytes);
  const message = `${what} could not be fetched. Check the connection and try again.`;
  throw { kind: "download", message } satisfies FailedDownload;
}

export function identifiers(): Promise<Uint8Array> {
  return download(new URL("../../src/prepare/genes/identifiers.bin", import.meta.url), "The table of gene identifiers");
}

export function library(): Promise<Uint8Array> {
  return download(new URL("../../src/library/library.bin", import.meta.url), "The library of gene sets");
}

/** The module for workbooks, project files and exports. */
export async function filesModule(): Promise<Files> {
  if (!filesMemory) {
    const url = new URL("./wasm/files/single.wasm", import.meta.url);
    const code = await download(url, "The part of Edgewise that reads workbooks and writes files");
    filesMemory = (await files.default({ module_or_path: code, memory: plainMemory() })).memory;
  }
  return files;
}

export const filesMemoryBytes = (): number => filesMemory?.buffer.byteLength ?? 0;
