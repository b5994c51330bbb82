//! Progress, cancellation, seeds and the memory budget.

mod memory;
mod progress;
mod seed;
mod spread;

pub use progress::{Control, Progress, Stage};
pub use seed::{Rng, stream};
pub use spread::Spread;
