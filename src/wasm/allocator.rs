//! The system's allocator, behind a cache of small blocks for each thread.
//!
//! In WebAssembly all threads share one heap under a spin lock. Without the cache, work that allocates often runs no
//! faster on two threads than on one.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

use super::faults::out_of_memory;

/// The alignment that the system gives every block.
const ALIGN: usize = 8;
/// The alignment of the widest SIMD type, whose blocks have classes of their own.
const WIDE_ALIGN: usize = 32;
const LARGEST: usize = 1 << 16;
/// Enough for the class of `LARGEST`, at each alignment.
const N_CLASSES: usize = 2 * 56;
const BYTES_PER_CLASS: usize = 1 << 18;

/// Free blocks of one size, each of which holds the address of the next.
struct FreeList {
    first: Cell<*mut u8>,
    bytes: Cell<usize>,
}

thread_local! {
    // A starting thread allocates its own storage, and so reads this at address zero, where memory is still zero and
    // means an empty list. That is safe because taking from an empty list writes nothing.
    static FREE: [FreeList; N_CLASSES] = const { [const { FreeList { first: Cell::new(null_mut()), bytes: Cell::new(0) } }; N_CLASSES] };
}

/// A small block's class, and the layout of all in it. There are four classes for each doubling of size.
fn class_of(layout: Layout) -> Option<(usize, Layout)> {
    if !cfg!(feature = "wasm-threads") || layout.size() > LARGEST || layout.align() > WIDE_ALIGN {
        return None;
    }
    let last = layout.size().max(16) - 1;
    let shift = last.ilog2() as usize - 2;
    let (first_class, align) = if layout.align() > ALIGN { (N_CLASSES / 2, WIDE_ALIGN) } else { (0, ALIGN) };
    let size = ((last >> shift) + 1) << shift;
    Some((first_class + 4 * shift + (last >> shift) - 8, Layout::from_size_align(size, align).ok()?))
}

fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

struct Cached;

#[global_allocator]
static ALLOCATOR: Cached = Cached;

// The methods stay out of line, since thousands of copies would swell the download.
// SAFETY: a small block always comes from and goes back to the system with its class's layout, which has room and
// alignment for the request and for a pointer. A block is on a list only between its release and its next use.
unsafe impl GlobalAlloc for Cached {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((class, layout)) = class_of(layout) else { return checked(unsafe { System.alloc(layout) }) };
        FREE.with(|lists| {
            let (list, block) = (&lists[class], lists[class].first.get());
            if block.is_null() {
                return checked(unsafe { System.alloc(layout) });
            }
            list.first.set(unsafe { block.cast::<*mut u8>().read() });
            list.bytes.set(list.bytes.get() - layout.size());
            block
        })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some((class, layout)) = class_of(layout) else { return unsafe { System.dealloc(block, layout) } };
        FREE.with(|lists| {
            let list = &lists[class];
            if list.bytes.get() >= BYTES_PER_CLASS {
                return unsafe { System.dealloc(block, layout) };
            }
            unsafe { block.cast::<*mut u8>().write(list.first.replace(block)) };
            list.bytes.set(list.bytes.get() + layout.size());
        });
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if class_of(layout).is_none() {
            return checked(unsafe { System.alloc_zeroed(layout) });
        }
        let block = unsafe { self.alloc(layout) };
        unsafe { block.write_bytes(0, layout.size()) };
        block
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (class_of(layout), class_of(wanted)) {
            (None, None) => checked(unsafe { System.realloc(block, layout, size) }),
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(wanted);
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
                moved
            },
        }
    }
}
