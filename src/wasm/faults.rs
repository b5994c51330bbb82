//! Turns a panic or a failed allocation, on any thread, into an exception that says which it was.

use super::relay;

pub fn watch_for_panics() {
    std::panic::set_hook(Box::new(|panic| relay::fail(format!("a fault in Edgewise: {panic}").leak())));
}

/// The standard library would abort without a word.
pub fn out_of_memory() -> ! {
    relay::fail("it ran out of memory: choose fewer variables, or use the command line")
}
