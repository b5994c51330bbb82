//! Turns a panic or a failed allocation, on any thread, into an exception that says which it was.

/// The build keeps no lines and columns, which would all read as zero.
pub fn watch_for_panics() {
    std::panic::set_hook(Box::new(|panic| fail(format!("a fault in Edgewise: {panic}").replace(":0:0", "").leak())));
}

/// The standard library would abort without a word.
pub fn out_of_memory() -> ! {
    fail("it ran out of memory: choose fewer variables, or use the command line")
}

fn fail(cause: &'static str) -> ! {
    #[cfg(feature = "wasm-threads")]
    super::relay::pass_on_fault(cause);
    wasm_bindgen::throw_str(cause)
}
