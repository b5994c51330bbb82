//! The browser's adapter. It builds either the engine or the module for files, which is fetched only when needed.

mod allocator;
#[cfg(not(feature = "wasm-files"))]
mod engine;
mod faults;
#[cfg(feature = "wasm-files")]
mod files;
#[cfg(not(feature = "wasm-files"))]
mod relay;
mod reply;

use reply::{Reply, Thrown};
