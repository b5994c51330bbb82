//! What to say when the variable of interest has no edge.

use crate::Result;
use crate::control::Control;
use crate::data::{Code, Network, Note, Order, Table};
use crate::independence::Strata;
use crate::numeric::distributions::benjamini_hochberg;
use crate::read::{counted, listed};

const MAX_FDR: f64 = 0.05;
const MOST_NAMED: usize = 10;

/// Lists the variables that go with the target one at a time, allowing only for the design.
pub(super) fn note_if_alone(
    table: &Table,
    target: usize,
    network: &Network,
    control: &Control,
) -> Result<Option<Note>> {
    if network.edges.iter().any(|edge| edge.source == target || edge.target == target) {
        return Ok(None);
    }
    let strata = Strata::new(table, &control.quiet())?;
    let others: Vec<usize> = table.by_name().into_iter().filter(|&other| other != target).collect();
    let test = |&other: &usize| {
        let (pair, stratum) = ((target, other), &strata.all[strata.of((target, other))]);
        stratum.cautious(pair, stratum.data.test(pair, &[])).p_value()
    };
    let p_values: Vec<f64> = others.iter().map(test).collect();
    let fdrs = benjamini_hochberg(&p_values);
    let mut found: Vec<usize> = (0..others.len()).filter(|&at| fdrs[at] < MAX_FDR).collect();
    found.order_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let names = found.iter().map(|&at| &table.variables[others[at]].name);
    let rest = match found.len() {
        0 => format!("No variable is associated with it on its own either (FDR below {MAX_FDR})."),
        count => format!(
            "Taken one at a time, it is associated with {} (FDR below {MAX_FDR}), though none surely enough once the others are given: {}.",
            counted(count, "variable"),
            listed(names, MOST_NAMED)
        ),
    };
    Ok(Some(Code::TargetAlone.warning(format!("{} has no edge. {rest}", table.variables[target].name))))
}
