//! The data behind a pair of variables.

use crate::data::{Kind, Table, Variable};
use crate::explore::{self, PairPlot};
use crate::independence::{Strata, adjusted, by_subject};
use crate::{Result, refuse};

/// The samples in which neither variable was imputed.
pub fn observed_rows(table: &Table, names: [&str; 2]) -> Vec<usize> {
    let filled = names.map(|name| table.design.imputed.get(name));
    (0..table.n_samples())
        .filter(|row| filled.iter().flatten().all(|filled| filled.binary_search(row).is_err()))
        .collect()
}

fn observed_pair(table: &Table, names: [&str; 2]) -> Result<Table> {
    let [Some(a), Some(b)] = names.map(|name| table.position(name)) else {
        refuse!("The table no longer has both \"{}\" and \"{}\".", names[0], names[1]);
    };
    let variables = vec![table.variables[a].clone(), table.variables[b].clone()];
    let mut pair = Table { samples: table.samples.clone(), variables, design: table.design.clone() };
    pair = pair.select_rows(&observed_rows(table, names));
    if pair.n_samples() == 0 {
        refuse!("No sample has measured values of both {} and {}.", names[0], names[1]);
    }
    Ok(pair)
}

/// Whether a pair is tested, and so plotted, on the subjects' means.
pub fn is_of_means(table: &Table, names: [&str; 2]) -> Result<bool> {
    let are_averaged = table.design.subjects.as_ref().is_some_and(|subjects| subjects.are_averaged);
    Ok(are_averaged || Strata::subject_level(&observed_pair(table, names)?).contains(&true))
}

/// Leaves out imputed values, and shows what the pair was tested on: measurements without the study's design, or the subjects' means.
pub fn pair_plot(table: &Table, names: [&str; 2]) -> Result<PairPlot> {
    let (mut pair, is_of_means) = (observed_pair(table, names)?, is_of_means(table, names)?);
    if is_of_means {
        pair = by_subject(&pair);
    }
    let remark = match (is_of_means, pair.design.subjects.is_some(), pair.design.covariates.is_empty()) {
        (true, _, true) => " (subject's mean)",
        (true, _, false) => " (subject's mean, adjusted)",
        (false, true, _) => " (within subjects)",
        (false, false, false) => " (adjusted)",
        (false, false, true) => "",
    };
    let adjusted = adjusted(&pair);
    let shown = |end: usize| match &adjusted.variables[end] {
        variable if pair.variables[end].kind() == Kind::Continuous => {
            Variable { name: format!("{}{remark}", variable.name), ..variable.clone() }
        }
        _ => pair.variables[end].clone(),
    };
    Ok(explore::pair_plot(&shown(0), &shown(1)))
}
