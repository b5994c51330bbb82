// The engine's types, generated from Rust.
export type * from "./wasm/engine/edgewise.js";
