//! Turns a panic or a failed allocation, on any thread, into an exception that says which it was.

use std::alloc::{GlobalAlloc, Layout, System};

use crate::allocator::Cached;

#[global_allocator]
static ALLOCATOR: Cached<Checked> = Cached(Checked);

pub fn watch_for_panics() {
    std::panic::set_hook(Box::new(|panic| fail(format!("a fault in Edgewise: {panic}").leak())));
}

/// The system's allocator, but it says when memory runs out. The standard library would abort without a word.
struct Checked;

// SAFETY: every call is passed on to the system unchanged.
unsafe impl GlobalAlloc for Checked {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }
}

fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        fail("it ran out of memory: choose fewer variables, or use the command line");
    }
    block
}

fn fail(cause: &'static str) -> ! {
    crate::pass_on_fault(cause);
    wasm_bindgen::throw_str(cause)
}
