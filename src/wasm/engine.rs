//! The browser's module for the engine.

mod allocator;
mod calls;
mod faults;
mod relay;
mod reply;

use relay::pass_on_fault;
