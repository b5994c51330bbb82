//! Parallelism as an argument.

use rayon::prelude::*;

/// Work inside a parallel loop stays on one thread: a thread that waits for nested work takes up another item of
/// the outer loop, and memory would grow with each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    OneThread,
    AllThreads,
}

impl Spread {
    /// One thread for work too small to repay waking the others.
    pub fn if_worthwhile(self, operations: usize) -> Spread {
        if operations < 1_000_000 || rayon::current_num_threads() == 1 { Spread::OneThread } else { self }
    }

    pub fn map<T: Send, R: Send>(self, items: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        match self {
            Spread::OneThread => items.map(work).collect(),
            Spread::AllThreads => items.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(work).collect(),
        }
    }

    pub fn each<T: Send>(self, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync + Send) {
        self.map(items, work);
    }
}
