//! A methods paragraph.

use crate::analysis::evidence::Run;

pub fn methods_text(run: &Run) -> String {
    [&run.account[..], &run.outcome.notes].concat().join(" ")
}
