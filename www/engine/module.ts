// What the package exports.
export { type CallOptions, Engine } from "./engine.js";
export { EngineError, type ErrorKind } from "./errors.js";
export type * from "./types.js";
