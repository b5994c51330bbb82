//! How many edges learned on half of the samples the other half confirms.

use serde::Serialize;

use super::likely_edges;
use crate::analysis::halves::halves;
use crate::control::Control;
use crate::data::{Code, Note, Pair, Table};
use crate::independence::{Strata, Tester};
use crate::outcome::Confirmation;
use crate::posterior::Effort;
use crate::read::counted;
use crate::read::limits::grouped;
use crate::{Error, Result};

/// One-sided.
const LEVEL: f64 = 0.05;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Confirmed {
    pub confirmation: Confirmation,
    pub note: Note,
}

/// Nothing if there are too few samples to halve, or half of them give no edge. Priors take no part.
pub fn confirm(table: &Table, seed: u32, control: &Control) -> Result<Option<Confirmed>> {
    let Some(halves) = halves(table, seed, 0) else { return Ok(None) };
    let [first, second] = halves.map(|rows| table.select_rows(&rows));
    control.stage("Checking one half of the samples against the other", 1);
    let control = &control.quiet();
    let (learning, checking) = match (Strata::new(&first, control), Strata::new(&second, control)) {
        // The design leaves a half nothing to test with.
        (Err(Error::Input(_)), _) | (_, Err(Error::Input(_))) => return Ok(None),
        (learning, checking) => (learning?, checking?),
    };
    let edges = likely_edges(&learning, Effort::Full, seed, control)?;
    let [learned, checked] = [(&first, &learning), (&second, &checking)]
        .map(|(half, strata)| Tester::new(half, strata, edges.iter().copied()));
    let is_confirmed = |pair: &&Pair| checked.measure(**pair).p_value_of_repeating(&learned.measure(**pair)) < LEVEL;
    let (n_learned, n_confirmed) = (edges.len(), edges.iter().filter(is_confirmed).count());
    let note = Code::Confirmed.note(format!(
        "A random half of the samples gave {}, and the other half confirmed {} ({:.0}%), with the same sign at one-sided p < 0.05 given their neighbours.",
        counted(n_learned, "edge"),
        grouped(n_confirmed as u64),
        100.0 * n_confirmed as f64 / n_learned as f64
    ));
    Ok((n_learned > 0).then_some(Confirmed { confirmation: Confirmation { n_learned, n_confirmed }, note }))
}
