//! Fitting work into the memory budget.

use super::Control;
use crate::{Error, Result};

impl<'a> Control<'a> {
    /// Refuses `work` ("Learning from 9,000 variables") if it needs more than the budget.
    pub fn require_memory(&self, bytes: u64, work: &str) -> Result<()> {
        if bytes <= self.memory_budget {
            return Ok(());
        }
        let gigabytes = |bytes: u64| bytes as f64 / 1e9;
        Err(Error::Limit(format!(
            "{work} needs about {:.1} GB of memory, and {:.1} GB is available. Choose fewer variables, or use \
             the command line on a machine with more memory.",
            gigabytes(bytes),
            gigabytes(self.memory_budget)
        )))
    }

    /// How many tasks of `bytes_each` may run at once: one per thread, as far as half the budget allows.
    pub fn parallel_tasks(&self, bytes_each: u64) -> usize {
        (self.memory_budget / 2 / bytes_each.max(1)).clamp(1, rayon::current_num_threads() as u64) as usize
    }

    /// The control of one of `n_tasks` that run at once, and share three quarters of the budget. A lone task has all of it.
    pub fn one_of(&self, n_tasks: usize) -> Control<'a> {
        let share = self.memory_budget / 4 * 3 / n_tasks as u64;
        Control { memory_budget: if n_tasks > 1 { share } else { self.memory_budget }, ..*self }
    }
}
