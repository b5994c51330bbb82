//! A cache of small blocks for each thread, in front of another allocator.
//!
//! In WebAssembly all threads share one heap under a spin lock. Without the cache, work that allocates often runs no
//! faster on two threads than on one. This file uses nothing else in the crate, so that the native tests can include it.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::{NonNull, null_mut};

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
    // A starting thread allocates its own storage, and until then looks for this at or near address zero. Either the
    // access fails, or it reads memory that is still zero: an empty list, from which taking writes nothing.
    static FREE: [FreeList; N_CLASSES] = const { [const { FreeList { first: Cell::new(null_mut()), bytes: Cell::new(0) } }; N_CLASSES] };
}

/// A small block's class, and the layout of all in it. There are four classes for each doubling of size.
fn class_of(layout: Layout) -> Option<(usize, Layout)> {
    if layout.size() > LARGEST || layout.align() > WIDE_ALIGN {
        return None;
    }
    let last = layout.size().max(16) - 1;
    let shift = last.ilog2() as usize - 2;
    let (first_class, align) = if layout.align() > ALIGN { (N_CLASSES / 2, WIDE_ALIGN) } else { (0, ALIGN) };
    let size = ((last >> shift) + 1) << shift;
    Some((first_class + 4 * shift + (last >> shift) - 8, Layout::from_size_align(size, align).ok()?))
}

/// A thread's lists belong to no instance, so a thread must use only one.
pub struct Cached<Heap>(pub Heap);

// No method may be inlined. The optimiser takes a new block to be just the bytes that were asked for, so if it also sees
// the release read the heap's header before them, it finds undefined behaviour and compiles a crash.
// SAFETY: a small block always comes from and goes back to the heap with its class's layout, which has room and
// alignment for the request and for a pointer. A block is on a list only between its release and its next use.
unsafe impl<Heap: GlobalAlloc> GlobalAlloc for Cached<Heap> {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((class, layout)) = class_of(layout) else { return unsafe { self.0.alloc(layout) } };
        let cached = FREE.try_with(|lists| {
            let list = &lists[class];
            let block = NonNull::new(list.first.get())?;
            list.first.set(unsafe { block.cast::<*mut u8>().read() });
            list.bytes.set(list.bytes.get() - layout.size());
            Some(block.as_ptr())
        });
        cached.ok().flatten().unwrap_or_else(|| unsafe { self.0.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some((class, layout)) = class_of(layout) else { return unsafe { self.0.dealloc(block, layout) } };
        FREE.with(|lists| {
            let list = &lists[class];
            if list.bytes.get() >= BYTES_PER_CLASS {
                return unsafe { self.0.dealloc(block, layout) };
            }
            unsafe { block.cast::<*mut u8>().write(list.first.replace(block)) };
            list.bytes.set(list.bytes.get() + layout.size());
        });
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if class_of(layout).is_none() {
            return unsafe { self.0.alloc_zeroed(layout) };
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (class_of(layout), class_of(wanted)) {
            (None, None) => unsafe { self.0.realloc(block, layout, size) },
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(wanted);
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}
