import type { Error as EngineFailure } from "./types.js";

/** `internal` is a fault of ours or of the browser; the other kinds come from the engine. */
export type ErrorKind = EngineFailure["kind"] | "internal";

/** Why a call gave no result. The message is fit to show. */
export class EngineError extends Error {
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

/** What the worker throws when a part of the engine cannot be fetched. */
export interface FailedDownload {
  kind: "download";
  message: string;
}

/** No fault of the input, so the same call may work later. */
export class DownloadError extends EngineError {
  constructor(message: string) {
    super("input", message);
  }
}

export const cancelled = (): EngineError => new EngineError("cancelled", "Cancelled.");

export function isCancellation(error: unknown): boolean {
  return error instanceof EngineError && error.kind === "cancelled";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
