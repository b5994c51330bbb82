//! Samples that lack a value of what is adjusted for.
//!
//! Taken for one batch, samples of several would keep the differences between those, which link every gene. Leaving
//! them out would cost true edges. A batch that matters shows in the genes, so each joins the one that it is most like.

use super::{Factor, Probe};
use crate::data::{Code, Note, Table, Variable};
use crate::independence::adjust::mean_of;
use crate::read::counted;

/// The variable to adjust for, and what was done about its gaps.
pub(super) fn settle(factor: &Factor, table: &Table) -> (Variable, Option<Note>) {
    let Factor { variable, gaps, .. } = factor;
    if gaps.is_empty() {
        return (variable.clone(), None);
    }
    let (name, samples) = (&variable.name, counted(gaps.len(), "sample"));
    let probe = Probe::new(table, None);
    let (settled, note) = match variable.levels().len() {
        0 => (
            variable.clone(),
            Code::Adjusted.note(format!("Filled {name} with its mean in {samples} without a value.")),
        ),
        // Beside a single label, such as "rerun", an empty cell is the other one.
        n_levels if n_levels <= 2 || !probe.is_of_genes => {
            let text = format!("Took the {samples} without a value of {name} for one more level of it.");
            (variable.clone(), Code::Adjusted.note(text).warning_if(n_levels > 2))
        }
        _ => {
            let codes = nearest_levels(variable, gaps, &probe.genes);
            let n_moved = gaps.iter().filter(|&&row| codes[row] != variable.codes()[row]).count();
            let text = format!(
                "Matched the {samples} without a value of {name} to the levels with the most similar genes: {n_moved} to a named level, and {} to one of their own.",
                gaps.len() - n_moved
            );
            (Factor::of_groups(name, codes).variable, Code::Adjusted.note(text))
        }
    };
    (settled, Some(note.about(gaps.iter().map(|&row| &table.samples[row]))))
}

/// The codes, with each of `gaps` at the level whose mean is nearest. They share a level so far, which competes too,
/// since they may be a batch that has no name.
fn nearest_levels(variable: &Variable, gaps: &[usize], genes: &[Vec<f64>]) -> Vec<u16> {
    let mut codes = variable.codes().to_vec();
    let mut levels = vec![Vec::new(); variable.levels().len()];
    codes.iter().enumerate().for_each(|(row, &code)| levels[usize::from(code)].push(row));
    let means: Vec<Vec<f64>> =
        levels.iter().map(|rows| genes.iter().map(|gene| mean_of(gene, rows)).collect()).collect();
    for &row in gaps {
        let own = usize::from(codes[row]);
        // A mean of n samples lies further from a new one by 1 + 1/n, and nearer to one of its own by 1 - 1/n.
        let distance = |level: usize| {
            let squares: f64 = genes.iter().zip(&means[level]).map(|(gene, mean)| (gene[row] - mean).powi(2)).sum();
            squares / (1.0 + if level == own { -1.0 } else { 1.0 } / levels[level].len() as f64)
        };
        let open = (0..levels.len()).filter(|&level| level != own || gaps.len() > 1);
        let nearest = open.map(|level| (distance(level), level)).min_by(|a, b| a.0.total_cmp(&b.0));
        codes[row] = nearest.map_or(own, |(_, level)| level) as u16;
    }
    codes
}
