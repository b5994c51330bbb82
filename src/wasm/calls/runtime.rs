//! The workspace, and how a call reports progress, is cancelled and fails.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Reply, Thrown};
use crate::{faults, relay};
use edgewise::analysis::Workspace;
use edgewise::control::{Control, Progress};
use edgewise::{Error, Result};

const MILLISECONDS_PER_REPORT: u64 = 50;

static CANCELLED: AtomicBool = AtomicBool::new(false);
static MEMORY_BUDGET: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
    static ON_PROGRESS: RefCell<js_sys::Function> = RefCell::new(JsValue::UNDEFINED.unchecked_into());
}

/// Sets the engine up, and returns the address of the byte that cancels the running call.
#[wasm_bindgen]
pub fn start(on_progress: js_sys::Function, memory_budget: f64) -> usize {
    faults::watch_for_panics();
    ON_PROGRESS.set(on_progress);
    MEMORY_BUDGET.store(memory_budget as u64, Relaxed);
    CANCELLED.as_ptr() as usize
}

fn report(progress: Progress) {
    if let Ok(progress) = progress.into_ts() {
        let called = ON_PROGRESS.with_borrow(|listener| listener.call1(&JsValue::NULL, &progress.into()));
        called.unwrap_or_else(|thrown| wasm_bindgen::throw_val(thrown));
    }
}

/// Each report wakes two more threads, which would take the pool's cores. The start of a stage always passes.
fn throttled(report: impl Fn(Progress)) -> impl Fn(Progress) {
    let last_reported = AtomicU64::new(0);
    move |progress| {
        let now = js_sys::Date::now() as u64;
        if progress.fraction == 0.0 || now.abs_diff(last_reported.load(Relaxed)) >= MILLISECONDS_PER_REPORT {
            last_reported.store(now, Relaxed);
            report(progress);
        }
    }
}

/// Runs a job on the workspace, and hands its result to JavaScript.
pub fn work<T: Tsify + Serialize + Send>(job: impl FnOnce(&mut Workspace, &Control) -> Result<T> + Send) -> Reply<T> {
    Ok(work_raw(job)?.into_ts()?)
}

/// [`work`] for results that wasm-bindgen converts by itself: strings, numbers and typed arrays.
pub fn work_raw<T: Send>(
    job: impl FnOnce(&mut Workspace, &Control) -> Result<T> + Send,
) -> std::result::Result<T, Thrown> {
    let mut job = Some(job);
    let mut result = Err(Error::Cancelled);
    WORKSPACE.with_borrow_mut(|workspace| {
        let mut job = |report: &(dyn Fn(Progress) + Sync)| {
            let (report, memory_budget) = (&throttled(report), MEMORY_BUDGET.load(Relaxed));
            let control = Control { report, cancelled: &CANCELLED, memory_budget, ..Control::silent() };
            if let Some(job) = job.take() {
                result = job(workspace, &control);
            }
        };
        relay::run(&mut job, report);
    });
    Ok(result?)
}
