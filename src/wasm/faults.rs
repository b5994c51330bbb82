//! Turns a panic or a failed allocation, on any thread, into an exception that says which it was.

use std::alloc::{GlobalAlloc, Layout, System};

use super::relay;

const OUT_OF_MEMORY: &str = "it ran out of memory: choose fewer variables, or use the command line";

pub fn watch_for_panics() {
    std::panic::set_hook(Box::new(|panic| relay::fail(format!("a fault in Edgewise: {panic}").leak())));
}

/// The system's allocator, which would abort without a word.
struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

fn checked(pointer: *mut u8) -> *mut u8 {
    if pointer.is_null() { relay::fail(OUT_OF_MEMORY) } else { pointer }
}

// SAFETY: every call is passed on unchanged, and a failed one never returns to the engine.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
