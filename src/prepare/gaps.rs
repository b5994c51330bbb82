//! Which variables lack which samples, and what dropping those samples would cost.

use serde::Serialize;

use super::summary::{descending, level_counts};
use crate::data::{Order, Table, Values, Variable};

/// The variables that are listed, and the slices into which the samples are cut for drawing.
const MOST_LISTED: usize = 300;
const SLICES: usize = 100;

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Gaps {
    pub n_samples: usize,
    pub n_complete: usize,
    pub n_missing: usize,
    pub n_incomplete_variables: usize,
    /// The least complete first.
    pub variables: Vec<VariableGaps>,
    /// How the complete samples differ from the whole, as phrases.
    pub biases: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct VariableGaps {
    pub name: String,
    pub n_missing: usize,
    /// The samples that lack nothing else, which leaving the variable out would save.
    pub n_alone: usize,
    /// The share missing in each slice of the samples, as a digit. Samples are sorted alike for every variable.
    pub pattern: String,
}

/// How many of the variables that count each sample lacks.
pub fn per_sample(table: &Table, counts_in: impl Fn(&Variable) -> bool) -> Vec<usize> {
    let mut counts = vec![0; table.n_samples()];
    table
        .variables
        .iter()
        .filter(|variable| counts_in(variable))
        .flat_map(Variable::missing_rows)
        .for_each(|row| counts[row] += 1);
    counts
}

impl Gaps {
    pub fn of(table: &Table) -> Gaps {
        let lacking = per_sample(table, |_| true);
        let mut incomplete: Vec<_> = table
            .variables
            .iter()
            .map(|variable| (variable, variable.missing_rows()))
            .filter(|(_, rows)| !rows.is_empty())
            .collect();
        incomplete.order_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
        let pattern = |row: usize| {
            incomplete.iter().take(32).fold(0.0, |bits, (variable, _)| 2.0 * bits + f64::from(variable.is_missing(row)))
        };
        let order = descending((0..table.n_samples()).map(pattern));
        let slice = order.len().div_ceil(SLICES).max(1);
        let variables = incomplete.iter().take(MOST_LISTED).map(|(variable, rows)| {
            let digit = |rows: &[usize]| {
                char::from(
                    b'0' + (9 * rows.iter().filter(|&&row| variable.is_missing(row)).count()).div_ceil(rows.len())
                        as u8,
                )
            };
            VariableGaps {
                name: variable.name.clone(),
                n_missing: rows.len(),
                n_alone: rows.iter().filter(|&&row| lacking[row] == 1).count(),
                pattern: order.chunks(slice).map(digit).collect(),
            }
        });
        let complete: Vec<usize> = (0..table.n_samples()).filter(|&row| lacking[row] == 0).collect();
        Gaps {
            n_samples: table.n_samples(),
            n_complete: complete.len(),
            n_missing: lacking.iter().sum(),
            n_incomplete_variables: incomplete.len(),
            variables: variables.collect(),
            biases: if incomplete.is_empty() || complete.is_empty() { Vec::new() } else { biases(table, &complete) },
        }
    }
}

/// The levels whose share among the complete samples is furthest from chance, beyond three standard errors.
fn biases(table: &Table, complete: &[usize]) -> Vec<String> {
    let mut found = Vec::new();
    for variable in &table.variables {
        let (levels, codes) = match &variable.values {
            Values::Categorical { levels, codes } => (levels, codes),
            Values::Continuous(_) | Values::Survival(_) => continue,
        };
        let kept: Vec<u16> = complete.iter().map(|&row| codes[row]).collect();
        let (before, after) = (level_counts(codes, levels.len()), level_counts(&kept, levels.len()));
        let (n_before, n_after) = (before.iter().sum::<usize>() as f64, kept.len() as f64);
        let shift = |level: usize| {
            let (was, is) = (before[level] as f64 / n_before, after[level] as f64 / n_after);
            let error = (was * (1.0 - was) * (1.0 / n_after - 1.0 / n_before)).sqrt();
            let phrase = format!(
                "{} is {} in {:.0}% of them, against {:.0}% of all",
                variable.name,
                levels[level],
                100.0 * is,
                100.0 * was
            );
            (was - is > 3.0 * error && is < 0.8 * was).then(|| ((was - is) / error, phrase))
        };
        found.extend((0..levels.len()).filter_map(shift).max_by(|a, b| a.0.total_cmp(&b.0)));
    }
    found.order_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().take(3).map(|(_, phrase)| phrase).collect()
}
