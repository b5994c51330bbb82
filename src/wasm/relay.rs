//! Carries progress and faults from the pool to the worker's own thread, the only one that the page hears.

use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};

#[expect(unused_imports, reason = "the export is for JavaScript")]
pub use wasm_bindgen_rayon::init_thread_pool;

use edgewise::control::Progress;

/// Work that is given a way to report.
pub type Job<'a> = dyn FnMut(&(dyn Fn(Progress) + Sync)) + Send + 'a;

enum Message {
    Progress(Progress),
    Fault(&'static str),
    Done,
}

/// A bounded channel needs no allocation to send, so it works when memory has run out.
static LISTENER: Mutex<Option<SyncSender<Message>>> = Mutex::new(None);

/// Where none was started, rayon makes do with the worker's own thread.
fn has_pool() -> bool {
    rayon::current_num_threads() > 1
}

fn send(message: Message) {
    let listener = LISTENER.lock().ok().and_then(|listener| listener.clone());
    if let Some(listener) = listener {
        // Sending fails only when the call is over.
        let _ = listener.send(message);
    }
}

pub fn run(job: &mut Job, report: fn(Progress)) {
    if !has_pool() {
        return job(&report);
    }
    let (sender, receiver) = sync_channel(256);
    *LISTENER.lock().unwrap() = Some(sender);
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| {
            job(&|progress| send(Message::Progress(progress)));
            send(Message::Done);
        });
        for message in receiver {
            match message {
                Message::Progress(progress) => report(progress),
                Message::Fault(cause) => wasm_bindgen::throw_str(cause),
                Message::Done => break,
            }
        }
    });
}

/// An exception on a pool thread would reach nobody, since the worker that owns the pool is waiting here.
pub fn pass_on_fault(cause: &'static str) {
    if rayon::current_thread_index().is_some() && has_pool() {
        send(Message::Fault(cause));
    }
}
