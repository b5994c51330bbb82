// The page's one engine.
import { signal } from "@preact/signals";
import { Engine } from "../engine/engine";

const wanted = Number(new URLSearchParams(location.search).get("threads"));

/** `?threads=N` limits the threads, for benchmarks and shared computers. */
export const engine = new Engine(Number.isInteger(wanted) && wanted > 0 ? Math.min(wanted, 64) : undefined);

/** The threads that the engine really has, once it has started. */
export const threads = signal<number | undefined>(undefined);
