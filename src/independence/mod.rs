//! Whether two variables are associated, given some others.
//!
//! A table becomes [`Columns`], and those become [`Correlations`]. A [`Neighbourhood`] regresses one variable on some
//! others, and gives its [`Association`] with any further one. That is the one conditional test. [`Strata`] make
//! the columns of a study with batches or repeated samples, and measure a pair's effect.

pub mod adjust;
mod adjusted;
mod association;
mod columns;
mod correlations;
mod effect;
pub mod encoding;
mod neighbourhood;
mod scoring;
mod screen;
mod shortlist;
mod stratum;
mod symmetric;
mod terms;
mod tester;
mod wilks;

pub use adjusted::{adjusted, by_subject};
pub use association::Association;
pub use columns::Columns;
pub use correlations::Correlations;
pub use effect::rounded;
pub use neighbourhood::{Neighbourhood, Scratch};
pub use screen::Screen;
pub use shortlist::{Given, Shortlist};
pub use stratum::{Strata, Stratum};
pub use terms::{GroupRegressions, Terms};
pub use tester::Tester;
