//! A network's edges, tested in a second cohort.
//!
//! Each is tested given an end's neighbours in both cohorts. The first cohort's alone would leave the second's own
//! indirect links to pass for confirmation. Either end's neighbours separate a pair that is no edge, but a hub's also
//! hide most of a true one, so the first cohort chooses the end.

use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::inputs::Input;
use crate::analysis::posterior::likely_edges;
use crate::analysis::tables::Preparation;
use crate::analysis::{Analysis, Workspace};
use crate::control::{Control, Spread, stream};
use crate::data::{Code, Network, Note, Order, Pair, Table, pair};
use crate::independence::{Strata, Tester, rounded};
use crate::numeric::distributions::benjamini_hochberg;
use crate::outcome::{Replication, Retest};
use crate::posterior::Effort;
use crate::prepare::{DesignChoice, VariableEdit, owner};
use crate::read::{counted, listed};
use crate::{Result, refuse};

pub const MAX_FDR: f64 = 0.05;
/// Real data is dense, and one end's neighbours may not be enough. An edge fails if its p-value given both ends' is over this.
const EXPLAINED: f64 = 0.25;
const RANDOM_PAIRS: usize = 2000;

impl Analysis {
    /// How a second cohort's files are read: on their own scale and with their own batches, and adjusted as this is.
    pub fn second_cohort(&self, inputs: Vec<Input>) -> Analysis {
        let own = &self.preparation;
        let design = DesignChoice { survival: Vec::new(), ..own.design.clone() };
        let preparation = Preparation {
            design,
            text_as_missing: true,
            keep_normal_tissue: own.keep_normal_tissue,
            ..Preparation::default()
        };
        Analysis { inputs, preparation, seed: self.seed, ..Analysis::default() }
    }
}

/// The second cohort with those of the first one's filters and survival columns that it can take, and a warning for each other.
fn with_same_choices(
    workspace: &mut Workspace,
    first: &Preparation,
    cohort: &Analysis,
    control: &Control,
) -> Result<(Analysis, Vec<Note>)> {
    let (mut cohort, mut notes) = (cohort.clone(), Vec::new());
    let mut adopt = |choose: &dyn Fn(&mut Preparation), otherwise: String| -> Result<()> {
        let mut trial = cohort.clone();
        choose(&mut trial.preparation);
        let plan = workspace.plan(&trial, control)?;
        match plan.problem.is_none() && plan.notes.iter().all(|note| note.code != Code::EditUnused) {
            true => cohort = trial,
            false => notes.push(Code::Replicated.warning(otherwise)),
        }
        Ok(())
    };
    for chosen in &first.design.survival {
        let otherwise =
            format!("The second cohort has no survival in columns named {} and {}.", chosen.time, chosen.event);
        adopt(&|second| second.design.survival.push(chosen.clone()), otherwise)?;
    }
    for filter in &first.filters {
        let otherwise = format!(
            "The network's samples were chosen by {}, and the second cohort's could not be. Give it only such samples.",
            filter.variable
        );
        adopt(&|second| second.filters.push(filter.clone()), otherwise)?;
    }
    Ok((cohort, notes))
}

/// A level without a counterpart is a gap too.
fn account_of_gaps(hardly_measured: &[String], table: &Table) -> Vec<Note> {
    let fates = [
        (listed(hardly_measured, 4), "over half of the values, so their edges are untested"),
        (listed(table.design.imputed.keys(), 4), "some values, which were imputed"),
    ];
    let note = |(names, fate)| {
        Code::Replicated.note(format!("For {names}, the second cohort lacks or could not match {fate}."))
    };
    fates.into_iter().filter(|(names, _)| !names.is_empty()).map(note).collect()
}

/// The second cohort's values of the first one's variables, and the account of reading them.
fn second_table(
    workspace: &mut Workspace,
    analysis: &Analysis,
    cohort: &Analysis,
    first: &Table,
    control: &Control,
) -> Result<(Table, Vec<Note>)> {
    let mut recipe = workspace.plan(analysis, control)?.recipe()?;
    let (mut cohort, mut notes) = with_same_choices(workspace, &analysis.preparation, cohort, control)?;
    // Survival costs the samples that lack it, which is worth it only if the network has it too.
    for name in recipe.unused_survival(&*workspace.plan(&cohort, control)?)? {
        cohort.preparation.variables.push(VariableEdit { name, include: Some(false), ..VariableEdit::default() });
    }
    let plan = workspace.plan(&cohort, control)?;
    plan.problem.clone().map_or(Ok(()), Err)?;
    // An edge to a variable that is mostly imputed would fail for want of data.
    let hardly_measured = recipe.forget_hardly_measured(&plan)?;
    let mut second = recipe.apply(&plan, None, analysis.seed, control)?;
    notes.extend(account_of_gaps(&hardly_measured, &second));
    second.design.held = first.design.held.clone();
    if second.n_variables() < 2 {
        refuse!(
            "The second cohort has {} of the network's variables, which are {}. Check that both name their genes by symbol or identifier.",
            second.n_variables(),
            listed(first.variables.iter().map(|variable| &variable.name), 4)
        );
    }
    let applies = |note: &&Note| {
        !matches!(
            note.code,
            Code::GenesChosen | Code::Held | Code::VariablesLeftOut | Code::Imputed | Code::HeavilyImputed
        )
    };
    notes.splice(..0, plan.notes.iter().filter(applies).map(|note| note.clone().without_details()));
    let seen: FxHashSet<String> = first.samples.iter().map(|sample| owner(sample)).collect();
    let n_seen = second.samples.iter().filter(|sample| seen.contains(&owner(sample))).count();
    if n_seen > 0 {
        notes.push(Code::Replicated.warning(format!(
            "Both cohorts have {} in common. If those are the same patients, they confirm the measurement and not the biology.",
            counted(n_seen, "name")
        )));
    }
    Ok((second, notes))
}

pub fn replicate(
    workspace: &mut Workspace,
    analysis: &Analysis,
    network: &Network,
    cohort: &Analysis,
    control: &Control,
) -> Result<Replication> {
    let whole = workspace.table(analysis, control)?;
    network.require_variables_of(&whole)?;
    let (second, notes) = second_table(workspace, analysis, cohort, &whole, control)?;
    // The first cohort is cut to the same variables, so that the two effects can be compared.
    let places: FxHashMap<&str, usize> =
        second.variables.iter().map(|variable| variable.name.as_str()).zip(0..).collect();
    let mut first = Table::clone(&whole);
    first.variables.retain(|variable| places.contains_key(variable.name.as_str()));
    let place = |node: usize| places.get(network.nodes[node].name.as_str()).copied();
    let edges: Vec<Option<Pair>> =
        network.edges.iter().map(|edge| Some(pair(place(edge.source)?, place(edge.target)?))).collect();

    let strata = [Strata::new(&first, control)?, Strata::new(&second, control)?];
    let own = likely_edges(&strata[1], Effort::Full, analysis.seed, control)?;
    let given = || edges.iter().flatten().chain(&own).copied();
    let [earlier, later] = [Tester::new(&first, &strata[0], given()), Tester::new(&second, &strata[1], given())];
    let random = random_pairs(&edges, &second, analysis.seed);
    let stage = control.stage("Testing the edges in the second cohort", edges.len() + random.len());
    let retest = |pair: Option<Pair>| {
        let tested = pair.filter(|&pair| later.can_test(pair)).map(|pair| {
            let [one, other] = [pair, (pair.1, pair.0)].map(|ends| (earlier.retest_from(ends), ends));
            let (before, ends) = if one.0.weight.abs() >= other.0.weight.abs() { one } else { other };
            let after = later.retest_from(ends);
            let given_both = later.retest(pair).p_value_of_repeating(&before);
            let least = if given_both > EXPLAINED { given_both } else { 0.0 };
            Retest {
                weights: [before.weight, after.weight],
                p_value: rounded(after.p_value_of_repeating(&before).max(least)),
                fdr: 1.0,
                is_confirmed: false,
            }
        });
        stage.advance(1).map(|()| tested)
    };
    let mut retests = Spread::AllThreads.try_map(edges.iter().copied().chain(random.into_iter().map(Some)), retest)?;
    let random: Vec<Retest> = retests.split_off(edges.len()).into_iter().flatten().collect();

    let fdrs = benjamini_hochberg(&retests.iter().flatten().map(|retest| retest.p_value).collect::<Vec<_>>());
    for (retest, fdr) in retests.iter_mut().flatten().zip(fdrs) {
        (retest.fdr, retest.is_confirmed) = (rounded(fdr), fdr < MAX_FDR);
    }
    let largest =
        retests.iter().flatten().filter(|retest| retest.is_confirmed).map(|retest| retest.p_value).fold(0.0, f64::max);
    let n_by_chance = random.iter().filter(|retest| retest.p_value <= largest).count();
    Ok(Replication {
        files: cohort.inputs.iter().map(|input| input.file.clone()).collect(),
        n_samples: second.n_samples(),
        n_matched: second.n_variables(),
        edges: retests,
        chance: rounded(n_by_chance as f64 / random.len().max(1) as f64),
        notes,
    })
}

/// Pairs of the edges' ends that are no edge, so that a hub is drawn as often as it occurs.
fn random_pairs(edges: &[Option<Pair>], table: &Table, seed: u32) -> Vec<Pair> {
    let taken: FxHashSet<Pair> = edges.iter().flatten().copied().collect();
    let mut ends: Vec<usize> = taken.iter().flat_map(|&(a, b)| [a, b]).collect();
    ends.order_by_key(|&end| &table.variables[end].name);
    let rng = &mut stream(seed, "random pairs", 0);
    let drawn = (0..RANDOM_PAIRS).filter_map(|_| Some(pair(*ends.choose(rng)?, *ends.choose(rng)?)));
    drawn.filter(|&(a, b)| a != b && !taken.contains(&(a, b))).collect()
}
