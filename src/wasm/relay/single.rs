//! With one thread there is nothing to carry.

use super::{Job, Progress};

pub fn run(job: &mut Job, report: fn(Progress)) {
    job(&report);
}
