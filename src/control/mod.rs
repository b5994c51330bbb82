//! Progress, cancellation, seeds and the memory budget.

mod memory;
mod progress;
mod seed;

pub use progress::{Control, Progress, Stage};
pub use seed::{Rng, stream};
