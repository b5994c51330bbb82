//! The edges that differ between two groups of samples.
//!
//! The pairs tested are the edges of both groups together, and of each alone. Choosing the first kind says nothing of a
//! difference. Choosing the second does, since a chance edge of one group is a chance difference. So half of the false
//! discovery rate goes to the first kind, and the other half is shared among all pairs (Genovese et al. 2006).

use std::collections::BTreeMap;

use super::groups::{Grouping, TwoGroups};
use crate::Result;
use crate::analysis::posterior::likely_edges;
use crate::analysis::priors::target;
use crate::analysis::{Analysis, Workspace, labelled_nodes};
use crate::control::{Control, Spread};
use crate::data::{Order, Pair, Table};
use crate::independence::{GroupRegressions, Strata, rounded};
use crate::numeric::distributions::benjamini_hochberg_among;
use crate::outcome::{ComparedPair, Differences};
use crate::posterior::Effort;

pub const MAX_FDR: f64 = 0.05;
const PAIRS_AT_ONCE: usize = 128;

pub fn differ(
    workspace: &mut Workspace,
    analysis: &Analysis,
    grouping: &Grouping,
    control: &Control,
) -> Result<Differences> {
    // As the target, the grouping variable is never imputed: samples without it are left out.
    let analysis = &analysis.with_target(&grouping.variable);
    let table = workspace.table(analysis, control)?;
    let variable = target(analysis, &table)?;
    let [(first, first_rows), (second, second_rows)] = grouping.split(&table, variable)?;
    let two = TwoGroups::new(&table, variable, [&first_rows, &second_rows]);
    let mut pooled = table.select_rows(&[first_rows, second_rows].concat());
    let label = pooled.variables.remove(variable);
    pooled.design.covariates.push(label);

    let stage = control.stage("Learning each group's network", 3);
    let learn = |table: &Table| {
        let control = &control.quiet();
        let edges = likely_edges(&Strata::new(table, control)?, Effort::Sketch, analysis.seed, control)?;
        stage.advance(1).map(|()| edges)
    };
    let shared = learn(&pooled)?;
    let n_pairs = (pooled.n_variables() * (pooled.n_variables() - 1) / 2) as f64;
    let mut penalties: BTreeMap<Pair, f64> = BTreeMap::new();
    for group in &two.tables {
        penalties.extend(learn(group)?.into_iter().map(|pair| (pair, 2.0 * n_pairs)));
    }
    penalties.extend(shared.iter().map(|&pair| (pair, 2.0 / (1.0 / shared.len() as f64 + 1.0 / n_pairs))));

    let (pairs, sizes): (Vec<Pair>, _) = (penalties.keys().copied().collect(), two.sizes());
    let regressions = GroupRegressions::new(&two.stacked, sizes, control)?;
    let bundles: Vec<&Vec<usize>> = two.sets.iter().flatten().collect();
    let test = |run: &[Pair]| {
        let terms = control.check().map(|()| regressions.terms(run))?;
        Ok(terms.p_values(&bundles).into_iter().zip(terms.correlations).collect::<Vec<_>>())
    };
    let tests = Spread::AllThreads.try_map(pairs.chunks(PAIRS_AT_ONCE), test)?.concat();
    let weighted: Vec<f64> =
        tests.iter().zip(penalties.values()).map(|((p_value, _), penalty)| p_value * penalty).collect();
    let compared = pairs.into_iter().zip(tests).zip(benjamini_hochberg_among(&weighted, 1));
    let compared = compared.map(|(((source, target), (p_value, correlations)), fdr)| {
        let change = (fdr < MAX_FDR).then(|| two.change((source, target), correlations));
        ComparedPair {
            source,
            target,
            correlations: correlations.map(rounded),
            p_value: rounded(p_value),
            fdr: rounded(fdr.max(p_value)),
            change,
        }
    });
    let mut pairs: Vec<ComparedPair> = compared.collect();
    pairs.order_by(|a, b| a.fdr.total_cmp(&b.fdr).then(a.p_value.total_cmp(&b.p_value)));
    let notes = workspace
        .plan(analysis, control)?
        .notes
        .iter()
        .filter(|note| note.is_warning())
        .map(|note| note.clone().without_details())
        .collect();
    Ok(Differences {
        variable: table.variables[variable].name.clone(),
        groups: [first, second],
        nodes: labelled_nodes(&pooled)?,
        pairs,
        notes,
    })
}
